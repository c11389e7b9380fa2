#include "tests/graph/graphs.h"

#include "common/hip/memory_capabilities.h"
#include "kernels/lifetime/words.h"
#include "tests/lifetime/rows.h"
#include "tests/memory_pool/pool.h"

// Graphs, executable graphs, captures and user objects. updates.cpp has the ways to change them.
namespace hipcts::lifetime {
namespace {

using graphs::Graph;
using graphs::GraphExec;
using graphs::Node;

// What the graphs of a test work on.
struct GraphOperands {
  void expect_launch_stores(hipGraphExec_t exec, unsigned value) const {
    REQUIRE_HIP(hipGraphLaunch(exec, stream));
    result.expect(value, stream);
  }

  Node add_store(const Graph& graph, unsigned value, const graphs::Nodes& after = {}) const {
    return graph.add_kernel(after, kernels::store_through, {1, 1}, result.data(), word.data(),
                            value);
  }

  const Result result;
  const Buffer<unsigned> word{1};
  const Stream stream;
  const Event event{hipEventDisableTiming};
  HostStore host_store{result.host(), 0};
};

// Adds nodes that leave `value` in the result.
using AddNodes = void (*)(const Graph&, GraphOperands&, unsigned value);

void add_memory_nodes(const Graph& graph, GraphOperands& on, unsigned value) {
  require_memory_pools();
  hipMemAllocNodeParams allocation{};
  allocation.poolProps = pool_properties();
  allocation.bytesize = kWholeBlock;
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddMemAllocNode(&node, graph.get(), nullptr, 0, &allocation));
  const Node user = graph.add_kernel({node}, kernels::store_through, {1, 1}, on.result.data(),
                                     static_cast<unsigned*>(allocation.dptr), value);
  REQUIRE_HIP(hipGraphAddMemFreeNode(&node, graph.get(), &user, 1, allocation.dptr));
}

struct Contents {
  RowName name;
  const char* function;
  AddNodes add;
  unsigned builds = kCostly;  // in a window
  unsigned launches = kUsual;
};

const Contents kContents[] = {
    {"Kernel", "hipGraphAddKernelNode",
     [](const Graph& graph, GraphOperands& on, unsigned value) { on.add_store(graph, value); }},
    {"MemsetAndCopy", "hipGraphAddMemcpyNode1D",
     [](const Graph& graph, GraphOperands& on, unsigned value) {
       const Node memset = graph.add(graphs::word_memset(on.word.data(), 1, value));
       graph.add_copy(on.result.host(), on.word.data(), sizeof value, {memset});
     }},
    {"HostNode", "hipGraphAddHostNode",
     [](const Graph& graph, GraphOperands& on, unsigned value) {
       on.host_store.value = value;
       graph.add(hipHostNodeParams{HostStore::run, &on.host_store});
     }},
    {"Child", "hipGraphAddChildGraphNode",
     [](const Graph& graph, GraphOperands& on, unsigned value) {
       const Graph child;
       on.add_store(child, value);
       graph.add_child(child);
     }},
    {"EventNodes", "hipGraphAddEventRecordNode",
     [](const Graph& graph, GraphOperands& on, unsigned value) {
       Node record = nullptr;
       Node wait = nullptr;
       REQUIRE_HIP(hipGraphAddEventRecordNode(&record, graph, nullptr, 0, on.event));
       REQUIRE_HIP(hipGraphAddEventWaitNode(&wait, graph, &record, 1, on.event));
       on.add_store(graph, value, {wait});
     }},
    {"Branches", "hipGraphAddKernelNode",
     [](const Graph& graph, GraphOperands& on, unsigned value) {
       const Node root = on.add_store(graph, value);
       on.add_store(graph, value,
                    {on.add_store(graph, value, {root}), on.add_store(graph, value, {root})});
     },
     kVeryCostly, kCostly},
    {"MemoryNodes", "hipGraphAddMemAllocNode", add_memory_nodes, kVeryCostly, kVeryCostly},
};

void repeat_whole_life(const Contents& contents) {
  GraphOperands on;
  expect_no_leak(contents.builds, [&](unsigned n) {
    const Graph graph;
    contents.add(graph, on, n);
    on.expect_launch_stores(GraphExec(graph), n);
  });
}

void repeat_launch(const Contents& contents) {
  constexpr unsigned kValue = 7;
  GraphOperands on;
  const Graph graph;
  contents.add(graph, on, kValue);
  const GraphExec exec(graph);
  expect_no_leak(contents.launches, [&](unsigned) { on.expect_launch_stores(exec, kValue); });
}

CONFORMANCE_TABLE(GraphContents) {
  for (const Contents& contents : kContents) {
    const Trait row = from_row(contents.name);
    const Trait standard = from_level(Level::standard);
    add_test(
        "GraphLifetime", contents.name,
        {covers(contents.function, "hipGraphInstantiate", "hipGraphExecDestroy", "hipGraphDestroy"),
         row, standard,
         promises("Such a graph can be built, instantiated, launched and destroyed again and "
                  "again, and the process holds no more for it.",
                  hip_api("hipGraphDestroy") + hip_api("hipGraphExecDestroy"))},
        [&contents] { repeat_whole_life(contents); });
    add_test("GraphLaunchLifetime", contents.name,
             {covers("hipGraphLaunch"), row, standard,
              promises("Such a graph can be launched again and again, and the process holds no "
                       "more for it.",
                       hip_api("hipGraphLaunch"))},
             [&contents] { repeat_launch(contents); });
  }
}

void repeat_user_object(const std::function<void(hipUserObject_t)>& release) {
  // A destructor may run on another thread, and after a failed test.
  static std::atomic<unsigned> destroyed;
  destroyed = 0;
  expect_no_leak(kUsual, [&](unsigned n) {
    hipUserObject_t object{};
    REQUIRE_HIP(hipUserObjectCreate(
        &object, &destroyed, +[](void*) { ++destroyed; }, 1, hipUserObjectNoDestructorSync));
    release(object);
    if (!eventually([&] { return destroyed == n + 1; })) {
      throw Failure(fmt::format("{} of {} user objects were destroyed", destroyed.load(), n + 1));
    }
  });
}

const std::vector<Row> kGraphRows{
    {"Clone",
     {"hipGraphClone", "hipGraphDestroy"},
     [] {
       const GraphOperands on;
       const Graph graph;
       on.add_store(graph, 1, {graph.add_empty()});
       expect_no_leak(kHostOnly, [&](unsigned) {
         if (graphs::nodes_of(graph.clone()).size() != 2) throw Failure("a clone has other nodes");
       });
     }},
    {"NodesAndEdges",
     {"hipGraphAddDependencies", "hipGraphRemoveDependencies", "hipGraphDestroyNode"},
     [] {
       const GraphOperands on;
       const Graph graph;
       Node root = on.add_store(graph, 1);
       expect_no_leak(kHostOnly, [&](unsigned) {
         Node node = on.add_store(graph, 2);
         REQUIRE_HIP(hipGraphAddDependencies(graph, &root, &node, 1));
         REQUIRE_HIP(hipGraphRemoveDependencies(graph, &root, &node, 1));
         REQUIRE_HIP(hipGraphDestroyNode(node));
       });
       on.expect_launch_stores(GraphExec(graph), 1);
     }},
    {"ExecsOfOneGraph",
     {"hipGraphInstantiate", "hipGraphExecDestroy"},
     [] {
       const GraphOperands on;
       const Graph graph;
       on.add_store(graph, 1);
       expect_no_leak(kCostly, [&](unsigned) { const GraphExec never_launched(graph); });
       on.expect_launch_stores(GraphExec(graph), 1);
     }},
    {"ExecDestroyedInFlight",
     {"hipGraphLaunch", "hipGraphExecDestroy"},
     [] {
       const GraphOperands on;
       const Graph graph;
       on.add_store(graph, 1);
       expect_no_leak(kCostly, [&](unsigned) {
         REQUIRE_HIP(hipGraphLaunch(GraphExec(graph), on.stream));
         on.result.expect(1, on.stream);
       });
     }},
    {"Capture",
     {"hipStreamBeginCapture", "hipStreamEndCapture", "hipGraphDestroy"},
     [] {
       const GraphOperands on;
       Graph graph(nullptr);
       unsigned last = 0;
       expect_no_leak(kHostOnly, [&](unsigned n) {
         graph.reset();
         REQUIRE_HIP(hipStreamBeginCapture(on.stream, hipStreamCaptureModeGlobal));
         REQUIRE_HIP(hipMemsetAsync(on.word.data(), 0, sizeof n, on.stream));
         on.result.enqueue(last = n, on.stream);
         REQUIRE_HIP(hipStreamEndCapture(on.stream, graph.out()));
       });
       on.expect_launch_stores(GraphExec(graph), last);
     }},
    {"CaptureOfTwoStreams",
     {"hipStreamWaitEvent", "hipStreamEndCapture", "hipGraphDestroy"},
     [] {
       const GraphOperands on;
       const graphs::CaptureStream side;
       const Event join(hipEventDisableTiming);
       Graph graph(nullptr);
       unsigned last = 0;
       expect_no_leak(kHostOnly, [&](unsigned n) {
         graph.reset();
         REQUIRE_HIP(hipStreamBeginCapture(on.stream, hipStreamCaptureModeGlobal));
         on.result.enqueue(~n, on.stream);
         on.event.record(on.stream);
         REQUIRE_HIP(hipStreamWaitEvent(side, on.event, 0));
         on.result.enqueue(~n, side);
         join.record(side);
         REQUIRE_HIP(hipStreamWaitEvent(on.stream, join, 0));
         on.result.enqueue(last = n, on.stream);
         REQUIRE_HIP(hipStreamEndCapture(on.stream, graph.out()));
       });
       on.expect_launch_stores(GraphExec(graph), last);
     }},
    {"UserObject",
     {"hipUserObjectCreate", "hipUserObjectRelease"},
     [] {
       repeat_user_object(
           [](hipUserObject_t object) { REQUIRE_HIP(hipUserObjectRelease(object, 1)); });
     }},
    {"UserObjectOfAGraph",
     {"hipGraphRetainUserObject", "hipGraphDestroy"},
     [] {
       repeat_user_object([](hipUserObject_t object) {
         const Graph graph;
         REQUIRE_HIP(hipGraphRetainUserObject(graph.get(), object, 1, hipGraphUserObjectMove));
       });
     }},
};

CONFORMANCE_TABLE(GraphLifetimes) { add_rows("GraphLifetime", kGraphRows); }

}  // namespace
}  // namespace hipcts::lifetime
