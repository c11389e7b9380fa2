#pragma once

#include "tests/graph/graphs.h"

// Graphs as plain data, and the check that a launch keeps to their edges.
namespace hipcts::graphs {

enum class NodeKind {
  kernel,
  host,
  copy,
  memset,
  empty,
  event_record,
  child,           // of one kernel
  branched_child,  // of two kernels side by side
  empty_child,
  disabled_kernel,
  disabled_copy,
  disabled_memset,
};

// "DisabledKernel", for test names and messages.
const char* name_of(NodeKind kind);

// At most 14 nodes. Every edge leads to a later node.
struct GraphSpec {
  std::vector<NodeKind> kinds;
  Edges edges;
};

enum class BuildMethod {
  nodes_with_edges,
  edges_afterwards,  // nodes from last to first, so that none can run in the order of adding
  edited,            // from a graph with every possible edge, and a further node
  cloned,
  captured,  // kernels only
  padded,    // beside 16 lone empty nodes: a runtime may schedule large graphs in another way
};

// Launches the graph between two kernels, once for each kernel in or before it, which is held back
// meanwhile. Nothing that depends on it may overtake it. With `random`, holds just two of them.
bool expect_order(const GraphSpec& spec, BuildMethod method, Random* random = nullptr);

}  // namespace hipcts::graphs
