#include "common/check/trail.h"
#include "tests/graph/graphs.h"

namespace hipcts::graphs {
namespace {

// The calls for record nodes, or those for wait nodes.
struct EventCalls {
  hipGraphNodeType type;
  hipError_t (*add)(Node*, hipGraph_t, const Node*, std::size_t, hipEvent_t);
  hipError_t (*get)(Node, hipEvent_t*);
  hipError_t (*set)(Node, hipEvent_t);
  hipError_t (*exec_set)(hipGraphExec_t, Node, hipEvent_t);
  const char* add_name;
  const char* get_name;
  const char* set_name;
  const char* exec_set_name;
};

// A graph of an empty node and an event node, which the test is to make use `wanted`.
struct EventNodeGraph {
  explicit EventNodeGraph(const EventCalls& calls) : calls(calls) {}

  Node add(hipEvent_t event, const Graph& to) const {
    const Node root = to.add_empty();
    Node node = nullptr;
    REQUIRE_HIP(calls.add(&node, to, &root, 1, event));
    expect_topology(to, {root, node}, {{0, 1}});
    return node;
  }

  void expect_event(Node node, hipEvent_t want) const {
    expect_type(node, calls.type);
    auto event = poisoned<hipEvent_t>();
    REQUIRE_HIP(calls.get(node, &event));
    expect_address("the node's event", event, want);
  }

  hipGraphNodeParams generic_parameters() const {
    hipGraphNodeParams parameters{};
    parameters.type = calls.type;
    parameters.eventWait.event = parameters.eventRecord.event = wanted;
    return parameters;
  }

