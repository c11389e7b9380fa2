#include "common/check/trail.h"
#include "tests/graph/graphs.h"

namespace hipcts::graphs {
namespace {

// The calls for record nodes, or those for wait nodes.
struct EventCalls {
  const char* kind;
  hipGraphNodeType type;
  hipError_t (*add)(Node*, hipGraph_t, const Node*, std::size_t, hipEvent_t);
  hipError_t (*get)(Node, hipEvent_t*);
  hipError_t (*set)(Node, hipEvent_t);
  hipError_t (*exec_set)(hipGraphExec_t, Node, hipEvent_t);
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

struct Way {
  const char* name;
  const char* function;  // {} stands for Record or Wait
  GraphExec (*instantiate)(const EventNodeGraph&);
};

constexpr Way kWays[] = {
    {"ItWasAddedWith", "hipGraphAddEvent{}Node",
     [](const EventNodeGraph& subject) {
       subject.add(subject.wanted, subject.graph);
       return GraphExec(subject.graph);
     }},
    {"FromItsSetter", "hipGraphEvent{}NodeSetEvent",
     [](const EventNodeGraph& subject) {
       const Node node = subject.add(subject.replaced, subject.graph);
       REQUIRE_HIP(subject.calls.set(node, subject.wanted));
       subject.expect_event(node, subject.wanted);
       return GraphExec(subject.graph);
     }},
    {"FromItsExecSetter", "hipGraphExecEvent{}NodeSetEvent",
     [](const EventNodeGraph& subject) {
       const Node node = subject.add(subject.replaced, subject.graph);
       GraphExec instance(subject.graph);
       REQUIRE_HIP(subject.calls.exec_set(instance, node, subject.wanted));
       subject.expect_event(node, subject.replaced);
       return instance;
     }},
    {"FromAnUpdate", "hipGraphExecUpdate",
     [](const EventNodeGraph& subject) {
       subject.add(subject.replaced, subject.graph);
       GraphExec instance(subject.graph);
       const Graph newer;
       subject.add(subject.wanted, newer);
       instance.update(newer);
       return instance;
     }},
    {"FromTheGenericAdder", "hipGraphAddNode",
     [](const EventNodeGraph& subject) {
       hipGraphNodeParams parameters = subject.generic_parameters();
       Node node = nullptr;
       REQUIRE_HIP(hipGraphAddNode(&node, subject.graph.get(), nullptr, 0, &parameters));
       return GraphExec(subject.graph);
     }},
    {"FromTheGenericSetter", "hipGraphNodeSetParams",
     [](const EventNodeGraph& subject) {
       hipGraphNodeParams parameters = subject.generic_parameters();
       REQUIRE_HIP(
           hipGraphNodeSetParams(subject.add(subject.replaced, subject.graph), &parameters));
       return GraphExec(subject.graph);
     }},
};

void expect_records(const EventNodeGraph& subject, const GraphExec& instance) {
  const Trail trail;
  const auto waiting = separate_stream();
  const HeldStream held;
  trail.enqueue(held, 1);
  REQUIRE_HIP(hipGraphLaunch(instance, held));
  EXPECT_HIP_ERROR(hipEventQuery(subject.wanted), hipErrorNotReady);
  EXPECT_HIP_SUCCESS(hipEventQuery(subject.replaced));
  REQUIRE_HIP(hipStreamWaitEvent(waiting, subject.wanted, 0));
  trail.enqueue(waiting, 2);
  trail.expect_around_release(held, {}, {1, 2});
}

void expect_waits_for_event(const EventNodeGraph& subject, const GraphExec& instance) {
  const Trail trail;
  const auto waiting = separate_stream();
  const HeldStream held;
  trail.enqueue(held, 1);
  subject.wanted.record(held);
  REQUIRE_HIP(hipGraphLaunch(instance, waiting));
  trail.enqueue(waiting, 2);
  trail.expect_around_release(held, {}, {1, 2});
}

void expect_refusals(const EventCalls& calls) {
  const EventNodeGraph subject(calls);
  const Node node = subject.add(subject.wanted, subject.graph);
  const Node empty = subject.graph.add_empty({node});
  const GraphExec instance(subject.graph);
  Node added = nullptr;
  hipEvent_t event = nullptr;
  constexpr hipError_t kInvalid = hipErrorInvalidValue;
  EXPECT_HIP_ERROR(calls.add(&added, nullptr, nullptr, 0, subject.wanted), kInvalid);
  EXPECT_HIP_ERROR(calls.add(&added, subject.graph, nullptr, 1, subject.wanted), kInvalid);
  EXPECT_HIP_ERROR(calls.add(&added, subject.graph, nullptr, 0, nullptr), kInvalid);
  EXPECT_HIP_ERROR(calls.get(nullptr, &event), kInvalid);
  EXPECT_HIP_ERROR(calls.get(empty, &event), kInvalid);
  EXPECT_HIP_ERROR(calls.get(node, nullptr), kInvalid);
  EXPECT_HIP_ERROR(calls.set(empty, subject.replaced), kInvalid);
  EXPECT_HIP_ERROR(calls.set(node, nullptr), kInvalid);
  EXPECT_HIP_ERROR(calls.exec_set(nullptr, node, subject.replaced), kInvalid);
  EXPECT_HIP_ERROR(calls.exec_set(instance, empty, subject.replaced), kInvalid);
  EXPECT_HIP_ERROR(calls.exec_set(instance, node, nullptr), kInvalid);
  subject.expect_event(node, subject.wanted);
}

void add_tests_of(const EventCalls& calls, const std::string& verb,
                  void (*check)(const EventNodeGraph&, const GraphExec&)) {
  const auto named = [&](const char* pattern) {
    return fmt::format(fmt::runtime(pattern), calls.kind);
  };
  const std::string suite = named("GraphEvent{}Node");
  for (const Way& way : kWays) {
    add_test(suite, verb + "TheEvent" + way.name, {covers(named(way.function))}, [=] {
      const EventNodeGraph subject(calls);
      check(subject, way.instantiate(subject));
    });
  }
  const std::string getter = named("hipGraphEvent{}NodeGetEvent");
  add_test(suite, "GetterGivesItsEvent", {covers(getter)}, [=] {
    const EventNodeGraph subject(calls);
    subject.expect_event(subject.add(subject.wanted, subject.graph), subject.wanted);
  });
  add_test(suite, "CallsRefuseBadArguments",
           {covers(getter, named(kWays[0].function), named(kWays[1].function),
                   named(kWays[2].function))},
           [=] { expect_refusals(calls); });
}

CONFORMANCE_TABLE(GraphEventNodes) {
  add_tests_of({"Record", hipGraphNodeTypeEventRecord, hipGraphAddEventRecordNode,
                hipGraphEventRecordNodeGetEvent, hipGraphEventRecordNodeSetEvent,
                hipGraphExecEventRecordNodeSetEvent},
               "Records", expect_records);
  add_tests_of(
      {"Wait", hipGraphNodeTypeWaitEvent, hipGraphAddEventWaitNode, hipGraphEventWaitNodeGetEvent,
       hipGraphEventWaitNodeSetEvent, hipGraphExecEventWaitNodeSetEvent},
      "WaitsFor", expect_waits_for_event);
}

CONFORMANCE_TEST(GraphEventRecordNode, RecordsANewTimeAtEachLaunch,
                 covers("hipGraphAddEventRecordNode")) {
  const Event before;
  const Event recorded;
  const Graph graph;
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddEventRecordNode(&node, graph, nullptr, 0, recorded));
  const GraphExec instance(graph);
  const Stream stream;
  for (int i = 0; i < 2; ++i) {
    before.record(stream);
    {
      const HeldStream held(stream);
      REQUIRE_HIP(hipGraphLaunch(instance, stream));
      held.linger();
    }
    stream.synchronize();
    EXPECT_GT(recorded.milliseconds_since(before), 0) << "launch " << i;
  }
}

}  // namespace
}  // namespace hipcts::graphs
