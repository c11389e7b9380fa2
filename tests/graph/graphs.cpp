#include "tests/graph/graphs.h"

namespace hipcts::graphs {
namespace {

template <typename Handle>
Nodes list(hipError_t (*query)(Handle, Node*, std::size_t*), Handle handle) {
  auto count = poisoned<std::size_t>();
  REQUIRE_HIP(query(handle, nullptr, &count));
  if (count > 1000) throw Failure(fmt::format("a query counts {} nodes", count));
  Nodes nodes(count);
  if (count != 0) REQUIRE_HIP(query(handle, nodes.data(), &count));
  return nodes;
}

// Lists of nodes as text, in an order that does not depend on the runtime's.
class Names {
 public:
  explicit Names(const Nodes& nodes) : nodes_(nodes) {}

  std::string of(const Nodes& from, const Nodes& to = {}) const {
    std::vector<std::string> names;
    names.reserve(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) {
      names.push_back(name(from[i]) + (to.empty() ? "" : "->" + name(to[i])));
    }
    std::sort(names.begin(), names.end());
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
    return text;
  }

 private:
  std::string name(Node node) const {
    const auto found = std::find(nodes_.begin(), nodes_.end(), node);
    return found == nodes_.end() ? "?" : std::to_string(found - nodes_.begin());
  }

  const Nodes& nodes_;
};

std::string edges_of(hipGraph_t graph, const Names& names) {
  std::size_t count = 0;
  REQUIRE_HIP(hipGraphGetEdges(graph, nullptr, nullptr, &count));
  Nodes from(count);
  Nodes to(count);
  if (count != 0) REQUIRE_HIP(hipGraphGetEdges(graph, from.data(), to.data(), &count));
  return names.of(from, to);
}

// The runtime has one thread for handlers and callbacks. The first callback may come up in the
// middle of its round through those that are due; the second comes after that round.
void let_due_handlers_run() {
  const auto stream = separate_stream();
  for (int round = 0; round < 2; ++round) {
    EXPECT_HIP_SUCCESS(
        hipStreamAddCallback(stream, [](hipStream_t, hipError_t, void*) {}, nullptr, 0));
    EXPECT_HIP_SUCCESS(hipStreamSynchronize(stream));
  }
}

}  // namespace

Citation errors_of(std::string_view function) {
  return hip_api(function.substr(0, function.find("_spt"))) +
         document("for an error that it leaves out, CUDA's counterpart");
}

hipError_t destroy_graph(hipGraph_t graph) { return hipGraphDestroy(graph); }

hipError_t destroy_graph_exec(hipGraphExec_t exec) {
  // That defect has a test of its own, and must not damage the heap in all the others.
  if (graph_exec_destroy_races_with_handlers()) let_due_handlers_run();
  return hipGraphExecDestroy(exec);
}

hipError_t destroy_stream_without_query(hipStream_t stream) { return hipStreamDestroy(stream); }

hipKernelNodeParams kernel_parameters(const void* kernel, const Launch& shape, void** arguments) {
  hipKernelNodeParams parameters{};
  parameters.func = const_cast<void*>(kernel);
  parameters.gridDim = shape.grid;
  parameters.blockDim = shape.block;
  parameters.sharedMemBytes = shape.shared_bytes;
  parameters.kernelParams = arguments;
  return parameters;
}

hipMemsetParams word_memset(unsigned* words, std::size_t count, unsigned value) {
  hipMemsetParams parameters{};
  parameters.dst = words;
  parameters.elementSize = sizeof value;
  parameters.width = count;
  parameters.height = 1;
  parameters.value = value;
  return parameters;
}

Graph::Graph() { REQUIRE_HIP(hipGraphCreate(out(), 0)); }

Node Graph::add_empty(const Nodes& after) const {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddEmptyNode(&node, get(), after.data(), after.size()));
  return node;
}

Node Graph::add(const hipKernelNodeParams& kernel, const Nodes& after) const {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddKernelNode(&node, get(), after.data(), after.size(), &kernel));
  return node;
}

Node Graph::add(const hipMemsetParams& parameters, const Nodes& after) const {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddMemsetNode(&node, get(), after.data(), after.size(), &parameters));
  return node;
}

Node Graph::add(const hipHostNodeParams& host, const Nodes& after) const {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddHostNode(&node, get(), after.data(), after.size(), &host));
  return node;
}

Node Graph::add_copy(void* to, const void* from, std::size_t bytes, const Nodes& after) const {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddMemcpyNode1D(&node, get(), after.data(), after.size(), to, from, bytes,
                                      hipMemcpyDefault));
  return node;
}

Node Graph::add_child(hipGraph_t child, const Nodes& after) const {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphAddChildGraphNode(&node, get(), after.data(), after.size(), child));
  return node;
}

Graph Graph::clone() const {
  Graph clone(nullptr);
  REQUIRE_HIP(hipGraphClone(clone.out(), get()));
  return clone;
}