  const EventCalls& calls;
  const Event wanted;
  const Event replaced;
  const Graph graph;
};

// Each of these gives an executable graph whose event node should use `wanted`.
GraphExec event_from_add(const EventNodeGraph& fixture) {
  fixture.add(fixture.wanted, fixture.graph);
  return GraphExec(fixture.graph);
}

GraphExec event_from_setter(const EventNodeGraph& fixture) {
  const Node node = fixture.add(fixture.replaced, fixture.graph);
  REQUIRE_HIP(fixture.calls.set(node, fixture.wanted));
  fixture.expect_event(node, fixture.wanted);
  return GraphExec(fixture.graph);
}

GraphExec event_from_exec_setter(const EventNodeGraph& fixture) {
  const Node node = fixture.add(fixture.replaced, fixture.graph);
  GraphExec exec(fixture.graph);
  REQUIRE_HIP(fixture.calls.exec_set(exec, node, fixture.wanted));
  fixture.expect_event(node, fixture.replaced);
  return exec;
}

GraphExec event_from_update(const EventNodeGraph& fixture) {
  fixture.add(fixture.replaced, fixture.graph);
  GraphExec exec(fixture.graph);
  const Graph newer;
  fixture.add(fixture.wanted, newer);
  exec.update(newer);
  return exec;
}

GraphExec event_from_generic_add(const EventNodeGraph& fixture) {
  hipGraphNodeParams parameters = fixture.generic_parameters();
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddNode(&node, fixture.graph.get(), nullptr, 0, &parameters));
  return GraphExec(fixture.graph);
}

GraphExec event_from_generic_setter(const EventNodeGraph& fixture) {
  hipGraphNodeParams parameters = fixture.generic_parameters();
  REQUIRE_HIP(hipGraphNodeSetParams(fixture.add(fixture.replaced, fixture.graph), &parameters));
  return GraphExec(fixture.graph);
}

void expect_records(const EventNodeGraph& fixture, const GraphExec& exec) {
  const Trail trail;
  const auto waiting = separate_stream();
  const HeldStream held;
  trail.enqueue(held, 1);
  REQUIRE_HIP(hipGraphLaunch(exec, held));
  EXPECT_HIP_ERROR(hipEventQuery(fixture.wanted), hipErrorNotReady);
  EXPECT_HIP_SUCCESS(hipEventQuery(fixture.replaced));
  REQUIRE_HIP(hipStreamWaitEvent(waiting, fixture.wanted, 0));
  trail.enqueue(waiting, 2);
  trail.expect_around_release(held, {}, {1, 2});
}

void expect_waits_for_event(const EventNodeGraph& fixture, const GraphExec& exec) {
  const Trail trail;
  const auto waiting = separate_stream();
  const HeldStream held;
  trail.enqueue(held, 1);
  fixture.wanted.record(held);
  REQUIRE_HIP(hipGraphLaunch(exec, waiting));
  trail.enqueue(waiting, 2);
  trail.expect_around_release(held, {}, {1, 2});
}

void expect_refusals(const EventCalls& calls) {
  const EventNodeGraph fixture(calls);
  const Node node = fixture.add(fixture.wanted, fixture.graph);
  const Node empty = fixture.graph.add_empty({node});
  const GraphExec exec(fixture.graph);
  Node added = nullptr;
  hipEvent_t event = nullptr;
  constexpr hipError_t kInvalid = hipErrorInvalidValue;
  EXPECT_HIP_ERROR(calls.add(&added, nullptr, nullptr, 0, fixture.wanted), kInvalid);
  EXPECT_HIP_ERROR(calls.add(&added, fixture.graph, nullptr, 1, fixture.wanted), kInvalid);
  EXPECT_HIP_ERROR(calls.add(&added, fixture.graph, nullptr, 0, nullptr), kInvalid);
  EXPECT_HIP_ERROR(calls.get(nullptr, &event), kInvalid);
  EXPECT_HIP_ERROR(calls.get(empty, &event), kInvalid);
  EXPECT_HIP_ERROR(calls.get(node, nullptr), kInvalid);
  EXPECT_HIP_ERROR(calls.set(empty, fixture.replaced), kInvalid);
  EXPECT_HIP_ERROR(calls.set(node, nullptr), kInvalid);
  EXPECT_HIP_ERROR(calls.exec_set(nullptr, node, fixture.replaced), kInvalid);
  EXPECT_HIP_ERROR(calls.exec_set(exec, empty, fixture.replaced), kInvalid);
  EXPECT_HIP_ERROR(calls.exec_set(exec, node, nullptr), kInvalid);
  fixture.expect_event(node, fixture.wanted);
}

void add_event_node_tests(const char* suite, const EventCalls& calls) {
  const bool records = calls.type == hipGraphNodeTypeEventRecord;
  const Citation behaviour =
      cuda_api(records ? "cudaGraphAddEventRecordNode" : "cudaGraphAddEventWaitNode");
  const auto add = [&](const RowName& name, const char* function,
                       GraphExec (*instantiate)(const EventNodeGraph&)) {
    const std::string promise =
        fmt::format("A launch {} the event that its node got from {}.",
                    records ? "records, in stream order," : "waits for", function);
    add_test(suite, (records ? "RecordsTheEvent" : "WaitsForTheEvent") + name,
             {covers(function), promises(promise, hip_api(function) + behaviour), from_row(name)},
             [=] {
               const EventNodeGraph fixture(calls);
               (records ? expect_records : expect_waits_for_event)(fixture, instantiate(fixture));
             });
  };
  add("ItWasAddedWith", calls.add_name, event_from_add);
  add("FromItsSetter", calls.set_name, event_from_setter);
  add("FromItsExecSetter", calls.exec_set_name, event_from_exec_setter);
  add("FromAnUpdate", "hipGraphExecUpdate", event_from_update);
  add("FromTheGenericAdder", "hipGraphAddNode", event_from_generic_add);
  add("FromTheGenericSetter", "hipGraphNodeSetParams", event_from_generic_setter);

  add_test(
      suite, "GetterGivesItsEvent",
      {covers(calls.get_name),
       promises(fmt::format("{} gives the event that the node was added with.", calls.get_name),
                hip_api(calls.get_name))},
      [=] {
        const EventNodeGraph fixture(calls);
        fixture.expect_event(fixture.add(fixture.wanted, fixture.graph), fixture.wanted);
      });
  add_test(suite, "CallsRefuseBadArguments",
           {covers(calls.get_name, calls.add_name, calls.set_name, calls.exec_set_name),
            promises("Null arguments and other types of node return hipErrorInvalidValue, and the "
                     "event stays.",
                     errors_of(calls.add_name))},
           [=] { expect_refusals(calls); });
}

CONFORMANCE_TABLE(GraphEventNodes) {
  add_event_node_tests("GraphEventRecordNode",
                       {.type = hipGraphNodeTypeEventRecord,
                        .add = hipGraphAddEventRecordNode,
                        .get = hipGraphEventRecordNodeGetEvent,
                        .set = hipGraphEventRecordNodeSetEvent,
                        .exec_set = hipGraphExecEventRecordNodeSetEvent,
                        .add_name = "hipGraphAddEventRecordNode",
                        .get_name = "hipGraphEventRecordNodeGetEvent",
                        .set_name = "hipGraphEventRecordNodeSetEvent",
                        .exec_set_name = "hipGraphExecEventRecordNodeSetEvent"});
  add_event_node_tests("GraphEventWaitNode",
                       {.type = hipGraphNodeTypeWaitEvent,
                        .add = hipGraphAddEventWaitNode,
                        .get = hipGraphEventWaitNodeGetEvent,
                        .set = hipGraphEventWaitNodeSetEvent,
                        .exec_set = hipGraphExecEventWaitNodeSetEvent,
                        .add_name = "hipGraphAddEventWaitNode",
                        .get_name = "hipGraphEventWaitNodeGetEvent",
                        .set_name = "hipGraphEventWaitNodeSetEvent",
                        .exec_set_name = "hipGraphExecEventWaitNodeSetEvent"});
}

CONFORMANCE_TEST(GraphEventRecordNode, RecordsANewTimeAtEachLaunch,
                 covers("hipGraphAddEventRecordNode"),
                 promises("Every launch records the node's event anew, later than an event "
                          "recorded before the launch.",
                          cuda_api("cudaGraphAddEventRecordNode"))) {
  const Event before;
  const Event recorded;
  const Graph graph;
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddEventRecordNode(&node, graph, nullptr, 0, recorded));
  const GraphExec exec(graph);
  const Stream stream;
  for (int i = 0; i < 2; ++i) {
    before.record(stream);
    {
      const HeldStream held(stream);
      REQUIRE_HIP(hipGraphLaunch(exec, stream));
      held.linger();
    }
    stream.synchronize();
    EXPECT_GT(recorded.milliseconds_since(before), 0) << "launch " << i;
  }
}

}  // namespace
}  // namespace hipcts::graphs
