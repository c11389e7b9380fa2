#pragma once

#include <functional>
#include <source_location>
#include <string_view>
#include <utility>
#include <vector>

#include "common/harness.h"
#include "tests/graph/platform.h"

// Handles for graphs, and checks of their shape.
namespace hipcts::graphs {

using Node = hipGraphNode_t;
using Nodes = std::vector<Node>;

// Says that instantiation takes a snapshot of a graph, which may be launched any number of times.
inline const Citation kCudaGraphs = cuda_guide("CUDA Graphs");
inline const Citation kStreamCapture = hip_manual("HIP graphs, Capture graphs from a stream") +
                                       cuda_guide("Creating a Graph Using Stream Capture");
inline const Citation kUserObjects = cuda_guide("CUDA User Objects");

// Where the errors of `function` are written.
Citation errors_of(std::string_view function);

hipError_t destroy_graph(hipGraph_t graph);
hipError_t destroy_graph_exec(hipGraphExec_t exec);
hipError_t destroy_stream_without_query(hipStream_t stream);

hipKernelNodeParams kernel_parameters(const void* kernel, const Launch& shape, void** arguments);
hipMemsetParams word_memset(unsigned* words, std::size_t count, unsigned value);

class Graph : public Owned<hipGraph_t, destroy_graph> {
 public:
  // Holds no graph yet, for a call's output.
  explicit Graph(std::nullptr_t) {}
  Graph();

  Node add_empty(const Nodes& after = {}) const;
  Node add(const hipKernelNodeParams& kernel, const Nodes& after = {}) const;
  Node add(const hipMemsetParams& parameters, const Nodes& after = {}) const;
  Node add(const hipHostNodeParams& host, const Nodes& after = {}) const;
  Node add_copy(void* to, const void* from, std::size_t bytes, const Nodes& after = {}) const;
  Node add_child(hipGraph_t child, const Nodes& after = {}) const;

  template <typename... Parameters>
  Node add_kernel(const Nodes& after, void (*kernel)(Parameters...), const Launch& shape,
                  std::type_identity_t<Parameters>... arguments) const {
    void* pointers[] = {&arguments...};
    return add(kernel_parameters(address_of(kernel), shape, pointers), after);
  }

  Graph clone() const;
  Node clone_of(Node original) const;
};

// An executable graph.
class GraphExec : public Owned<hipGraphExec_t, destroy_graph_exec> {
 public:
  GraphExec() = default;
  explicit GraphExec(hipGraph_t graph);

  // Launches in a stream of its own, and waits.
  void run() const;
  void update(hipGraph_t graph) const;
};

// A stream that may be in any state of capture when it is destroyed.
class CaptureStream : public Owned<hipStream_t, destroy_stream_without_query> {
 public:
  explicit CaptureStream(unsigned flags = hipStreamDefault);
};

// Ends the capture at the latest when destroyed. Declare buffers before it: freeing is forbidden
// during a capture.
class Capture {
 public:
  explicit Capture(hipStreamCaptureMode mode = hipStreamCaptureModeGlobal,
                   unsigned stream_flags = hipStreamDefault);
  ~Capture();

  hipStream_t stream() const { return stream_; }
  Graph end();
  [[nodiscard]] hipError_t try_end(hipGraph_t* graph);

 private:
  CaptureStream stream_;
  bool ended_ = false;
};

hipStreamCaptureStatus capture_status(hipStream_t stream);
// The nodes on which the stream's next captured work will depend.
Nodes capture_dependencies(hipStream_t stream);

// Makes `calls` on another thread, and releases the hold once they return or seem to wait for it.
void call_then_release(const HeldStream& held, std::function<void()> calls);

void expect_type(Node node, hipGraphNodeType want,
                 std::source_location where = std::source_location::current());

Nodes nodes_of(hipGraph_t graph);

// From one index into a list of nodes to another.
using Edges = std::vector<std::pair<int, int>>;

// Every query of the graph's shape gives just these nodes and edges. Null stands for a node that
// has been destroyed.
bool expect_topology(hipGraph_t graph, const Nodes& nodes, const Edges& edges,
                     std::source_location where = std::source_location::current());

}  // namespace hipcts::graphs
