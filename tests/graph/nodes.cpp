#include "tests/graph/node_kinds.h"

// What every kind of node promises.
namespace hipcts::graphs {
namespace {

using Variant = Job::Variant;

// A graph in which an empty node is followed by the node under test.
struct Subject {
  explicit Subject(const NodeKind& kind, Variant variant = Variant::first)
      : calls(*kind.calls), job(kind.work, variant), root(graph.add_empty()) {
    require_success(calls.add.call({&node, graph, &root, 1}, job), calls.add.name);
  }

  void expect_getter_gives(Job& want) const {
    if (calls.get.call != nullptr) calls.get.call(node, want);
  }

  // Launches `instance`, which must do `chosen` and leave `other` alone.
  static void expect_choice(const GraphExec& instance, Job& chosen, Job& other,
                            std::string_view when) {
    instance.run();
    chosen.expect_done(when);
    other.expect_not_done(when);
    chosen.reset();
    other.reset();
  }

  const NodeCalls& calls;
  Job job;
  Graph graph;
  Node root;
  Node node = nullptr;
};

void runs_when_launched(const NodeKind& kind) {
  Subject subject(kind);
  expect_type(subject.node, kind.work.node_type());
  expect_topology(subject.graph, {subject.root, subject.node}, {{0, 1}});
  const GraphExec instance(subject.graph);
  synchronize();
  subject.job.expect_not_done("before the launch");
  subject.job.reset();
  instance.run();
  subject.job.expect_done("after the launch");
}

void runs_again_on_new_data(const NodeKind& kind) {
  Subject subject(kind);
  const GraphExec instance(subject.graph);
  instance.run();
  subject.job.reset();
  instance.run();
  subject.job.expect_done("after the second launch");
}

void runs_as_a_root(const NodeKind& kind) {
  Job job(kind.work);
  const Graph graph;
  Node node = nullptr;
  require_success(kind.calls->add.call({&node, graph, nullptr, 0}, job), kind.calls->add.name);
  GraphExec(graph).run();
  job.expect_done("after the launch");
}

void keeps_a_copy_of_its_arguments(const NodeKind& kind) {
  Subject subject(kind);
  subject.job.forget_arguments();
  GraphExec(subject.graph).run();
  subject.job.expect_done("after the launch");
}

void runs_in_a_clone(const NodeKind& kind) {
  Subject subject(kind);
  const Graph clone = subject.graph.clone();
  expect_type(clone.clone_of(subject.node), kind.work.node_type());
  subject.graph.reset();
  GraphExec(clone).run();
  subject.job.expect_done("after the clone's launch");
}

void getter_gives_its_arguments(const NodeKind& kind) {
  Subject subject(kind);
  subject.expect_getter_gives(subject.job);
}

void setter_changes_later_instances(const NodeKind& kind) {
  Subject subject(kind);
  Job second(kind.work, Variant::second);
  const GraphExec earlier(subject.graph);
  require_success(subject.calls.set.call(subject.node, second), subject.calls.set.name);
  subject.expect_getter_gives(second);
  Subject::expect_choice(GraphExec(subject.graph), second, subject.job, "of a later instance");
  Subject::expect_choice(earlier, subject.job, second, "of an earlier instance");
}

void exec_setter_changes_one_instance(const NodeKind& kind) {
  Subject subject(kind);
  Job second(kind.work, Variant::update);
  const GraphExec changed(subject.graph);
  const auto& setter = subject.calls.exec_set;
  require_success(setter.call(changed, subject.node, second), setter.name);
  subject.expect_getter_gives(subject.job);
  Subject::expect_choice(changed, second, subject.job, "of the changed instance");
  Subject::expect_choice(GraphExec(subject.graph), subject.job, second, "of another instance");
}

// CUDA: "Already enqueued or running launches of hGraphExec are not affected by this call."
void exec_setter_spares_enqueued_launches(const NodeKind& kind) {
  Subject subject(kind);
  Job second(kind.work, Variant::update);
  const GraphExec instance(subject.graph);
  const auto& setter = subject.calls.exec_set;
  const HeldStream held;
  call_then_release(held, [&] {
    REQUIRE_HIP(hipGraphLaunch(instance, held));
    require_success(setter.call(instance, subject.node, second), setter.name);
  });
  REQUIRE_HIP(hipStreamSynchronize(held));
  subject.job.expect_done("of the enqueued launch");
  second.expect_not_done("of the enqueued launch");
}

void update_takes_new_arguments(const NodeKind& kind) {
  Subject subject(kind);
  Subject newer(kind, Variant::update);
  const GraphExec instance(subject.graph);
  instance.update(newer.graph);
  newer.graph.reset();
  Subject::expect_choice(instance, newer.job, subject.job, "of the updated instance");
}

void does_nothing_while_disabled(const NodeKind& kind) {
  Subject subject(kind);
  const GraphExec instance(subject.graph);
  const auto expect_enabled = [&](unsigned want) {
    auto enabled = poisoned<unsigned>();
    REQUIRE_HIP(hipGraphNodeGetEnabled(instance.get(), subject.node, &enabled));
    expect_number("hipGraphNodeGetEnabled", enabled, want);
  };
  expect_enabled(1);
  REQUIRE_HIP(hipGraphNodeSetEnabled(instance.get(), subject.node, 0));
  expect_enabled(0);
  instance.run();
  subject.job.expect_not_done("while disabled");
  REQUIRE_HIP(hipGraphNodeSetEnabled(instance.get(), subject.node, 1));
  expect_enabled(1);
  instance.run();
  subject.job.expect_done("once enabled again");
}

void expect_invalid(hipError_t result, const char* function, const char* flaw) {
  expect_error(result, {hipErrorInvalidValue}, fmt::format("{} with {}", function, flaw));
}

void adder_refuses_bad_placements(const NodeKind& kind) {
  Subject subject(kind);
  const auto& add = subject.calls.add;
  Node node = nullptr;
  expect_invalid(add.call({&node, nullptr, &subject.root, 1}, subject.job), add.name, "no graph");
  expect_invalid(add.call({nullptr, subject.graph, &subject.root, 1}, subject.job), add.name,
                 "no output");
  expect_invalid(add.call({&node, subject.graph, nullptr, 1}, subject.job), add.name,
                 "no list of dependencies");
  expect_topology(subject.graph, {subject.root, subject.node}, {{0, 1}});
}

void setters_refuse_bad_handles(const NodeKind& kind) {
  Subject subject(kind);
  Subject other(kind, Variant::update);
  const GraphExec instance(subject.graph);
  const auto& [add, set, exec_set, get] = subject.calls;
  if (set.call != nullptr) expect_invalid(set.call(nullptr, other.job), set.name, "no node");
  const char* name = exec_set.name;
  expect_invalid(exec_set.call(nullptr, subject.node, other.job), name, "no instance");
  expect_invalid(exec_set.call(instance, nullptr, other.job), name, "no node");
  expect_invalid(exec_set.call(instance, other.node, other.job), name, "another graph's node");
  Subject::expect_choice(instance, subject.job, other.job, "after the refusals");
}

void add_tests_of(const NodeKind& kind, bool first_with_its_calls) {
  const auto add = [&](const char* promise, void (*check)(const NodeKind&),
                       std::initializer_list<const char*> functions) {
    std::vector<std::string> covered;
    for (const char* function : functions) {
      if (function != nullptr) covered.emplace_back(function);
    }
    const bool smoke = first_with_its_calls && check == runs_when_launched;
    add_test(fmt::format("Graph{}Node", kind.name), promise,
             {covers_all(covered), from_level(smoke ? Level::smoke : Level::standard)},
             [kind, check] { check(kind); });
  };
  const char* adder = kind.calls->add.name;
  const char* setter = kind.calls->set.name;
  const char* exec_setter = kind.calls->exec_set.name;
  const char* getter = kind.calls->get.name;
  const Work::Kind work = kind.work.kind;

  add("RunsWhenLaunched", runs_when_launched, {adder, "hipGraphNodeGetType"});
  add("RunsAgainOnNewData", runs_again_on_new_data, {adder, "hipGraphLaunch"});
  if (getter != nullptr) add("GetterGivesItsArguments", getter_gives_its_arguments, {getter});
  if (setter != nullptr) {
    add("SetterChangesLaterInstances", setter_changes_later_instances, {setter, getter});
  }
  // CUDA promises updates of copies in one dimension only.
  if (work != Work::Kind::copy || kind.work.dimensions == 1) {
    add("ExecSetterChangesOneInstance", exec_setter_changes_one_instance, {exec_setter});
    add("UpdateTakesNewArguments", update_takes_new_arguments, {"hipGraphExecUpdate"});
  }
  if (work == Work::Kind::kernel || work == Work::Kind::copy || work == Work::Kind::fill) {
    add("DoesNothingWhileDisabled", does_nothing_while_disabled,
        {"hipGraphNodeSetEnabled", "hipGraphNodeGetEnabled"});
  }
  if (!first_with_its_calls) return;
  add("RunsAsARoot", runs_as_a_root, {adder});
  add("KeepsACopyOfItsArguments", keeps_a_copy_of_its_arguments, {adder});
  add("RunsInAClone", runs_in_a_clone, {"hipGraphClone", "hipGraphNodeFindInClone"});
  add("ExecSetterSparesEnqueuedLaunches", exec_setter_spares_enqueued_launches, {exec_setter});
  add("AdderRefusesBadPlacements", adder_refuses_bad_placements, {adder});
  add("SettersRefuseBadHandles", setters_refuse_bad_handles, {setter, exec_setter});
}

CONFORMANCE_TABLE(GraphNodes) {
  const NodeCalls* previous = nullptr;
  for (const NodeKind& kind : node_kinds()) {
    add_tests_of(kind, std::exchange(previous, kind.calls) != kind.calls);
  }
}

// A copy that was added in one dimension is a memcpy node like any other.
CONFORMANCE_TEST(GraphLinearCopyNode, GetterGivesItsArguments,
                 covers("hipGraphMemcpyNodeGetParams"), from_level(Level::standard)) {
  const Job job({Work::Kind::copy, Place::pinned});
  const Graph graph;
  auto got = poisoned<hipMemcpy3DParms>();
  REQUIRE_HIP(hipGraphMemcpyNodeGetParams(graph.add_copy(job.to, job.from, job.bytes), &got));
  expect_address("dstPtr.ptr", got.dstPtr.ptr, job.to);
  expect_address("srcPtr.ptr", got.srcPtr.ptr, job.from);
  expect_number("extent.width", got.extent.width, job.bytes);
}

}  // namespace
}  // namespace hipcts::graphs
