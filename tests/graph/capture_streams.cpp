#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/check/usable.h"
#include "tests/graph/graphs.h"

// How a capture turns the order of streams into edges, and what it reports meanwhile.
namespace hipcts::graphs {
namespace {

struct Recording {
  // Captures a kernel, which becomes the next of `nodes`.
  void step(hipStream_t stream) {
    trail.enqueue(stream, nodes.size());
    const Nodes tail = capture_tail(stream);
    if (tail.size() != 1) throw Failure(fmt::format("{} nodes end the stream", tail.size()));
    nodes.push_back(tail[0]);
  }

  void wait(hipStream_t waiting, hipStream_t awaited) {
    const Event& event = events.emplace_back();
    event.record(awaited);
    REQUIRE_HIP(hipStreamWaitEvent(waiting, event, 0));
  }

  void change_tail(const Nodes& chosen, unsigned flags) const {
    REQUIRE_HIP(
        hipStreamUpdateCaptureDependencies(origin, Nodes(chosen).data(), chosen.size(), flags));
  }

  Graph expect_edges(const Edges& edges) {
    Graph graph = capture.end();
    expect_topology(graph, nodes, edges);
    return graph;
  }

  const Trail trail;
  std::vector<Event> events;
  const CaptureStream side;
  const CaptureStream other_side;
  Capture capture;
  const hipStream_t origin = capture.stream();
  Nodes nodes;
};

Trait covers_capture() { return covers("hipStreamBeginCapture", "hipStreamEndCapture"); }

CONFORMANCE_TEST(GraphCapture, OfNothingIsAnEmptyGraph, covers_capture()) {
  Recording().expect_edges({});
}

CONFORMANCE_TEST(GraphCapture, OfOneStreamIsAChain, covers_capture()) {
  Recording recording;
  for (int i = 0; i < 3; ++i) recording.step(recording.origin);
  GraphExec(recording.expect_edges({{0, 1}, {1, 2}})).run();
  recording.trail.expect("after the launch", {0, 1, 2});
}

Graph capture_diamond(Recording& recording) {
  recording.step(recording.origin);
  recording.wait(recording.side, recording.origin);
  recording.step(recording.origin);
  recording.step(recording.side);
  recording.wait(recording.origin, recording.side);
  recording.step(recording.origin);
  return recording.expect_edges({{0, 1}, {0, 2}, {1, 3}, {2, 3}});
}

CONFORMANCE_TEST(GraphCapture, ForksAndJoinsThroughEvents, covers_capture()) {
  Recording recording;
  capture_diamond(recording);
}

CONFORMANCE_TEST(GraphCapture, LetsGoOfEveryStreamAtItsEnd, covers_capture()) {
  Recording recording;
  capture_diamond(recording);
  for (const hipStream_t stream : {recording.origin, recording.side.get()}) {
    if (expect_number("the status", capture_status(stream), hipStreamCaptureStatusNone)) {
      expect_stream_works(stream);
    }
  }
}

CONFORMANCE_TEST(GraphCapture, MayEndRightAfterAJoin, covers_capture()) {
  Recording recording;
  recording.wait(recording.side, recording.origin);
  recording.step(recording.origin);
  recording.step(recording.side);
  recording.wait(recording.origin, recording.side);
  recording.expect_edges({});
}

CONFORMANCE_TEST(GraphCapture, LetsSideStreamsWaitForEachOther, covers_capture(),
                 from_level(Level::standard)) {
  Recording recording;
  recording.wait(recording.side, recording.origin);
  recording.step(recording.side);
  recording.wait(recording.other_side, recording.side);
  recording.step(recording.other_side);
  recording.wait(recording.side, recording.other_side);
  recording.wait(recording.origin, recording.side);
  const GraphExec instance(recording.capture.end());
  instance.run();
  recording.trail.expect("after the launch", {0, 1});
}

CONFORMANCE_TEST(GraphCapture, LetsThreeSideStreamsWaitInARing, covers_capture(),
                 from_level(Level::standard)) {
  const CaptureStream third_side;
  Recording recording;
  recording.wait(recording.side, recording.origin);
  recording.step(recording.side);
  recording.wait(recording.other_side, recording.side);
  recording.step(recording.other_side);
  recording.wait(third_side, recording.other_side);
  recording.step(third_side);
  recording.wait(recording.side, third_side);
  recording.wait(recording.origin, recording.side);
  GraphExec(recording.capture.end()).run();
  recording.trail.expect("after the launch", {0, 1, 2});
}

CONFORMANCE_TEST(GraphCapture, UsesAnEventsLatestRecord, covers_capture()) {
  Recording recording;
  const Event& event = recording.events.emplace_back();
  for (int i = 0; i < 2; ++i) {
    recording.step(recording.origin);
    event.record(recording.origin);
  }
  recording.step(recording.origin);
  REQUIRE_HIP(hipStreamWaitEvent(recording.side, event, 0));
  recording.step(recording.side);
  recording.wait(recording.origin, recording.side);
  recording.step(recording.origin);
  recording.expect_edges({{0, 1}, {1, 2}, {1, 3}, {2, 4}, {3, 4}});
}

CONFORMANCE_TEST(GraphCapture, ContinuesFromTheNodesThatItIsGiven,
                 covers("hipStreamUpdateCaptureDependencies")) {
  Recording recording;
  const Nodes& nodes = recording.nodes;
  recording.step(recording.origin);
  recording.step(recording.origin);
  recording.change_tail({nodes[0]}, hipStreamSetCaptureDependencies);
  recording.step(recording.origin);
  recording.change_tail({nodes[1]}, hipStreamAddCaptureDependencies);
  recording.step(recording.origin);
  recording.expect_edges({{0, 1}, {0, 2}, {1, 3}, {2, 3}});
}

CONFORMANCE_TEST(GraphCapture, TakesNodesAddedToItsGraph,
                 covers("hipStreamGetCaptureInfo_v2", "hipStreamUpdateCaptureDependencies")) {
  Recording recording;
  recording.step(recording.origin);
  hipStreamCaptureStatus status{};
  hipGraph_t graph = nullptr;
  REQUIRE_HIP(hipStreamGetCaptureInfo_v2(recording.origin, &status, nullptr, &graph));
  Node added = nullptr;
  REQUIRE_HIP(hipGraphAddEmptyNode(&added, graph, recording.nodes.data(), 1));
  recording.nodes.push_back(added);
  recording.change_tail({added}, hipStreamSetCaptureDependencies);
  recording.step(recording.origin);
  recording.expect_edges({{0, 1}, {1, 2}});
}

CONFORMANCE_TEST(GraphCapture, ExtendsAnExistingGraph, covers("hipStreamBeginCaptureToGraph")) {
  const Trail trail;
  const Graph graph;
  Nodes nodes{graph.add_empty(), graph.add_empty()};
  const CaptureStream stream;
  REQUIRE_HIP(hipStreamBeginCaptureToGraph(stream.get(), graph.get(), &nodes[1], nullptr, 1,
                                           hipStreamCaptureModeRelaxed));
  trail.enqueue(stream, 1);
  nodes.push_back(capture_tail(stream).at(0));
  hipGraph_t captured = nullptr;
  REQUIRE_HIP(hipStreamEndCapture(stream, &captured));
  expect_address("the captured graph", captured, graph);
  expect_topology(graph, nodes, {{1, 2}});
  GraphExec(graph).run();
  trail.expect("after the launch", {1});
}

CONFORMANCE_TEST(GraphCapture, LeavesEarlierWorkToRun, covers_capture()) {
  const Trail trail;
  const HeldStream held;
  trail.enqueue(held, 1);
  Graph graph(nullptr);
  REQUIRE_HIP(hipStreamBeginCapture(held, hipStreamCaptureModeGlobal));
  trail.enqueue(held, 2);
  REQUIRE_HIP(hipStreamEndCapture(held, graph.out()));
  trail.enqueue(held, 3);
  trail.expect_around_release(held, {}, {1, 3});
}

// One form of the calls that begin, query and end a capture.
struct Form {
  const char* suffix;
  hipError_t (*begin)(hipStream_t);
  hipError_t (*is_capturing)(hipStream_t, hipStreamCaptureStatus*);
  hipError_t (*info)(hipStream_t, hipStreamCaptureStatus*, unsigned long long*);
  hipError_t (*full_info)(hipStream_t, hipStreamCaptureStatus*, unsigned long long*, hipGraph_t*,
                          const Node**, std::size_t*);
  hipError_t (*end)(hipStream_t, hipGraph_t*);
};

#define FORM(suffix)                                                                        \
  Form {                                                                                    \
    #suffix,                                                                                \
        [](hipStream_t stream) {                                                            \
          return hipStreamBeginCapture##suffix(stream, hipStreamCaptureModeGlobal);         \
        },                                                                                  \
        [](auto... arguments) { return hipStreamIsCapturing##suffix(arguments...); },       \
        [](auto... arguments) { return hipStreamGetCaptureInfo##suffix(arguments...); },    \
        [](auto... arguments) { return hipStreamGetCaptureInfo_v2##suffix(arguments...); }, \
        [](auto... arguments) { return hipStreamEndCapture##suffix(arguments...); }         \
  }

void expect_status(const Form& form, hipStream_t stream, hipStreamCaptureStatus want) {
  std::array<hipStreamCaptureStatus, 3> got{};
  got.fill(poisoned<hipStreamCaptureStatus>());
  REQUIRE_HIP(form.is_capturing(stream, &got[0]));
  REQUIRE_HIP(form.info(stream, &got[1], nullptr));
  REQUIRE_HIP(form.full_info(stream, &got[2], nullptr, nullptr, nullptr, nullptr));
  for (const auto status : got) expect_number("the status", status, want);
}

// `argument` is how the calls are to name `stream`.
void expect_queries_follow(const Form& form, hipStream_t stream, hipStream_t argument) {
  const Trail trail;
  expect_status(form, argument, hipStreamCaptureStatusNone);
  REQUIRE_HIP(form.begin(argument));
  // A capture that a failure leaves open would reach into later tests.
  const auto abandon = [argument](const Form* open) {
    std::ignore = open->end(argument, unread_output<hipGraph_t>());
    retire_process();
  };
  std::unique_ptr<const Form, decltype(abandon)> capturing(&form, abandon);
  trail.enqueue(stream, 1);
  expect_status(form, argument, hipStreamCaptureStatusActive);

  hipStreamCaptureStatus status{};
  unsigned long long ids[] = {~0ULL, ~1ULL};
  hipGraph_t growing = nullptr;
  const Node* tail = nullptr;
  std::size_t length = 0;
  REQUIRE_HIP(form.info(argument, &status, &ids[0]));
  REQUIRE_HIP(form.full_info(argument, &status, &ids[1], &growing, &tail, &length));
  expect_number("the second query's id", ids[1], ids[0]);
  const Nodes nodes(tail, tail + length);

  Graph graph(nullptr);
  REQUIRE_HIP(capturing.release()->end(argument, graph.out()));
  expect_address("the graph during the capture", growing, graph);
  expect_topology(graph, nodes, {});
  expect_status(form, argument, hipStreamCaptureStatusNone);
  GraphExec(graph).run();
  trail.expect("after the launch", {1});
}

Trait covers_form(const Form& form) {
  std::vector<std::string> names{"hipStreamBeginCapture", "hipStreamIsCapturing",
                                 "hipStreamGetCaptureInfo", "hipStreamGetCaptureInfo_v2",
                                 "hipStreamEndCapture"};
  for (std::string& name : names) name += form.suffix;
  return covers_all(names);
}

void expect_refusals(const Form& form) {
  const CaptureStream stream;
  hipGraph_t graph = nullptr;
  EXPECT_HIP_ERROR(form.is_capturing(stream, nullptr), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(form.info(stream, nullptr, nullptr), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(form.full_info(stream, nullptr, nullptr, nullptr, nullptr, nullptr),
                   hipErrorInvalidValue);
  // hipErrorStreamCaptureUnmatched: "The capture was not initiated in this stream."
  EXPECT_HIP_ERROR(form.end(stream, &graph), hipErrorIllegalState, hipErrorStreamCaptureUnmatched);
  REQUIRE_HIP(form.begin(stream));
  EXPECT_HIP_ERROR(form.begin(stream), hipErrorIllegalState);
  EXPECT_HIP_SUCCESS(form.end(stream, Graph(nullptr).out()));
}

CONFORMANCE_TABLE(CaptureQueries) {
  for (const Form& form : {FORM(), FORM(_spt)}) {
    const bool spt = *form.suffix != '\0';
    const char* suite = spt ? "GraphCaptureQueriesSpt" : "GraphCaptureQueries";
    add_test(suite, "FollowACreatedStream", {covers_form(form)}, [=] {
      const CaptureStream stream;
      expect_queries_follow(form, stream, stream);
    });
    add_test(suite, "FollowThePerThreadStream", {covers_form(form)}, [=] {
      expect_queries_follow(form, hipStreamPerThread, spt ? nullptr : hipStreamPerThread);
    });
    add_test(suite, "RefuseBadArguments", {covers_form(form)}, [=] { expect_refusals(form); });
  }
}

CONFORMANCE_TEST(GraphCaptureQueries, FindNoCaptureInTheNullStream,
                 covers("hipStreamIsCapturing", "hipStreamGetCaptureInfo",
                        "hipStreamGetCaptureInfo_v2")) {
  expect_status(FORM(), nullptr, hipStreamCaptureStatusNone);
}

unsigned long long capture_id(hipStream_t stream) {
  hipStreamCaptureStatus status{};
  unsigned long long id = 0;
  REQUIRE_HIP(hipStreamGetCaptureInfo(stream, &status, &id));
  return id;
}

CONFORMANCE_TEST(GraphCaptureQueries, GiveOneIdToEachCapture, covers("hipStreamGetCaptureInfo")) {
  Recording recording;
  const Capture other;
  recording.wait(recording.side, recording.origin);
  expect_number("a joined stream's id", capture_id(recording.side), capture_id(recording.origin));
  EXPECT_NE(capture_id(other.stream()), capture_id(recording.origin));
  recording.wait(recording.origin, recording.side);
}

}  // namespace
}  // namespace hipcts::graphs
