#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/hip/any_stream.h"
#include "tests/graph/operation.h"

// Making, launching, updating and destroying executable graphs.
namespace hipcts::graphs {
namespace {

struct KernelGraph {
  KernelGraph() { graph.add(operation.kernel_params); }

  void expect_runs(const GraphExec& exec) {
    synchronize();
    operation.expect_not_done("before the launch");
    exec.run();
    operation.expect_done("after the launch");
    operation.reset();
  }

  Operation operation{{hipGraphNodeTypeKernel}};
  Graph graph;
};

CONFORMANCE_TEST(
    GraphInstance, OutlivesItsGraph,
    covers("hipGraphInstantiate", "hipGraphDestroy", "hipGraphExecDestroy"),
    promises("An executable graph still runs after hipGraphDestroy of the graph that it came from.",
             kCudaGraphs)) {
  KernelGraph fixture;
  GraphExec exec;
  Node error_node = nullptr;
  std::array<char, 64> log{};
  REQUIRE_HIP(hipGraphInstantiate(exec.out(), fixture.graph, &error_node, log.data(), log.size()));
  fixture.graph.reset();
  fixture.expect_runs(exec);
}

CONFORMANCE_TEST(
    GraphInstance, IgnoresNodesAddedLater, covers("hipGraphInstantiate"),
    promises("An executable graph does not run a node that was added after hipGraphInstantiate.",
             kCudaGraphs)) {
  KernelGraph fixture;
  const Operation later({hipGraphNodeTypeMemset});
  const GraphExec exec(fixture.graph);
  fixture.graph.add(later.memset_params);
  fixture.expect_runs(exec);
  later.expect_not_done("of the later node");
}

constexpr unsigned long long kFlags[] = {0, hipGraphInstantiateFlagAutoFreeOnLaunch};

CONFORMANCE_TEST(
    GraphInstance, IsMadeWithFlags, covers("hipGraphInstantiateWithFlags"),
    promises(
        "hipGraphInstantiateWithFlags gives a graph that runs, with or without AutoFreeOnLaunch.",
        cuda_api("cudaGraphInstantiateWithFlags"))) {
  KernelGraph fixture;
  for (const unsigned long long flags : kFlags) {
    GraphExec exec;
    REQUIRE_HIP(hipGraphInstantiateWithFlags(exec.out(), fixture.graph, flags));
    fixture.expect_runs(exec);
  }
}

CONFORMANCE_TEST(
    GraphInstance, ReportsItsFlags, covers("hipGraphExecGetFlags"),
    promises("hipGraphExecGetFlags gives the flags with which the graph was instantiated.",
             hip_api("hipGraphExecGetFlags"))) {
  const KernelGraph fixture;
  for (const unsigned long long flags : kFlags) {
    GraphExec exec;
    REQUIRE_HIP(hipGraphInstantiateWithFlags(exec.out(), fixture.graph, flags));
    auto got = poisoned<unsigned long long>();
    REQUIRE_HIP(hipGraphExecGetFlags(exec.get(), &got));
    expect_number("the flags", got, flags);
  }
}

CONFORMANCE_TEST(
    GraphInstance, IsMadeWithParameters, covers("hipGraphInstantiateWithParams"),
    promises("hipGraphInstantiateWithParams reports success and no error node, and its graph runs.",
             cuda_api("cudaGraphInstantiateWithParams"))) {
  KernelGraph fixture;
  const Stream stream;
  for (const unsigned long long flags : {kFlags[0], kFlags[1], kUploadOnInstantiation}) {
    auto parameters = poisoned<hipGraphInstantiateParams>();
    parameters.flags = flags;
    parameters.uploadStream = stream;
    GraphExec exec;
    REQUIRE_HIP(hipGraphInstantiateWithParams(exec.out(), fixture.graph.get(), &parameters));
    expect_number("result_out", parameters.result_out, hipGraphInstantiateSuccess);
    expect_address("errNode_out", parameters.errNode_out, nullptr);
    auto got = poisoned<unsigned long long>();
    REQUIRE_HIP(hipGraphExecGetFlags(exec.get(), &got));
    expect_number("the flag for freeing", got & kFlags[1], flags & kFlags[1]);
    fixture.expect_runs(exec);
  }
}

CONFORMANCE_TEST(GraphInstance, IsUploadedWithoutRunning, covers("hipGraphUpload"),
                 promises("hipGraphUpload runs no node, and the graph can be launched afterwards.",
                          cuda_api("cudaGraphUpload"))) {
  KernelGraph fixture;
  const GraphExec exec(fixture.graph);
  const Stream stream;
  REQUIRE_HIP(hipGraphUpload(exec.get(), stream.get()));
  fixture.expect_runs(exec);
}

CONFORMANCE_TEST(
    GraphInstance, IsMadeAndRunOnManyThreadsAtOnce,
    covers("hipGraphCreate", "hipGraphInstantiate", "hipGraphLaunch"), from_level(Level::standard),
    promises("Threads may create, instantiate and launch graphs of their own at the same time.",
             document("no document; CUDA forbids only concurrent access to one graph"))) {
  on_threads(4, [](int) {
    for (int round = by_level(1, 3, 100); round > 0; --round) {
      const KernelGraph fixture;
      GraphExec(fixture.graph).run();
      fixture.operation.expect_done("after the launch");
    }
  });
}

GraphExec graph_exec_of_steps(const Trail& trail, const Trail::Steps& steps) {
  Capture capture;
  for (const unsigned step : steps) trail.enqueue(capture.stream(), step);
  return GraphExec(capture.end());
}

void expect_stream_order(hipStream_t stream, const char* name,
                         const std::function<hipError_t(hipGraphExec_t)>& launch) {
  const Trail trail;
  const GraphExec exec = graph_exec_of_steps(trail, {2, 3});
  const HeldStream held(stream);
  trail.enqueue(stream, 1);
  for (int i = 0; i < 2; ++i) held.expect_does_not_block(name, [&] { return launch(exec); });
  trail.enqueue(stream, 4);
  trail.expect_around_release(held, {}, {1, 2, 3, 2, 3, 4});
  REQUIRE_HIP(hipStreamSynchronize(stream));
}

CONFORMANCE_TABLE(GraphLaunchStreams) {
  add_test_per_stream_kind(
      "GraphLaunch", "TakesItsTurn", covers("hipGraphLaunch"),
      promises(
          "hipGraphLaunch does not block, and runs between the stream's earlier and later work.",
          cuda_api("cudaGraphLaunch") + cuda_guide("Using Graph APIs")),
      [](const AnyStream& stream) {
        expect_stream_order(stream, "hipGraphLaunch",
                            [&](hipGraphExec_t exec) { return hipGraphLaunch(exec, stream); });
      });
}

CONFORMANCE_TEST(GraphLaunch, SptTakesItsTurnInTheGivenOrPerThreadStream,
                 covers("hipGraphLaunch_spt"),
                 promises("hipGraphLaunch_spt keeps stream order without blocking, and takes null "
                          "for hipStreamPerThread.",
                          cuda_api("cudaGraphLaunch") +
                              cuda_api("Stream synchronization behavior"))) {
  const Stream created(hipStreamNonBlocking);
  for (const hipStream_t given : {created.get(), hipStream_t{}}) {
    expect_stream_order(given != nullptr ? given : hipStreamPerThread, "hipGraphLaunch_spt",
                        [&](hipGraphExec_t exec) { return hipGraphLaunch_spt(exec, given); });
  }
}

CONFORMANCE_TEST(
    GraphLaunch, OfAnEmptyGraphDoesNothing, covers("hipGraphLaunch"),
    promises("A graph without nodes can be instantiated and launched, and the stream stays usable.",
             document("no document; no call lists an error for an empty graph"))) {
  const Stream stream;
  const GraphExec exec{Graph()};
  REQUIRE_HIP(hipGraphLaunch(exec, stream));
  expect_stream_works(stream);
}

CONFORMANCE_TEST(
    GraphLaunch, FollowsTheInstancesLaunchInAnotherStream, covers("hipGraphLaunch"),
    promises("A launch waits for earlier launches of the same executable graph, in any stream.",
             cuda_api("cudaGraphLaunch"))) {
  const Trail trail;
  const GraphExec exec = graph_exec_of_steps(trail, {2});
  const auto other = separate_stream();
  const HeldStream held;
  trail.enqueue(held, 1);
  REQUIRE_HIP(hipGraphLaunch(exec, held));
  REQUIRE_HIP(hipGraphLaunch(exec, other));
  trail.enqueue(other, 3);
  // Far longer than needed, so that a busy machine cannot hide the early launch.
  for (int i = 0; i < 10; ++i) held.linger();
  trail.expect_around_release(held, {}, {1, 2, 2, 3});
}

CONFORMANCE_TEST(GraphLaunch, OutlivesItsInstance, covers("hipGraphExecDestroy"),
                 from_level(Level::standard),
                 promises("A launch that is enqueued still runs after hipGraphExecDestroy.",
                          cuda_api("cuGraphExecDestroy") + kUserObjects)) {
  const KernelGraph fixture;
  GraphExec exec(fixture.graph);
  const HeldStream held;
  call_then_release(held, [&] {
    REQUIRE_HIP(hipGraphLaunch(exec, held));
    exec.reset();
  });
  REQUIRE_HIP(hipStreamSynchronize(held));
  fixture.operation.expect_done("after the launch");
}

CONFORMANCE_TEST(GraphInstance, IsDestroyedRightAfterItsBranchesEnd, covers("hipGraphExecDestroy"),
                 fresh_process(), from_level(Level::standard),
                 promises("An executable graph with parallel branches may be destroyed as soon as "
                          "the device is idle.",
                          hip_api("hipGraphExecDestroy"))) {
  select_test_device();
  Operation branches[]{Operation({hipGraphNodeTypeKernel}), Operation({hipGraphNodeTypeKernel}),
                       Operation({hipGraphNodeTypeKernel})};
  const Graph graph;
  const Node root = graph.add_empty();
  for (const Operation& operation : branches) graph.add(operation.kernel_params, {root});
  for (int round = by_level(1, 10, 1000); round > 0; --round) {
    GraphExec exec(graph);
    REQUIRE_HIP(hipGraphLaunch(exec, nullptr));
    synchronize();
    REQUIRE_HIP(hipGraphExecDestroy(exec.release()));
    for (Operation& operation : branches) {
      operation.expect_done("after the launch");
      operation.reset();
    }
  }
}

// The executable graph is a chain of three kernels. `build` adds all but the first node of another
// graph.
struct RefusedUpdate {
  RowName name;
  const char* difference;
  hipGraphExecUpdateResult result;
  // Returns the error node, if the documents name one.
  Node (*build)(const Graph&, Node first, const Operation&);
};

const RefusedUpdate kRefusedUpdates[] = {
    {"FewerNodes", "a node fewer", hipGraphExecUpdateErrorTopologyChanged,
     [](const Graph& graph, Node first, const Operation& operation) -> Node {
       graph.add(operation.kernel_params, {first});
       return nullptr;
     }},
    {"AMovedEdge", "an edge that starts elsewhere", hipGraphExecUpdateErrorTopologyChanged,
     [](const Graph& graph, Node first, const Operation& operation) -> Node {
       graph.add(operation.kernel_params, {first});
       graph.add(operation.kernel_params, {first});
       return nullptr;
     }},
    {"AFurtherEdge", "one more edge", hipGraphExecUpdateErrorTopologyChanged,
     [](const Graph& graph, Node first, const Operation& operation) {
       return graph.add(operation.kernel_params,
                        {graph.add(operation.kernel_params, {first}), first});
     }},
    {"AnotherTypeOfNode", "a memset node for a kernel node", hipGraphExecUpdateErrorNodeTypeChanged,
     [](const Graph& graph, Node first, const Operation& operation) {
       return graph.add(operation.memset_params, {graph.add(operation.kernel_params, {first})});
     }},
};

void expect_update_refused(const RefusedUpdate& row) {
  const Operation original({hipGraphNodeTypeKernel});
  const Operation replacement({hipGraphNodeTypeKernel}, ArgumentSet::replacement);
  const Graph graph;
  graph.add(original.kernel_params,
            {graph.add(original.kernel_params, {graph.add(original.kernel_params)})});
  const GraphExec exec(graph);
  const Graph newer;
  const Node want_error_node = row.build(newer, newer.add(replacement.kernel_params), replacement);

  Node error_node = nullptr;
  hipGraphExecUpdateResult result = hipGraphExecUpdateSuccess;
  if (!EXPECT_HIP_ERROR(hipGraphExecUpdate(exec, newer, &error_node, &result),
                        hipErrorGraphExecUpdateFailure)) {
    return;
  }
  expect_number("the update's result", result, row.result);
  if (want_error_node != nullptr) expect_address("the error node", error_node, want_error_node);
  // In HIP and CUDA, the error means that the update was "not performed".
  exec.run();
  original.expect_done("after the refused update");
  replacement.expect_not_done("after the refused update");
}

CONFORMANCE_TABLE(RefusedUpdates) {
  for (const RefusedUpdate& row : kRefusedUpdates) {
    add_test(
        "GraphUpdate", std::string("Refuses") + row.name,
        {covers("hipGraphExecUpdate"),
         promises(fmt::format(
                      "hipGraphExecUpdate refuses a graph with {}, says why, and changes nothing.",
                      row.difference),
                  hip_api("hipErrorGraphExecUpdateFailure") + cuda_api("cudaGraphExecUpdate")),
         from_row(row.name)},
        [=] { expect_update_refused(row); });
  }
}

}  // namespace
}  // namespace hipcts::graphs
