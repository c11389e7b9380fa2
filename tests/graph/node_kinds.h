#pragma once

#include "tests/graph/job.h"

namespace hipcts::graphs {

// The arguments with which every hipGraphAdd*Node call starts.
struct Placement {
  Node* node;
  hipGraph_t graph;
  const Node* after;
  std::size_t count;
};

// A HIP function, and how to call it for a job. Both are null where there is no such function.
template <typename Signature>
struct NodeCall {
  const char* name = nullptr;
  Signature* call = nullptr;
};

struct NodeCalls {
  NodeCall<hipError_t(Placement, Job&)> add;
  NodeCall<hipError_t(Node, Job&)> set;
  NodeCall<hipError_t(hipGraphExec_t, Node, Job&)> exec_set;
  NodeCall<void(Node, Job&)> get{};  // compares what it gets with the job
};

struct NodeKind {
  const char* name;
  const NodeCalls* calls;
  Work work;
};

// Every way to make a node that works on memory. Kinds that share their calls are adjacent.
std::vector<NodeKind> node_kinds();

}  // namespace hipcts::graphs
