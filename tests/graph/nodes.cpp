#include "tests/graph/nodes.h"

// What every type of node promises. node_calls.cpp has the HIP calls and the rows.
namespace hipcts::graphs {
namespace {

// A graph in which an empty node is followed by the node under test.
struct GraphWithNode {
  GraphWithNode(const NodeCalls& calls, const OperationSpec& spec,
                ArgumentSet arguments = ArgumentSet::original)
      : operation(spec, arguments), root(graph.add_empty()) {
    require_success(calls.add.call(&node, graph, &root, 1, operation), calls.add.name);
  }

  Operation operation;
  Graph graph;
  Node root;
  Node node = nullptr;
};

// Launches `exec`, which must do `wanted` and not `other`.
void expect_runs_only(const GraphExec& exec, Operation& wanted, Operation& other,
                      std::string_view when) {
  exec.run();
  wanted.expect_done(when);
  other.expect_not_done(when);
  wanted.reset();
  other.reset();
}

void runs_when_launched(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  expect_type(fixture.node, spec.type);
  expect_topology(fixture.graph, {fixture.root, fixture.node}, {{0, 1}});
  const GraphExec exec(fixture.graph);
  synchronize();
  fixture.operation.expect_not_done("before the launch");
  fixture.operation.reset();
  exec.run();
  fixture.operation.expect_done("after the launch");
}

void runs_again_on_new_data(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  const GraphExec exec(fixture.graph);
  exec.run();
  fixture.operation.reset();
  exec.run();
  fixture.operation.expect_done("after the second launch");
}

void runs_as_a_root(const NodeCalls& calls, const OperationSpec& spec) {
  Operation operation(spec);
  const Graph graph;
  Node node = nullptr;
  require_success(calls.add.call(&node, graph, nullptr, 0, operation), calls.add.name);
  GraphExec(graph).run();
  operation.expect_done("after the launch");
}

void keeps_a_copy_of_its_arguments(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  fixture.operation.forget_arguments();
  GraphExec(fixture.graph).run();
  fixture.operation.expect_done("after the launch");
}

void runs_in_a_clone(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  const Graph clone = fixture.graph.clone();
  expect_type(clone.clone_of(fixture.node), spec.type);
  fixture.graph.reset();
  GraphExec(clone).run();
  fixture.operation.expect_done("after the clone's launch");
}

void getter_gives_its_arguments(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  calls.get.call(fixture.node, fixture.operation);
}

void setter_changes_later_execs(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  Operation replacement(spec, ArgumentSet::replacement);
  const GraphExec earlier(fixture.graph);
  require_success(calls.set.call(fixture.node, replacement), calls.set.name);
  if (calls.get.call != nullptr) calls.get.call(fixture.node, replacement);
  expect_runs_only(GraphExec(fixture.graph), replacement, fixture.operation, "of a later instance");
  expect_runs_only(earlier, fixture.operation, replacement, "of an earlier instance");
}

void exec_setter_changes_one_exec(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  Operation replacement(spec, ArgumentSet::exec_replacement);
  const GraphExec changed(fixture.graph);
  require_success(calls.exec_set.call(changed, fixture.node, replacement), calls.exec_set.name);
  if (calls.get.call != nullptr) calls.get.call(fixture.node, fixture.operation);
  expect_runs_only(changed, replacement, fixture.operation, "of the changed instance");
  expect_runs_only(GraphExec(fixture.graph), fixture.operation, replacement,
                   "of another executable graph");
}

void exec_setter_spares_enqueued_launches(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  Operation replacement(spec, ArgumentSet::exec_replacement);
  const GraphExec exec(fixture.graph);
  const HeldStream held;
  call_then_release(held, [&] {
    REQUIRE_HIP(hipGraphLaunch(exec, held));
    require_success(calls.exec_set.call(exec, fixture.node, replacement), calls.exec_set.name);
  });
  REQUIRE_HIP(hipStreamSynchronize(held));
  fixture.operation.expect_done("of the enqueued launch");
  replacement.expect_not_done("of the enqueued launch");
}

void update_takes_new_arguments(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  GraphWithNode newer(calls, spec, ArgumentSet::exec_replacement);
  const GraphExec exec(fixture.graph);
  exec.update(newer.graph);
  newer.graph.reset();
  expect_runs_only(exec, newer.operation, fixture.operation, "of the updated instance");
}

void does_nothing_while_disabled(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  const GraphExec exec(fixture.graph);
  const auto expect_enabled = [&](unsigned want) {
    auto enabled = poisoned<unsigned>();
    REQUIRE_HIP(hipGraphNodeGetEnabled(exec.get(), fixture.node, &enabled));
    expect_number("hipGraphNodeGetEnabled", enabled, want);
  };
  expect_enabled(1);
  REQUIRE_HIP(hipGraphNodeSetEnabled(exec.get(), fixture.node, 0));
  expect_enabled(0);
  exec.run();
  fixture.operation.expect_not_done("while disabled");
  REQUIRE_HIP(hipGraphNodeSetEnabled(exec.get(), fixture.node, 1));
  expect_enabled(1);
  exec.run();
  fixture.operation.expect_done("once enabled again");
}

void expect_invalid(hipError_t result, const char* function, const char* flaw) {
  expect_error(result, {hipErrorInvalidValue}, fmt::format("{} with {}", function, flaw));
}

void adder_refuses_bad_placements(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  const auto& add = calls.add;
  Node node = nullptr;
  expect_invalid(add.call(&node, nullptr, &fixture.root, 1, fixture.operation), add.name,
                 "no graph");
  expect_invalid(add.call(nullptr, fixture.graph, &fixture.root, 1, fixture.operation), add.name,
                 "no output");
  expect_invalid(add.call(&node, fixture.graph, nullptr, 1, fixture.operation), add.name,
                 "no list of dependencies");
  expect_topology(fixture.graph, {fixture.root, fixture.node}, {{0, 1}});
}

void setters_refuse_bad_handles(const NodeCalls& calls, const OperationSpec& spec) {
  GraphWithNode fixture(calls, spec);
  GraphWithNode other(calls, spec, ArgumentSet::exec_replacement);
  const GraphExec exec(fixture.graph);
  const auto& [add, set, exec_set, get] = calls;
  if (set.call != nullptr) expect_invalid(set.call(nullptr, other.operation), set.name, "no node");
  const char* name = exec_set.name;
  expect_invalid(exec_set.call(nullptr, fixture.node, other.operation), name,
                 "no executable graph");
  expect_invalid(exec_set.call(exec, nullptr, other.operation), name, "no node");
  expect_invalid(exec_set.call(exec, other.node, other.operation), name, "another graph's node");
  expect_runs_only(exec, fixture.operation, other.operation, "after the refusals");
}

Citation copying_of_arguments(hipGraphNodeType type) {
  if (type == hipGraphNodeTypeKernel) return cuda_api("cudaGraphAddKernelNode");
  if (type == hipGraphNodeTypeGraph) return hip_api("hipGraphAddChildGraphNode");
  if (type == kBatchNode) return cuda_api("cuGraphAddBatchMemOpNode");
  return document("no document; no call asks that its parameters outlive it");
}

void add_tests_of_row(const NodeCalls& calls, const NodeRow& row, bool is_first) {
  const auto add = [&](const char* name, void (*test)(const NodeCalls&, const OperationSpec&),
                       std::vector<const char*> functions, const std::string& promise,
                       const Citation& written_in) {
    std::erase(functions, nullptr);
    const Level level = is_first && test == runs_when_launched ? Level::smoke : Level::standard;
    add_test("Graph" + row.name + "Node", name,
             {covers_all({functions.begin(), functions.end()}), promises(promise, written_in),
              from_row(row.name), from_level(level)},
             [calls, spec = row.spec, test] { test(calls, spec); });
  };
  const char* adder = calls.add.name;
  const char* setter = calls.set.name;
  const char* exec_setter = calls.exec_set.name;
  const char* getter = calls.get.name;
  const hipGraphNodeType type = row.spec.type;
  const Citation exec_setters =
      cuda_api("cudaGraphExecKernelNodeSetParams, and likewise for the other types of node");

  add("RunsWhenLaunched", runs_when_launched, {adder, "hipGraphNodeGetType"},
      fmt::format("{} adds a node of its type, which runs at the launch and not before.", adder),
      hip_api(adder) + kCudaGraphs);
  add("RunsAgainOnNewData", runs_again_on_new_data, {adder, "hipGraphLaunch"},
      fmt::format("A node from {} runs in a second launch, on what memory holds by then.", adder),
      kCudaGraphs);
  if (getter != nullptr) {
    add("GetterGivesItsArguments", getter_gives_its_arguments, {getter},
        fmt::format("{} gives the parameters that {} was given.", getter, adder), hip_api(getter));
  }
  if (setter != nullptr) {
    add("SetterChangesLaterInstances", setter_changes_later_execs, {setter, getter},
        fmt::format("A change through {} reaches later executable graphs, and not earlier ones.",
                    setter),
        hip_api(setter) + kCudaGraphs);
  }
  // CUDA promises updates of copies in one dimension only.
  if (type != hipGraphNodeTypeMemcpy || row.spec.dimensions == 1) {
    add("ExecSetterChangesOneInstance", exec_setter_changes_one_exec, {exec_setter},
        fmt::format("{} changes the executable graph, and not the graph that it came from.",
                    exec_setter),
        hip_api(exec_setter) + exec_setters);
    add("UpdateTakesNewArguments", update_takes_new_arguments, {"hipGraphExecUpdate"},
        fmt::format("hipGraphExecUpdate gives a node from {} the newer graph's parameters.", adder),
        hip_api("hipGraphExecUpdate") + cuda_api("cudaGraphExecUpdate"));
  }
  if (type == hipGraphNodeTypeKernel || type == hipGraphNodeTypeMemcpy ||
      type == hipGraphNodeTypeMemset) {
    add("DoesNothingWhileDisabled", does_nothing_while_disabled,
        {"hipGraphNodeSetEnabled", "hipGraphNodeGetEnabled"},
        fmt::format("A node from {} reports whether it is enabled, and runs only if it is.", adder),
        hip_api("hipGraphNodeSetEnabled") + hip_api("hipGraphNodeGetEnabled"));
  }
  if (!is_first) return;
  add("RunsAsARoot", runs_as_a_root, {adder},
      fmt::format("{} accepts a null list of no dependencies, and the node runs.", adder),
      cuda_api("cudaGraphAddNode, and likewise for each type of node"));
  add("KeepsACopyOfItsArguments", keeps_a_copy_of_its_arguments, {adder},
      fmt::format("The caller may overwrite the parameters once {} has returned.", adder),
      copying_of_arguments(type));
  add("RunsInAClone", runs_in_a_clone, {"hipGraphClone", "hipGraphNodeFindInClone"},
      fmt::format("The clone of a node from {} has its type, and outlives the original.", adder),
      cuda_api("cudaGraphClone"));
  add("ExecSetterSparesEnqueuedLaunches", exec_setter_spares_enqueued_launches, {exec_setter},
      fmt::format("{} does not affect a launch that is already enqueued.", exec_setter),
      exec_setters);
  add("AdderRefusesBadPlacements", adder_refuses_bad_placements, {adder},
      fmt::format("{} refuses a null graph, output or list of dependencies, and adds nothing.",
                  adder),
      errors_of(adder));
  add("SettersRefuseBadHandles", setters_refuse_bad_handles, {setter, exec_setter},
      fmt::format("The setters refuse null handles, and {} a node of another graph.", exec_setter),
      errors_of(exec_setter));
}

CONFORMANCE_TEST(
    GraphLinearCopyNode, GetterGivesItsArguments, covers("hipGraphMemcpyNodeGetParams"),
    from_level(Level::standard),
    promises("hipGraphMemcpyNodeGetParams describes a node from hipGraphAddMemcpyNode1D too.",
             hip_api("hipGraphMemcpyNodeGetParams"))) {
  const Operation operation({.type = hipGraphNodeTypeMemcpy, .dst = OperandKind::pinned});
  const Graph graph;
  auto got = poisoned<hipMemcpy3DParms>();
  REQUIRE_HIP(hipGraphMemcpyNodeGetParams(
      graph.add_copy(operation.dst, operation.src, operation.bytes), &got));
  expect_address("dstPtr.ptr", got.dstPtr.ptr, operation.dst);
  expect_address("srcPtr.ptr", got.srcPtr.ptr, operation.src);
  expect_number("extent.width", got.extent.width, operation.bytes);
}

}  // namespace

void add_node_tests(const NodeCalls& calls, const std::vector<NodeRow>& rows) {
  for (const NodeRow& row : rows) add_tests_of_row(calls, row, &row == &rows.front());
}

}  // namespace hipcts::graphs
