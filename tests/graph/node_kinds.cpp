#include "tests/graph/node_kinds.h"

namespace hipcts::graphs {
namespace {

using Kind = Work::Kind;

#define EXPECT_FIELD(field) expect_number(#field, got.field, want.field)
#define EXPECT_POINTER(field) \
  expect_address(#field, (const void*)got.field, (const void*)want.field)

void check_kernel(Node node, Job& job) {
  auto got = poisoned<hipKernelNodeParams>();
  REQUIRE_HIP(hipGraphKernelNodeGetParams(node, &got));
  const hipKernelNodeParams& want = job.kernel;
  if (!EXPECT_POINTER(func)) return;
  EXPECT_FIELD(gridDim.x), EXPECT_FIELD(gridDim.y), EXPECT_FIELD(gridDim.z);
  EXPECT_FIELD(blockDim.x), EXPECT_FIELD(blockDim.y), EXPECT_FIELD(blockDim.z);
  EXPECT_FIELD(sharedMemBytes);
  expect_address("argument 0", *static_cast<void**>(got.kernelParams[0]), job.to);
  expect_number("argument 3", *static_cast<unsigned*>(got.kernelParams[3]), job.arguments.addend);
}

void check_host(Node node, Job& job) {
  auto got = poisoned<hipHostNodeParams>();
  REQUIRE_HIP(hipGraphHostNodeGetParams(node, &got));
  const hipHostNodeParams& want = job.host;
  EXPECT_POINTER(fn), EXPECT_POINTER(userData);
}

void check_fill(Node node, Job& job) {
  auto got = poisoned<hipMemsetParams>();
  REQUIRE_HIP(hipGraphMemsetNodeGetParams(node, &got));
  const hipMemsetParams& want = job.fill;
  EXPECT_POINTER(dst), EXPECT_FIELD(value), EXPECT_FIELD(elementSize);
  EXPECT_FIELD(width), EXPECT_FIELD(height);
  if (want.height > 1) EXPECT_FIELD(pitch);
}

void check_copy(Node node, Job& job) {
  auto got = poisoned<hipMemcpy3DParms>();
  REQUIRE_HIP(hipGraphMemcpyNodeGetParams(node, &got));
  const hipMemcpy3DParms& want = job.copy;
  EXPECT_POINTER(dstArray), EXPECT_POINTER(dstPtr.ptr), EXPECT_FIELD(dstPtr.pitch);
  EXPECT_POINTER(srcArray), EXPECT_POINTER(srcPtr.ptr), EXPECT_FIELD(srcPtr.pitch);
  EXPECT_FIELD(dstPos.x), EXPECT_FIELD(dstPos.y), EXPECT_FIELD(dstPos.z);
  EXPECT_FIELD(srcPos.x), EXPECT_FIELD(srcPos.y), EXPECT_FIELD(srcPos.z);
  EXPECT_FIELD(extent.width), EXPECT_FIELD(extent.height), EXPECT_FIELD(extent.depth);
  EXPECT_FIELD(kind);
}

void check_driver_copy(Node node, Job& job) {
  auto got = poisoned<HIP_MEMCPY3D>();
  REQUIRE_HIP(hipDrvGraphMemcpyNodeGetParams(node, &got));
  const HIP_MEMCPY3D& want = job.driver_copy;
  EXPECT_FIELD(dstMemoryType), EXPECT_POINTER(dstDevice), EXPECT_POINTER(dstHost);
  EXPECT_FIELD(srcMemoryType), EXPECT_POINTER(srcDevice), EXPECT_POINTER(srcHost);
  EXPECT_FIELD(dstXInBytes), EXPECT_FIELD(dstY), EXPECT_FIELD(dstZ), EXPECT_FIELD(dstPitch);
  EXPECT_FIELD(srcXInBytes), EXPECT_FIELD(srcY), EXPECT_FIELD(srcZ), EXPECT_FIELD(srcPitch);
  EXPECT_FIELD(WidthInBytes), EXPECT_FIELD(Height), EXPECT_FIELD(Depth);
}

hipBatchMemOpNodeParams batch(Job& job) {
  return {context_for_nodes(), static_cast<unsigned>(job.writes.size()), job.writes.data(), 0};
}

void check_batch(Node node, Job& job) {
  auto got = poisoned<hipBatchMemOpNodeParams>();
  REQUIRE_HIP(hipGraphBatchMemOpNodeGetParams(node, &got));
  const hipBatchMemOpNodeParams want = batch(job);
  EXPECT_POINTER(ctx), EXPECT_FIELD(flags);
  if (!EXPECT_FIELD(count)) return;
  const auto bytes = [&](const void* operations) {
    const auto* begin = static_cast<const std::uint8_t*>(operations);
    return reference::Bytes(begin, begin + want.count * sizeof(BatchOperation));
  };
  expect_values("paramArray", bytes(got.paramArray), bytes(want.paramArray));
}

hipGraphNodeParams generic(Job& job) {
  hipGraphNodeParams parameters{};
  parameters.type = job.work.node_type();
  if (job.work.kind == Kind::kernel) parameters.kernel = job.kernel;
  if (job.work.kind == Kind::host) parameters.host = job.host;
  if (job.work.kind == Kind::child) parameters.graph.graph = job.child();
  if (job.work.kind == Kind::copy) parameters.memcpy.copyParams = job.copy;
  if (job.work.kind == Kind::fill) parameters.memset = job.fill;
  return parameters;
}

// A child is changed in place, through the graph that its node holds.
hipError_t set_in_child(Node node, Job& job) {
  hipGraph_t child = nullptr;
  const hipError_t result = hipGraphChildGraphNodeGetGraph(node, &child);
  if (result != hipSuccess) return result;
  return hipGraphKernelNodeSetParams(nodes_of(child).at(0), &job.kernel);
}

// Lets a call take the address of a temporary.
template <typename T>
T* address(T&& value) {
  return &value;
}

// The arguments after the first few, which say where the node is, may use `job`.
#define ADD(function, ...)                                                \
  {#function, [](Placement at, Job& job) {                                \
     return function(at.node, at.graph, at.after, at.count, __VA_ARGS__); \
   }}
#define SET(function, ...) \
  {#function, [](Node node, Job& job) { return function(node, __VA_ARGS__); }}
#define EXEC_SET(function, ...)                                  \
  {#function, [](hipGraphExec_t instance, Node node, Job& job) { \
     return function(instance, node, __VA_ARGS__);               \
   }}
#define CALLS(add, set, exec_set, ...) \
  ADD(add, __VA_ARGS__), SET(set, __VA_ARGS__), EXEC_SET(exec_set, __VA_ARGS__)

constexpr NodeCalls kKernel{CALLS(hipGraphAddKernelNode, hipGraphKernelNodeSetParams,
                                  hipGraphExecKernelNodeSetParams, &job.kernel),
                            {"hipGraphKernelNodeGetParams", check_kernel}};
constexpr NodeCalls kHost{
    CALLS(hipGraphAddHostNode, hipGraphHostNodeSetParams, hipGraphExecHostNodeSetParams, &job.host),
    {"hipGraphHostNodeGetParams", check_host}};
constexpr NodeCalls kChild{ADD(hipGraphAddChildGraphNode, job.child()),
                           {"hipGraphChildGraphNodeGetGraph", set_in_child},
                           EXEC_SET(hipGraphExecChildGraphNodeSetParams, job.child())};
constexpr NodeCalls kFill{CALLS(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams,
                                hipGraphExecMemsetNodeSetParams, &job.fill),
                          {"hipGraphMemsetNodeGetParams", check_fill}};
constexpr NodeCalls kCopy{CALLS(hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams,
                                hipGraphExecMemcpyNodeSetParams, &job.copy),
                          {"hipGraphMemcpyNodeGetParams", check_copy}};
constexpr NodeCalls kLinearCopy{CALLS(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
                                      hipGraphExecMemcpyNodeSetParams1D, job.to, job.from,
                                      job.bytes, job.direction)};
constexpr NodeCalls kToSymbol{CALLS(hipGraphAddMemcpyNodeToSymbol,
                                    hipGraphMemcpyNodeSetParamsToSymbol,
                                    hipGraphExecMemcpyNodeSetParamsToSymbol, job.symbol, job.from,
                                    job.bytes, job.symbol_offset, job.direction)};
constexpr NodeCalls kFromSymbol{CALLS(hipGraphAddMemcpyNodeFromSymbol,
                                      hipGraphMemcpyNodeSetParamsFromSymbol,
                                      hipGraphExecMemcpyNodeSetParamsFromSymbol, job.to, job.symbol,
                                      job.bytes, job.symbol_offset, job.direction)};
constexpr NodeCalls kDriverCopy{
    ADD(hipDrvGraphAddMemcpyNode, &job.driver_copy, context_for_nodes()),
    SET(hipDrvGraphMemcpyNodeSetParams, &job.driver_copy),
    EXEC_SET(hipDrvGraphExecMemcpyNodeSetParams, &job.driver_copy, context_for_nodes()),
    {"hipDrvGraphMemcpyNodeGetParams", check_driver_copy}};
constexpr NodeCalls kDriverFill{
    ADD(hipDrvGraphAddMemsetNode, address(driver_memset_params(job.fill)), context_for_nodes()),
    {},
    EXEC_SET(hipDrvGraphExecMemsetNodeSetParams, address(driver_memset_params(job.fill)),
             context_for_nodes()),
    {"hipGraphMemsetNodeGetParams", check_fill}};
constexpr NodeCalls kBatch{CALLS(hipGraphAddBatchMemOpNode, hipGraphBatchMemOpNodeSetParams,
                                 hipGraphExecBatchMemOpNodeSetParams, address(batch(job))),
                           {"hipGraphBatchMemOpNodeGetParams", check_batch}};
constexpr NodeCalls kGeneric{CALLS(hipGraphAddNode, hipGraphNodeSetParams,
                                   hipGraphExecNodeSetParams, address(generic(job)))};

}  // namespace

std::vector<NodeKind> node_kinds() {
  using enum Place;
  return {
      {"Kernel", &kKernel, {Kind::kernel}},
      {"Host", &kHost, {Kind::host, pinned, pinned}},
      {"Child", &kChild, {Kind::child}},
      {"Memset8", &kFill, {Kind::fill}},
      {"Memset16", &kFill, {Kind::fill, device, device, 1, 2}},
      {"Memset32", &kFill, {Kind::fill, device, device, 1, 4}},
      {"Memset8In2D", &kFill, {Kind::fill, device, device, 2}},
      {"Memset32In2D", &kFill, {Kind::fill, device, device, 2, 4}},
      {"RowCopy", &kCopy, {Kind::copy}},
      {"BoxCopy", &kCopy, {Kind::copy, device, device, 3}},
      {"BoxCopyFromPinned", &kCopy, {Kind::copy, device, pinned, 3}},
      {"BoxCopyToPageable", &kCopy, {Kind::copy, pageable, device, 3}},
      {"BoxCopyOnHost", &kCopy, {Kind::copy, pageable, pageable, 3}},
      {"BoxCopyToArray", &kCopy, {Kind::copy, array, pinned, 2}},
      {"BoxCopyFromArray", &kCopy, {Kind::copy, device, array, 2}},
      {"LinearCopy", &kLinearCopy, {Kind::copy}},
      {"LinearCopyToPinned", &kLinearCopy, {Kind::copy, pinned, device}},
      {"LinearCopyFromPageable", &kLinearCopy, {Kind::copy, device, pageable}},
      {"LinearCopyOnHost", &kLinearCopy, {Kind::copy, pageable, pageable}},
      {"LinearCopyOfDefaultKind", &kLinearCopy, {Kind::copy, pageable, device, 1, 1, true}},
      {"ToSymbolFromDevice", &kToSymbol, {Kind::copy, symbol, device}},
      {"ToSymbolFromHost", &kToSymbol, {Kind::copy, symbol, pageable}},
      {"FromSymbolToDevice", &kFromSymbol, {Kind::copy, device, symbol}},
      {"FromSymbolToHost", &kFromSymbol, {Kind::copy, pageable, symbol}},
      {"DriverRowCopy", &kDriverCopy, {Kind::copy}},
      {"DriverBoxCopyFromPinned", &kDriverCopy, {Kind::copy, device, pinned, 3}},
      {"DriverMemset16", &kDriverFill, {Kind::fill, device, device, 1, 2}},
      {"DriverMemset8In2D", &kDriverFill, {Kind::fill, device, device, 2}},
      {"Batch", &kBatch, {Kind::writes, device, device, 1, 4}},
      {"GenericKernel", &kGeneric, {Kind::kernel}},
      {"GenericHost", &kGeneric, {Kind::host, pinned, pinned}},
      {"GenericChild", &kGeneric, {Kind::child}},
      {"GenericCopy", &kGeneric, {Kind::copy}},
      {"GenericMemset", &kGeneric, {Kind::fill}},
  };
}

}  // namespace hipcts::graphs
