#pragma once

#include "tests/graph/operation.h"

namespace hipcts::graphs {

// A HIP function, and how to call it for an operation. Null where there is no such function.
template <typename Signature>
struct NodeCall {
  const char* name = nullptr;
  Signature* call = nullptr;
};

struct NodeCalls {
  NodeCall<hipError_t(Node*, hipGraph_t, const Node*, std::size_t, Operation&)> add{};
  NodeCall<hipError_t(Node, Operation&)> set{};
  NodeCall<hipError_t(hipGraphExec_t, Node, Operation&)> exec_set{};
  NodeCall<void(Node, Operation&)> get{};  // compares what it gets with the operation
};

struct NodeRow {
  RowName name;
  OperationSpec spec;
};

// Adds the suite Graph<name>Node for each row. Only the first row gets the tests whose outcome
// depends on the calls alone.
void add_node_tests(const NodeCalls& calls, const std::vector<NodeRow>& rows);

}  // namespace hipcts::graphs
