#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/check/usable.h"
#include "tests/graph/graphs.h"

// How a capture turns the order of streams into edges, and what it reports meanwhile.
namespace hipcts::graphs {
namespace {

const Citation kCaptureEvents = hip_manual("HIP error codes, hipErrorStreamCaptureUnjoined") +
                                cuda_guide("Cross-stream Dependencies and Events");

// A capture that began in `origin`, and two streams that may join it.
struct CapturedStreams {
  // Captures a kernel, which becomes the next of `nodes`.
  void add_kernel(hipStream_t stream) {
    trail.enqueue(stream, nodes.size());
    const Nodes last = capture_dependencies(stream);
    if (last.size() != 1) throw Failure(fmt::format("{} nodes end the stream", last.size()));
    nodes.push_back(last[0]);
  }

  void wait(hipStream_t waiting, hipStream_t awaited) {
    const Event& event = events.emplace_back();
    event.record(awaited);
    REQUIRE_HIP(hipStreamWaitEvent(waiting, event, 0));
  }

  void update_dependencies(const Nodes& chosen, unsigned flags) const {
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

CONFORMANCE_TEST(GraphCapture, OfNothingIsAnEmptyGraph, covers_capture(),
                 promises("A capture without work ends with a graph that has no nodes.",
                          kStreamCapture)) {
  CapturedStreams().expect_edges({});
}

CONFORMANCE_TEST(
    GraphCapture, OfOneStreamIsAChain, covers_capture(),
    promises(
        "Each kernel captured in a stream depends on the one before, and they run in that order.",
        kStreamCapture)) {
  CapturedStreams streams;
  for (int i = 0; i < 3; ++i) streams.add_kernel(streams.origin);
  GraphExec(streams.expect_edges({{0, 1}, {1, 2}})).run();
  streams.trail.expect("after the launch", {0, 1, 2});
}

Graph capture_diamond(CapturedStreams& streams) {
  streams.add_kernel(streams.origin);
  streams.wait(streams.side, streams.origin);
  streams.add_kernel(streams.origin);
  streams.add_kernel(streams.side);
  streams.wait(streams.origin, streams.side);
  streams.add_kernel(streams.origin);
  return streams.expect_edges({{0, 1}, {0, 2}, {1, 3}, {2, 3}});
}

CONFORMANCE_TEST(
    GraphCapture, ForksAndJoinsThroughEvents, covers_capture(),
    promises("A wait for a captured event becomes an edge between the nodes of two streams.",
             kCaptureEvents)) {
  CapturedStreams streams;
  capture_diamond(streams);
}

CONFORMANCE_TEST(
    GraphCapture, LetsGoOfEveryStreamAtItsEnd, covers_capture(),
    promises(
        "After hipStreamEndCapture, the origin stream and those that joined it run work again.",
        kCaptureEvents)) {
  CapturedStreams streams;
  capture_diamond(streams);
  for (const hipStream_t stream : {streams.origin, streams.side.get()}) {
    if (expect_number("the status", capture_status(stream), hipStreamCaptureStatusNone)) {
      expect_stream_works(stream);
    }
  }
}

CONFORMANCE_TEST(
    GraphCapture, MayEndRightAfterAJoin, covers_capture(),
    promises("A wait joins a stream back to the origin stream even if no work follows it.",
             kCaptureEvents)) {
  CapturedStreams streams;
  streams.wait(streams.side, streams.origin);
  streams.add_kernel(streams.origin);
  streams.add_kernel(streams.side);
  streams.wait(streams.origin, streams.side);
  streams.expect_edges({});
}

CONFORMANCE_TEST(
    GraphCapture, LetsSideStreamsWaitForEachOther, covers_capture(), from_level(Level::standard),
    promises(
        "Two streams of a capture may each wait for the other, and the graph keeps their order.",
        kCaptureEvents)) {
  CapturedStreams streams;
  streams.wait(streams.side, streams.origin);
  streams.add_kernel(streams.side);
  streams.wait(streams.other_side, streams.side);
  streams.add_kernel(streams.other_side);
  streams.wait(streams.side, streams.other_side);
  streams.wait(streams.origin, streams.side);
  const GraphExec exec(streams.capture.end());
  exec.run();
  streams.trail.expect("after the launch", {0, 1});
}

CONFORMANCE_TEST(
    GraphCapture, LetsThreeSideStreamsWaitInARing, covers_capture(), from_level(Level::standard),
    promises(
        "Three streams of a capture may each wait for the next, and the graph keeps their order.",
        kCaptureEvents)) {
  const CaptureStream third_side;
  CapturedStreams streams;
  streams.wait(streams.side, streams.origin);
  streams.add_kernel(streams.side);
  streams.wait(streams.other_side, streams.side);
  streams.add_kernel(streams.other_side);
  streams.wait(third_side, streams.other_side);
  streams.add_kernel(third_side);
  streams.wait(streams.side, third_side);
  streams.wait(streams.origin, streams.side);
  GraphExec(streams.capture.end()).run();
  streams.trail.expect("after the launch", {0, 1, 2});
}

CONFORMANCE_TEST(GraphCapture, UsesAnEventsLatestRecord, covers_capture(),
                 promises("A captured wait depends on the node before the event's latest "
                          "hipEventRecord, and no other.",
                          kCaptureEvents + cuda_api("cudaEventRecord"))) {
  CapturedStreams streams;
  const Event& event = streams.events.emplace_back();
  for (int i = 0; i < 2; ++i) {
    streams.add_kernel(streams.origin);
    event.record(streams.origin);
  }
  streams.add_kernel(streams.origin);
  REQUIRE_HIP(hipStreamWaitEvent(streams.side, event, 0));
  streams.add_kernel(streams.side);
  streams.wait(streams.origin, streams.side);
  streams.add_kernel(streams.origin);
  streams.expect_edges({{0, 1}, {1, 2}, {1, 3}, {2, 4}, {3, 4}});
}

CONFORMANCE_TEST(
    GraphCapture, ContinuesFromTheNodesThatItIsGiven, covers("hipStreamUpdateCaptureDependencies"),
    promises("hipStreamUpdateCaptureDependencies replaces or adds to the next node's dependencies.",
             hip_api("hipStreamUpdateCaptureDependencies"))) {
  CapturedStreams streams;
  const Nodes& nodes = streams.nodes;
  streams.add_kernel(streams.origin);
  streams.add_kernel(streams.origin);
  streams.update_dependencies({nodes[0]}, hipStreamSetCaptureDependencies);
  streams.add_kernel(streams.origin);
  streams.update_dependencies({nodes[1]}, hipStreamAddCaptureDependencies);
  streams.add_kernel(streams.origin);
  streams.expect_edges({{0, 1}, {0, 2}, {1, 3}, {2, 3}});
}

CONFORMANCE_TEST(
    GraphCapture, TakesNodesAddedToItsGraph,
    covers("hipStreamGetCaptureInfo_v2", "hipStreamUpdateCaptureDependencies"),
    promises("A node may be added to the graph being captured, and captured work may depend on it.",
             cuda_api("cudaStreamGetCaptureInfo"))) {
  CapturedStreams streams;
  streams.add_kernel(streams.origin);
  hipStreamCaptureStatus status{};
  hipGraph_t graph = nullptr;
  REQUIRE_HIP(hipStreamGetCaptureInfo_v2(streams.origin, &status, nullptr, &graph));
  Node added = nullptr;
  REQUIRE_HIP(hipGraphAddEmptyNode(&added, graph, streams.nodes.data(), 1));
  streams.nodes.push_back(added);
  streams.update_dependencies({added}, hipStreamSetCaptureDependencies);
  streams.add_kernel(streams.origin);
  streams.expect_edges({{0, 1}, {1, 2}});
}

CONFORMANCE_TEST(
    GraphCapture, ExtendsAnExistingGraph, covers("hipStreamBeginCaptureToGraph"),
    promises("hipStreamBeginCaptureToGraph captures into the given graph, after the given nodes.",
             hip_api("hipStreamBeginCaptureToGraph"))) {
  const Trail trail;
  const Graph graph;
  Nodes nodes{graph.add_empty(), graph.add_empty()};
  const CaptureStream stream;
  REQUIRE_HIP(hipStreamBeginCaptureToGraph(stream.get(), graph.get(), &nodes[1], nullptr, 1,
                                           hipStreamCaptureModeRelaxed));
  trail.enqueue(stream, 1);
  nodes.push_back(capture_dependencies(stream).at(0));
  hipGraph_t captured = nullptr;
  REQUIRE_HIP(hipStreamEndCapture(stream, &captured));
  expect_address("the captured graph", captured, graph);
  expect_topology(graph, nodes, {{1, 2}});
  GraphExec(graph).run();
  trail.expect("after the launch", {1});
}

CONFORMANCE_TEST(
    GraphCapture, LeavesEarlierWorkToRun, covers_capture(),
    promises(
        "Work enqueued before and after a capture runs in order, and the captured work does not.",
        kStreamCapture)) {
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

// The calls that begin, query and end a capture, in their plain or their _spt form.
struct CaptureCalls {
  std::vector<std::string> names;
  hipError_t (*begin)(hipStream_t);
  hipError_t (*is_capturing)(hipStream_t, hipStreamCaptureStatus*);
  hipError_t (*info)(hipStream_t, hipStreamCaptureStatus*, unsigned long long*);
  hipError_t (*full_info)(hipStream_t, hipStreamCaptureStatus*, unsigned long long*, hipGraph_t*,
                          const Node**, std::size_t*);
  hipError_t (*end)(hipStream_t, hipGraph_t*);
};

const CaptureCalls kPlainForm{
    .names = {"hipStreamBeginCapture", "hipStreamIsCapturing", "hipStreamGetCaptureInfo",
              "hipStreamGetCaptureInfo_v2", "hipStreamEndCapture"},
    .begin =
        [](hipStream_t stream) {
          return hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal);
        },
    .is_capturing = [](auto... arguments) { return hipStreamIsCapturing(arguments...); },
    .info = [](auto... arguments) { return hipStreamGetCaptureInfo(arguments...); },
    .full_info = [](auto... arguments) { return hipStreamGetCaptureInfo_v2(arguments...); },
    .end = [](auto... arguments) { return hipStreamEndCapture(arguments...); }};

const CaptureCalls kSptForm{
    .names = {"hipStreamBeginCapture_spt", "hipStreamIsCapturing_spt",
              "hipStreamGetCaptureInfo_spt", "hipStreamGetCaptureInfo_v2_spt",
              "hipStreamEndCapture_spt"},
    .begin =
        [](hipStream_t stream) {
          return hipStreamBeginCapture_spt(stream, hipStreamCaptureModeGlobal);
        },
    .is_capturing = [](auto... arguments) { return hipStreamIsCapturing_spt(arguments...); },
    .info = [](auto... arguments) { return hipStreamGetCaptureInfo_spt(arguments...); },
    .full_info = [](auto... arguments) { return hipStreamGetCaptureInfo_v2_spt(arguments...); },
    .end = [](auto... arguments) { return hipStreamEndCapture_spt(arguments...); }};

void expect_status(const CaptureCalls& form, hipStream_t stream, hipStreamCaptureStatus want) {
  std::array<hipStreamCaptureStatus, 3> got{};
  got.fill(poisoned<hipStreamCaptureStatus>());
  REQUIRE_HIP(form.is_capturing(stream, &got[0]));
  REQUIRE_HIP(form.info(stream, &got[1], nullptr));
  REQUIRE_HIP(form.full_info(stream, &got[2], nullptr, nullptr, nullptr, nullptr));
  for (const auto status : got) expect_number("the status", status, want);
}

// `argument` is how the calls are to name `stream`.
void expect_queries_follow(const CaptureCalls& form, hipStream_t stream, hipStream_t argument) {
  const Trail trail;
  expect_status(form, argument, hipStreamCaptureStatusNone);
  REQUIRE_HIP(form.begin(argument));
  // A capture that a failure leaves open would reach into later tests.
  const auto abandon = [argument](const CaptureCalls* open) {
    std::ignore = open->end(argument, unread_output<hipGraph_t>());
    retire_process();
  };
  std::unique_ptr<const CaptureCalls, decltype(abandon)> capturing(&form, abandon);
  trail.enqueue(stream, 1);
  expect_status(form, argument, hipStreamCaptureStatusActive);

  hipStreamCaptureStatus status{};
  unsigned long long ids[] = {~0ULL, ~1ULL};
  hipGraph_t growing = nullptr;
  const Node* last = nullptr;
  std::size_t length = 0;
  REQUIRE_HIP(form.info(argument, &status, &ids[0]));
  REQUIRE_HIP(form.full_info(argument, &status, &ids[1], &growing, &last, &length));
  expect_number("the second query's id", ids[1], ids[0]);
  const Nodes nodes(last, last + length);

  Graph graph(nullptr);
  REQUIRE_HIP(capturing.release()->end(argument, graph.out()));
  expect_address("the graph during the capture", growing, graph);
  expect_topology(graph, nodes, {});
  expect_status(form, argument, hipStreamCaptureStatusNone);
  GraphExec(graph).run();
  trail.expect("after the launch", {1});
}

void expect_refusals(const CaptureCalls& form) {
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

// `per_thread` is how these calls name the per-thread stream.
void add_query_tests(const char* suite, const CaptureCalls& form, hipStream_t per_thread) {
  const Trait covered = covers_all(form.names);
  const std::string& begin = form.names.front();
  const Citation queries = hip_api("hipStreamGetCaptureInfo_v2");
  add_test(
      suite, "FollowACreatedStream",
      {covered,
       promises(
           fmt::format("After {}, the queries give the capture's status, id, graph and last node.",
                       begin),
           queries)},
      [=] {
        const CaptureStream stream;
        expect_queries_follow(form, stream, stream);
      });
  add_test(
      suite, "FollowThePerThreadStream",
      {covered,
       promises(
           fmt::format("{} captures the per-thread stream, and the queries describe that capture.",
                       begin),
           queries + cuda_api("cudaStreamBeginCapture"))},
      [=] { expect_queries_follow(form, hipStreamPerThread, per_thread); });
  add_test(
      suite, "RefuseBadArguments",
      {covered,
       promises(fmt::format("A null status, an end without a capture and a second {} are refused.",
                            begin),
                errors_of(begin))},
      [=] { expect_refusals(form); });
}

CONFORMANCE_TABLE(CaptureQueries) {
  add_query_tests("GraphCaptureQueries", kPlainForm, hipStreamPerThread);
  add_query_tests("GraphCaptureQueriesSpt", kSptForm, nullptr);
}

CONFORMANCE_TEST(
    GraphCaptureQueries, FindNoCaptureInTheNullStream,
    covers("hipStreamIsCapturing", "hipStreamGetCaptureInfo", "hipStreamGetCaptureInfo_v2"),
    promises(
        "While nothing captures, each query gives hipStreamCaptureStatusNone for the null stream.",
        cuda_api("cudaStreamIsCapturing"))) {
  expect_status(kPlainForm, nullptr, hipStreamCaptureStatusNone);
}

unsigned long long capture_id(hipStream_t stream) {
  hipStreamCaptureStatus status{};
  unsigned long long id = 0;
  REQUIRE_HIP(hipStreamGetCaptureInfo(stream, &status, &id));
  return id;
}

CONFORMANCE_TEST(
    GraphCaptureQueries, GiveOneIdToEachCapture, covers("hipStreamGetCaptureInfo"),
    promises("The streams of one capture report one id, and another capture reports another.",
             hip_api("hipStreamGetCaptureInfo"))) {
  CapturedStreams streams;
  const Capture other;
  streams.wait(streams.side, streams.origin);
  expect_number("a joined stream's id", capture_id(streams.side), capture_id(streams.origin));
  EXPECT_NE(capture_id(other.stream()), capture_id(streams.origin));
  streams.wait(streams.origin, streams.side);
}

}  // namespace
}  // namespace hipcts::graphs
