#include "tests/graph/nodes.h"

// The HIP calls for each type of node, and the nodes to test them on. nodes.cpp has the tests.
namespace hipcts::graphs {
namespace {

#define EXPECT_FIELD(field) expect_number(#field, got.field, want.field)
#define EXPECT_POINTER(field) \
  expect_address(#field, (const void*)got.field, (const void*)want.field)

void expect_kernel_params(Node node, Operation& op) {
  auto got = poisoned<hipKernelNodeParams>();
  REQUIRE_HIP(hipGraphKernelNodeGetParams(node, &got));
  const hipKernelNodeParams& want = op.kernel_params;
  if (!EXPECT_POINTER(func)) return;
  EXPECT_FIELD(gridDim.x), EXPECT_FIELD(gridDim.y), EXPECT_FIELD(gridDim.z);
  EXPECT_FIELD(blockDim.x), EXPECT_FIELD(blockDim.y), EXPECT_FIELD(blockDim.z);
  EXPECT_FIELD(sharedMemBytes);
  expect_address("argument 0", *static_cast<void**>(got.kernelParams[0]), op.dst);
  expect_number("argument 3", *static_cast<unsigned*>(got.kernelParams[3]), op.arguments.addend);
}

void expect_host_params(Node node, Operation& op) {
  auto got = poisoned<hipHostNodeParams>();
  REQUIRE_HIP(hipGraphHostNodeGetParams(node, &got));
  const hipHostNodeParams& want = op.host_params;
  EXPECT_POINTER(fn), EXPECT_POINTER(userData);
}

void expect_memset_params(Node node, Operation& op) {
  auto got = poisoned<hipMemsetParams>();
  REQUIRE_HIP(hipGraphMemsetNodeGetParams(node, &got));
  const hipMemsetParams& want = op.memset_params;
  EXPECT_POINTER(dst), EXPECT_FIELD(value), EXPECT_FIELD(elementSize);
  EXPECT_FIELD(width), EXPECT_FIELD(height);
  if (want.height > 1) EXPECT_FIELD(pitch);
}

void expect_memcpy_params(Node node, Operation& op) {
  auto got = poisoned<hipMemcpy3DParms>();
  REQUIRE_HIP(hipGraphMemcpyNodeGetParams(node, &got));
  const hipMemcpy3DParms& want = op.memcpy_params;
  EXPECT_POINTER(dstArray), EXPECT_POINTER(dstPtr.ptr), EXPECT_FIELD(dstPtr.pitch);
  EXPECT_POINTER(srcArray), EXPECT_POINTER(srcPtr.ptr), EXPECT_FIELD(srcPtr.pitch);
  EXPECT_FIELD(dstPos.x), EXPECT_FIELD(dstPos.y), EXPECT_FIELD(dstPos.z);
  EXPECT_FIELD(srcPos.x), EXPECT_FIELD(srcPos.y), EXPECT_FIELD(srcPos.z);
  EXPECT_FIELD(extent.width), EXPECT_FIELD(extent.height), EXPECT_FIELD(extent.depth);
  EXPECT_FIELD(kind);
}

void expect_driver_memcpy_params(Node node, Operation& op) {
  auto got = poisoned<HIP_MEMCPY3D>();
  REQUIRE_HIP(hipDrvGraphMemcpyNodeGetParams(node, &got));
  const HIP_MEMCPY3D& want = op.driver_memcpy_params;
  EXPECT_FIELD(dstMemoryType), EXPECT_POINTER(dstDevice), EXPECT_POINTER(dstHost);
  EXPECT_FIELD(srcMemoryType), EXPECT_POINTER(srcDevice), EXPECT_POINTER(srcHost);
  EXPECT_FIELD(dstXInBytes), EXPECT_FIELD(dstY), EXPECT_FIELD(dstZ), EXPECT_FIELD(dstPitch);
  EXPECT_FIELD(srcXInBytes), EXPECT_FIELD(srcY), EXPECT_FIELD(srcZ), EXPECT_FIELD(srcPitch);
  EXPECT_FIELD(WidthInBytes), EXPECT_FIELD(Height), EXPECT_FIELD(Depth);
}

hipBatchMemOpNodeParams batch_params(Operation& op) {
  return {context_for_nodes(), static_cast<unsigned>(op.batch_writes.size()),
          op.batch_writes.data(), 0};
}

void expect_batch_params(Node node, Operation& op) {
  auto got = poisoned<hipBatchMemOpNodeParams>();
  REQUIRE_HIP(hipGraphBatchMemOpNodeGetParams(node, &got));
  const hipBatchMemOpNodeParams want = batch_params(op);
  EXPECT_POINTER(ctx), EXPECT_FIELD(flags);
  if (!EXPECT_FIELD(count)) return;
  const auto bytes = [&](const void* operations) {
    const auto* begin = static_cast<const std::uint8_t*>(operations);
    return reference::Bytes(begin, begin + want.count * sizeof(BatchOperation));
  };
  expect_values("paramArray", bytes(got.paramArray), bytes(want.paramArray));
}

hipGraphNodeParams generic_params(Operation& op) {
  hipGraphNodeParams parameters{};
  const hipGraphNodeType type = op.spec.type;
  parameters.type = type;
  if (type == hipGraphNodeTypeKernel) parameters.kernel = op.kernel_params;
  if (type == hipGraphNodeTypeHost) parameters.host = op.host_params;
  if (type == hipGraphNodeTypeGraph) parameters.graph.graph = op.child_graph();
  if (type == hipGraphNodeTypeMemcpy) parameters.memcpy.copyParams = op.memcpy_params;
  if (type == hipGraphNodeTypeMemset) parameters.memset = op.memset_params;
  return parameters;
}

// A child is changed in place, through the graph that its node holds.
hipError_t set_in_child(Node node, Operation& op) {
  hipGraph_t child = nullptr;
  const hipError_t result = hipGraphChildGraphNodeGetGraph(node, &child);
  if (result != hipSuccess) return result;
  return hipGraphKernelNodeSetParams(nodes_of(child).at(0), &op.kernel_params);
}

// Lets a call take the address of a temporary.
template <typename T>
T* address(T&& value) {
  return &value;
}

// The arguments after those that say where the node is may use `op`.
#define ADD(function, ...)                                                           \
  {#function, [](Node* node, hipGraph_t graph, const Node* after, std::size_t count, \
                 Operation& op) { return function(node, graph, after, count, __VA_ARGS__); }}
#define SET(function, ...) \
  {#function, [](Node node, Operation& op) { return function(node, __VA_ARGS__); }}
#define EXEC_SET(function, ...)                                   \
  {#function, [](hipGraphExec_t exec, Node node, Operation& op) { \
     return function(exec, node, __VA_ARGS__);                    \
   }}

CONFORMANCE_TABLE(KernelNodes) {
  const NodeCalls calls{.add = ADD(hipGraphAddKernelNode, &op.kernel_params),
                        .set = SET(hipGraphKernelNodeSetParams, &op.kernel_params),
                        .exec_set = EXEC_SET(hipGraphExecKernelNodeSetParams, &op.kernel_params),
                        .get = {"hipGraphKernelNodeGetParams", expect_kernel_params}};
  add_node_tests(calls, {{"Kernel", {.type = hipGraphNodeTypeKernel}}});
}

CONFORMANCE_TABLE(HostNodes) {
  using enum OperandKind;
  const NodeCalls calls{.add = ADD(hipGraphAddHostNode, &op.host_params),
                        .set = SET(hipGraphHostNodeSetParams, &op.host_params),
                        .exec_set = EXEC_SET(hipGraphExecHostNodeSetParams, &op.host_params),
                        .get = {"hipGraphHostNodeGetParams", expect_host_params}};
  add_node_tests(calls, {{"Host", {.type = hipGraphNodeTypeHost, .dst = pinned, .src = pinned}}});
}

CONFORMANCE_TABLE(ChildGraphNodes) {
  const NodeCalls calls{
      .add = ADD(hipGraphAddChildGraphNode, op.child_graph()),
      .set = {"hipGraphChildGraphNodeGetGraph", set_in_child},
      .exec_set = EXEC_SET(hipGraphExecChildGraphNodeSetParams, op.child_graph())};
  add_node_tests(calls, {{"Child", {.type = hipGraphNodeTypeGraph}}});
}

CONFORMANCE_TABLE(MemsetNodes) {
  const NodeCalls calls{.add = ADD(hipGraphAddMemsetNode, &op.memset_params),
                        .set = SET(hipGraphMemsetNodeSetParams, &op.memset_params),
                        .exec_set = EXEC_SET(hipGraphExecMemsetNodeSetParams, &op.memset_params),
                        .get = {"hipGraphMemsetNodeGetParams", expect_memset_params}};
  const std::vector<NodeRow> rows{
      {"Memset8", {.type = hipGraphNodeTypeMemset}},
      {"Memset16", {.type = hipGraphNodeTypeMemset, .element_size = 2}},
      {"Memset32", {.type = hipGraphNodeTypeMemset, .element_size = 4}},
      {"Memset8In2D", {.type = hipGraphNodeTypeMemset, .dimensions = 2}},
      {"Memset32In2D", {.type = hipGraphNodeTypeMemset, .dimensions = 2, .element_size = 4}},
  };
  add_node_tests(calls, rows);
}

CONFORMANCE_TABLE(MemcpyNodes) {
  using enum OperandKind;
  const NodeCalls calls{.add = ADD(hipGraphAddMemcpyNode, &op.memcpy_params),
                        .set = SET(hipGraphMemcpyNodeSetParams, &op.memcpy_params),
                        .exec_set = EXEC_SET(hipGraphExecMemcpyNodeSetParams, &op.memcpy_params),
                        .get = {"hipGraphMemcpyNodeGetParams", expect_memcpy_params}};
  const std::vector<NodeRow> rows{
      {"RowCopy", {.type = hipGraphNodeTypeMemcpy}},
      {"BoxCopy", {.type = hipGraphNodeTypeMemcpy, .dimensions = 3}},
      {"BoxCopyFromPinned", {.type = hipGraphNodeTypeMemcpy, .src = pinned, .dimensions = 3}},
      {"BoxCopyToPageable", {.type = hipGraphNodeTypeMemcpy, .dst = pageable, .dimensions = 3}},
      {"BoxCopyOnHost",
       {.type = hipGraphNodeTypeMemcpy, .dst = pageable, .src = pageable, .dimensions = 3}},
      {"BoxCopyToArray",
       {.type = hipGraphNodeTypeMemcpy, .dst = array, .src = pinned, .dimensions = 2}},
      {"BoxCopyFromArray", {.type = hipGraphNodeTypeMemcpy, .src = array, .dimensions = 2}},
  };
  add_node_tests(calls, rows);
}

CONFORMANCE_TABLE(Memcpy1DNodes) {
  using enum OperandKind;
  const NodeCalls calls{
      .add = ADD(hipGraphAddMemcpyNode1D, op.dst, op.src, op.bytes, op.memcpy_kind),
      .set = SET(hipGraphMemcpyNodeSetParams1D, op.dst, op.src, op.bytes, op.memcpy_kind),
      .exec_set =
          EXEC_SET(hipGraphExecMemcpyNodeSetParams1D, op.dst, op.src, op.bytes, op.memcpy_kind)};
  const std::vector<NodeRow> rows{
      {"LinearCopy", {.type = hipGraphNodeTypeMemcpy}},
      {"LinearCopyToPinned", {.type = hipGraphNodeTypeMemcpy, .dst = pinned}},
      {"LinearCopyFromPageable", {.type = hipGraphNodeTypeMemcpy, .src = pageable}},
      {"LinearCopyOnHost", {.type = hipGraphNodeTypeMemcpy, .dst = pageable, .src = pageable}},
      {"LinearCopyOfDefaultKind",
       {.type = hipGraphNodeTypeMemcpy, .dst = pageable, .uses_memcpy_default = true}},
  };
  add_node_tests(calls, rows);
}

CONFORMANCE_TABLE(MemcpyToSymbolNodes) {
  using enum OperandKind;
  const NodeCalls calls{.add = ADD(hipGraphAddMemcpyNodeToSymbol, op.symbol, op.src, op.bytes,
                                   op.symbol_offset, op.memcpy_kind),
                        .set = SET(hipGraphMemcpyNodeSetParamsToSymbol, op.symbol, op.src, op.bytes,
                                   op.symbol_offset, op.memcpy_kind),
                        .exec_set = EXEC_SET(hipGraphExecMemcpyNodeSetParamsToSymbol, op.symbol,
                                             op.src, op.bytes, op.symbol_offset, op.memcpy_kind)};
  const std::vector<NodeRow> rows{
      {"ToSymbolFromDevice", {.type = hipGraphNodeTypeMemcpy, .dst = symbol}},
      {"ToSymbolFromHost", {.type = hipGraphNodeTypeMemcpy, .dst = symbol, .src = pageable}},
  };
  add_node_tests(calls, rows);
}

CONFORMANCE_TABLE(MemcpyFromSymbolNodes) {
  using enum OperandKind;
  const NodeCalls calls{
      .add = ADD(hipGraphAddMemcpyNodeFromSymbol, op.dst, op.symbol, op.bytes, op.symbol_offset,
                 op.memcpy_kind),
      .set = SET(hipGraphMemcpyNodeSetParamsFromSymbol, op.dst, op.symbol, op.bytes,
                 op.symbol_offset, op.memcpy_kind),
      .exec_set = EXEC_SET(hipGraphExecMemcpyNodeSetParamsFromSymbol, op.dst, op.symbol, op.bytes,
                           op.symbol_offset, op.memcpy_kind)};
  const std::vector<NodeRow> rows{
      {"FromSymbolToDevice", {.type = hipGraphNodeTypeMemcpy, .src = symbol}},
      {"FromSymbolToHost", {.type = hipGraphNodeTypeMemcpy, .dst = pageable, .src = symbol}},
  };
  add_node_tests(calls, rows);
}

CONFORMANCE_TABLE(DriverMemcpyNodes) {
  using enum OperandKind;
  const NodeCalls calls{
      .add = ADD(hipDrvGraphAddMemcpyNode, &op.driver_memcpy_params, context_for_nodes()),
      .set = SET(hipDrvGraphMemcpyNodeSetParams, &op.driver_memcpy_params),
      .exec_set = EXEC_SET(hipDrvGraphExecMemcpyNodeSetParams, &op.driver_memcpy_params,
                           context_for_nodes()),
      .get = {"hipDrvGraphMemcpyNodeGetParams", expect_driver_memcpy_params}};
  const std::vector<NodeRow> rows{
      {"DriverRowCopy", {.type = hipGraphNodeTypeMemcpy}},
      {"DriverBoxCopyFromPinned", {.type = hipGraphNodeTypeMemcpy, .src = pinned, .dimensions = 3}},
  };
  add_node_tests(calls, rows);
}

CONFORMANCE_TABLE(DriverMemsetNodes) {
  const NodeCalls calls{
      .add = ADD(hipDrvGraphAddMemsetNode, address(driver_memset_params(op.memset_params)),
                 context_for_nodes()),
      .exec_set = EXEC_SET(hipDrvGraphExecMemsetNodeSetParams,
                           address(driver_memset_params(op.memset_params)), context_for_nodes()),
      .get = {"hipGraphMemsetNodeGetParams", expect_memset_params}};
  const std::vector<NodeRow> rows{
      {"DriverMemset16", {.type = hipGraphNodeTypeMemset, .element_size = 2}},
      {"DriverMemset8In2D", {.type = hipGraphNodeTypeMemset, .dimensions = 2}},
  };
  add_node_tests(calls, rows);
}

CONFORMANCE_TABLE(BatchMemOpNodes) {
  const NodeCalls calls{
      .add = ADD(hipGraphAddBatchMemOpNode, address(batch_params(op))),
      .set = SET(hipGraphBatchMemOpNodeSetParams, address(batch_params(op))),
      .exec_set = EXEC_SET(hipGraphExecBatchMemOpNodeSetParams, address(batch_params(op))),
      .get = {"hipGraphBatchMemOpNodeGetParams", expect_batch_params}};
  add_node_tests(calls, {{"Batch", {.type = kBatchNode, .element_size = 4}}});
}

CONFORMANCE_TABLE(GenericNodes) {
  using enum OperandKind;
  const NodeCalls calls{
      .add = ADD(hipGraphAddNode, address(generic_params(op))),
      .set = SET(hipGraphNodeSetParams, address(generic_params(op))),
      .exec_set = EXEC_SET(hipGraphExecNodeSetParams, address(generic_params(op)))};
  const std::vector<NodeRow> rows{
      {"GenericKernel", {.type = hipGraphNodeTypeKernel}},
      {"GenericHost", {.type = hipGraphNodeTypeHost, .dst = pinned, .src = pinned}},
      {"GenericChild", {.type = hipGraphNodeTypeGraph}},
      {"GenericCopy", {.type = hipGraphNodeTypeMemcpy}},
      {"GenericMemset", {.type = hipGraphNodeTypeMemset}},
  };
  add_node_tests(calls, rows);
}

}  // namespace
}  // namespace hipcts::graphs