Node Graph::clone_of(Node original) const {
  Node node = nullptr;
  REQUIRE_HIP(hipGraphNodeFindInClone(&node, original, get()));
  return node;
}

GraphExec::GraphExec(hipGraph_t graph) {
  hipGraphExec_t exec = nullptr;
  REQUIRE_HIP(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  *out() = exec;
}

void GraphExec::run() const {
  const auto stream = separate_stream();
  REQUIRE_HIP(hipGraphLaunch(get(), stream));
  REQUIRE_HIP(hipStreamSynchronize(stream));
}

void GraphExec::update(hipGraph_t graph) const {
  Node error_node = nullptr;
  hipGraphExecUpdateResult result = hipGraphExecUpdateError;
  REQUIRE_HIP(hipGraphExecUpdate(get(), graph, &error_node, &result));
  expect_number("the update's result", result, hipGraphExecUpdateSuccess);
}

CaptureStream::CaptureStream(unsigned flags) {
  REQUIRE_HIP(hipStreamCreateWithFlags(out(), flags));
}

Capture::Capture(hipStreamCaptureMode mode, unsigned stream_flags) : stream_(stream_flags) {
  REQUIRE_HIP(hipStreamBeginCapture(stream_, mode));
}

Capture::~Capture() {
  if (ended_) return;
  hipGraph_t graph = nullptr;
  if (try_end(&graph) == hipSuccess) expect_success(hipGraphDestroy(graph), "hipGraphDestroy");
  // The test has broken this capture, or given up on it: the error is no news.
  static_cast<void>(hipGetLastError());
}

Graph Capture::end() {
  hipGraph_t captured = nullptr;
  require_success(try_end(&captured), "hipStreamEndCapture");
  Graph graph(nullptr);
  *graph.out() = captured;
  return graph;
}

hipError_t Capture::try_end(hipGraph_t* graph) {
  ended_ = true;
  return hipStreamEndCapture(stream_, graph);
}

hipStreamCaptureStatus capture_status(hipStream_t stream) {
  auto status = poisoned<hipStreamCaptureStatus>();
  REQUIRE_HIP(hipStreamIsCapturing(stream, &status));
  return status;
}

Nodes capture_dependencies(hipStream_t stream) {
  hipStreamCaptureStatus status{};
  const Node* nodes = nullptr;
  std::size_t count = 0;
  REQUIRE_HIP(hipStreamGetCaptureInfo_v2(stream, &status, nullptr, nullptr, &nodes, &count));
  return {nodes, nodes + count};
}

void call_then_release(const HeldStream& held, std::function<void()> calls) {
  BackgroundCall background(std::move(calls));
  eventually([&] { return background.finished(); }, std::chrono::seconds(1));
  held.release();
  background.join();
}

void expect_type(Node node, hipGraphNodeType want, std::source_location where) {
  auto type = poisoned<hipGraphNodeType>();
  REQUIRE_HIP(hipGraphNodeGetType(node, &type));
  expect_number("the node's type", general_node_type(type), want, where);
}

Nodes nodes_of(hipGraph_t graph) { return list(hipGraphGetNodes, graph); }

bool expect_topology(hipGraph_t graph, const Nodes& nodes, const Edges& edges,
                     std::source_location where) {
  const Names names(nodes);
  const auto same = [&](const std::string& query, const std::string& got, const std::string& want) {
    count_values_checked(1);
    if (got != want) fail(fmt::format("{}: got [{}], want [{}]", query, got, want), where);
    return got == want;
  };
  Nodes from;
  Nodes to;
  std::vector<Nodes> parents(nodes.size());
  std::vector<Nodes> children(nodes.size());
  for (const auto& [parent, child] : edges) {
    from.push_back(nodes[parent]);
    to.push_back(nodes[child]);
    parents[child].push_back(nodes[parent]);
    children[parent].push_back(nodes[child]);
  }
  Nodes alive;
  Nodes roots;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i] == nullptr) continue;
    alive.push_back(nodes[i]);
    if (parents[i].empty()) roots.push_back(nodes[i]);
    if (!same("hipGraphNodeGetDependencies of node " + std::to_string(i),
              names.of(list(hipGraphNodeGetDependencies, nodes[i])), names.of(parents[i])) ||
        !same("hipGraphNodeGetDependentNodes of node " + std::to_string(i),
              names.of(list(hipGraphNodeGetDependentNodes, nodes[i])), names.of(children[i]))) {
      return false;
    }
  }
  return same("hipGraphGetEdges", edges_of(graph, names), names.of(from, to)) &&
         same("hipGraphGetRootNodes", names.of(list(hipGraphGetRootNodes, graph)),
              names.of(roots)) &&
         same("hipGraphGetNodes", names.of(nodes_of(graph)), names.of(alive));
}

}  // namespace hipcts::graphs
