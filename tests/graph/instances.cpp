#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/hip/any_stream.h"
#include "tests/graph/job.h"

// Making, launching, updating and destroying executable graphs.
namespace hipcts::graphs {
namespace {

struct KernelGraph {
  KernelGraph() { graph.add(job.kernel); }

  void expect_runs(const GraphExec& instance) {
    synchronize();
    job.expect_not_done("before the launch");
    instance.run();
    job.expect_done("after the launch");
    job.reset();
  }

  Job job{{Work::Kind::kernel}};
  Graph graph;
};

CONFORMANCE_TEST(GraphInstance, OutlivesItsGraph,
                 covers("hipGraphInstantiate", "hipGraphDestroy", "hipGraphExecDestroy")) {
  KernelGraph subject;
  GraphExec instance;
  Node culprit = nullptr;
  std::array<char, 64> log{};
  REQUIRE_HIP(hipGraphInstantiate(instance.out(), subject.graph, &culprit, log.data(), log.size()));
  subject.graph.reset();
  subject.expect_runs(instance);
}

CONFORMANCE_TEST(GraphInstance, IgnoresNodesAddedLater, covers("hipGraphInstantiate")) {
  KernelGraph subject;
  const Job later({Work::Kind::fill});
  const GraphExec instance(subject.graph);
  subject.graph.add(later.fill);
  subject.expect_runs(instance);
  later.expect_not_done("of the later node");
}

constexpr unsigned long long kFlags[] = {0, hipGraphInstantiateFlagAutoFreeOnLaunch};

CONFORMANCE_TEST(GraphInstance, IsMadeWithFlags, covers("hipGraphInstantiateWithFlags")) {
  KernelGraph subject;
  for (const unsigned long long flags : kFlags) {
    GraphExec instance;
    REQUIRE_HIP(hipGraphInstantiateWithFlags(instance.out(), subject.graph, flags));
    subject.expect_runs(instance);
  }
}

CONFORMANCE_TEST(GraphInstance, ReportsItsFlags, covers("hipGraphExecGetFlags")) {
  const KernelGraph subject;
  for (const unsigned long long flags : kFlags) {
    GraphExec instance;
    REQUIRE_HIP(hipGraphInstantiateWithFlags(instance.out(), subject.graph, flags));
    auto got = poisoned<unsigned long long>();
    REQUIRE_HIP(hipGraphExecGetFlags(instance.get(), &got));
    expect_number("the flags", got, flags);
  }
}

CONFORMANCE_TEST(GraphInstance, IsMadeWithParameters, covers("hipGraphInstantiateWithParams")) {
  KernelGraph subject;
  const Stream stream;
  for (const unsigned long long flags : {kFlags[0], kFlags[1], kUploadOnInstantiation}) {
    auto parameters = poisoned<hipGraphInstantiateParams>();
    parameters.flags = flags;
    parameters.uploadStream = stream;
    GraphExec instance;
    REQUIRE_HIP(hipGraphInstantiateWithParams(instance.out(), subject.graph.get(), &parameters));
    expect_number("result_out", parameters.result_out, hipGraphInstantiateSuccess);
    expect_address("errNode_out", parameters.errNode_out, nullptr);
    auto got = poisoned<unsigned long long>();
    REQUIRE_HIP(hipGraphExecGetFlags(instance.get(), &got));
    expect_number("the flag for freeing", got & kFlags[1], flags & kFlags[1]);
    subject.expect_runs(instance);
  }
}

CONFORMANCE_TEST(GraphInstance, IsUploadedWithoutRunning, covers("hipGraphUpload")) {
  KernelGraph subject;
  const GraphExec instance(subject.graph);
  const Stream stream;
  REQUIRE_HIP(hipGraphUpload(instance.get(), stream.get()));
  subject.expect_runs(instance);
}

CONFORMANCE_TEST(GraphInstance, IsMadeAndRunOnManyThreadsAtOnce,
                 covers("hipGraphCreate", "hipGraphInstantiate", "hipGraphLaunch"),
                 from_level(Level::standard)) {
  on_threads(4, [](int) {
    for (int round = by_level(1, 3, 100); round > 0; --round) {
      const KernelGraph subject;
      GraphExec(subject.graph).run();
      subject.job.expect_done("after the launch");
    }
  });
}

GraphExec instance_of_steps(const Trail& trail, const Trail::Steps& steps) {
  Capture capture;
  for (const unsigned step : steps) trail.enqueue(capture.stream(), step);
  return GraphExec(capture.end());
}

void expect_stream_order(hipStream_t stream, const char* name,
                         const std::function<hipError_t(hipGraphExec_t)>& launch) {
  const Trail trail;
  const GraphExec instance = instance_of_steps(trail, {2, 3});
  const HeldStream held(stream);
  trail.enqueue(stream, 1);
  for (int i = 0; i < 2; ++i) held.expect_does_not_block(name, [&] { return launch(instance); });
  trail.enqueue(stream, 4);
  trail.expect_around_release(held, {}, {1, 2, 3, 2, 3, 4});
  REQUIRE_HIP(hipStreamSynchronize(stream));
}

CONFORMANCE_TABLE(GraphLaunchStreams) {
  add_test_per_stream_kind("GraphLaunch", "TakesItsTurn", covers("hipGraphLaunch"), Trait(),
                           [](const AnyStream& stream) {
                             expect_stream_order(stream, "hipGraphLaunch",
                                                 [&](hipGraphExec_t instance) {
                                                   return hipGraphLaunch(instance, stream);
                                                 });
                           });
}

CONFORMANCE_TEST(GraphLaunch, SptTakesItsTurnInTheGivenOrPerThreadStream,
                 covers("hipGraphLaunch_spt")) {
  const Stream created(hipStreamNonBlocking);
  for (const hipStream_t given : {created.get(), hipStream_t{}}) {
    expect_stream_order(
        given != nullptr ? given : hipStreamPerThread, "hipGraphLaunch_spt",
        [&](hipGraphExec_t instance) { return hipGraphLaunch_spt(instance, given); });
  }
}

CONFORMANCE_TEST(GraphLaunch, OfAnEmptyGraphDoesNothing, covers("hipGraphLaunch")) {
  const Stream stream;
  const GraphExec instance{Graph()};
  REQUIRE_HIP(hipGraphLaunch(instance, stream));
  expect_stream_works(stream);
}

// CUDA: each launch is ordered behind "any previous launches of graphExec".
CONFORMANCE_TEST(GraphLaunch, FollowsTheInstancesLaunchInAnotherStream, covers("hipGraphLaunch")) {
  const Trail trail;
  const GraphExec instance = instance_of_steps(trail, {2});
  const auto other = separate_stream();
  const HeldStream held;
  trail.enqueue(held, 1);
  REQUIRE_HIP(hipGraphLaunch(instance, held));
  REQUIRE_HIP(hipGraphLaunch(instance, other));
  trail.enqueue(other, 3);
  // Far longer than needed, so that a busy machine cannot hide the early launch.
  for (int i = 0; i < 10; ++i) held.linger();
  trail.expect_around_release(held, {}, {1, 2, 2, 3});
}

CONFORMANCE_TEST(GraphLaunch, OutlivesItsInstance, covers("hipGraphExecDestroy"),
                 from_level(Level::standard)) {
  const KernelGraph subject;
  GraphExec instance(subject.graph);
  const HeldStream held;
  call_then_release(held, [&] {
    REQUIRE_HIP(hipGraphLaunch(instance, held));
    instance.reset();
  });
  REQUIRE_HIP(hipStreamSynchronize(held));
  subject.job.expect_done("after the launch");
}

CONFORMANCE_TEST(GraphInstance, IsDestroyedRightAfterItsBranchesEnd, covers("hipGraphExecDestroy"),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  Job branches[]{Job({Work::Kind::kernel}), Job({Work::Kind::kernel}), Job({Work::Kind::kernel})};
  const Graph graph;
  const Node root = graph.add_empty();
  for (const Job& job : branches) graph.add(job.kernel, {root});
  for (int round = by_level(1, 10, 1000); round > 0; --round) {
    GraphExec instance(graph);
    REQUIRE_HIP(hipGraphLaunch(instance, nullptr));
    synchronize();
    REQUIRE_HIP(hipGraphExecDestroy(instance.release()));
    for (Job& job : branches) {
      job.expect_done("after the launch");
      job.reset();
    }
  }
}

// The instance is a chain of three kernels. `build` adds all but the first node of another graph.
struct Mismatch {
  const char* name;
  hipGraphExecUpdateResult result;
  // Returns the node to blame, if the documents name one.
  Node (*build)(const Graph&, Node first, const Job&);
};

constexpr Mismatch kMismatches[] = {
    {"FewerNodes", hipGraphExecUpdateErrorTopologyChanged,
     [](const Graph& graph, Node first, const Job& job) -> Node {
       graph.add(job.kernel, {first});
       return nullptr;
     }},
    {"AMovedEdge", hipGraphExecUpdateErrorTopologyChanged,
     [](const Graph& graph, Node first, const Job& job) -> Node {
       graph.add(job.kernel, {first});
       graph.add(job.kernel, {first});
       return nullptr;
     }},
    {"AFurtherEdge", hipGraphExecUpdateErrorTopologyChanged,
     [](const Graph& graph, Node first, const Job& job) {
       return graph.add(job.kernel, {graph.add(job.kernel, {first}), first});
     }},
    {"AnotherTypeOfNode", hipGraphExecUpdateErrorNodeTypeChanged,
     [](const Graph& graph, Node first, const Job& job) {
       return graph.add(job.fill, {graph.add(job.kernel, {first})});
     }},
};

void expect_update_refused(const Mismatch& mismatch) {
  const Job old_job({Work::Kind::kernel});
  const Job new_job({Work::Kind::kernel}, Job::Variant::second);
  const Graph graph;
  graph.add(old_job.kernel, {graph.add(old_job.kernel, {graph.add(old_job.kernel)})});
  const GraphExec instance(graph);
  const Graph newer;
  const Node blamed = mismatch.build(newer, newer.add(new_job.kernel), new_job);

  Node culprit = nullptr;
  hipGraphExecUpdateResult result = hipGraphExecUpdateSuccess;
  if (!EXPECT_HIP_ERROR(hipGraphExecUpdate(instance, newer, &culprit, &result),
                        hipErrorGraphExecUpdateFailure)) {
    return;
  }
  expect_number("the update's result", result, mismatch.result);
  if (blamed != nullptr) expect_address("the node to blame", culprit, blamed);
  // CUDA: the error means that "the graph update was not performed".
  instance.run();
  old_job.expect_done("after the refused update");
  new_job.expect_not_done("after the refused update");
}

CONFORMANCE_TABLE(GraphUpdateMismatches) {
  for (const Mismatch& mismatch : kMismatches) {
    add_test("GraphUpdate", std::string("Refuses") + mismatch.name, {covers("hipGraphExecUpdate")},
             [=] { expect_update_refused(mismatch); });
  }
}

}  // namespace
}  // namespace hipcts::graphs
