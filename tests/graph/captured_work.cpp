#include "common/check/bad_calls.h"
#include "common/platform/memory.h"
#include "tests/graph/operation.h"

// Whatever is put in a capturing stream runs when the graph is launched, and not before.
namespace hipcts::graphs {
namespace {

struct CapturedCall {
  RowName function;
  hipError_t (*call)(Operation&, hipStream_t);
};

// The arguments may use `op` and `stream`.
#define CALL(function, ...) \
  {#function, [](Operation& op, hipStream_t stream) { return function(__VA_ARGS__); }}
#define KERNEL                                                                \
  op.kernel_params.func, op.kernel_params.gridDim, op.kernel_params.blockDim, \
      op.kernel_params.kernelParams, 0, stream

// Loading a module is no work for a stream, so it happens before the capture.
thread_local hipFunction_t module_function = nullptr;

hipError_t module_launch_with_list(Operation& op, hipStream_t stream) {
  return module_launch(module_function,
                       {op.kernel_params.gridDim, op.kernel_params.blockDim, 0, stream},
                       op.kernel_params.kernelParams, nullptr);
}

hipError_t module_launch_with_buffer(Operation& op, hipStream_t stream) {
  return module_launch(module_function,
                       {op.kernel_params.gridDim, op.kernel_params.blockDim, 0, stream}, nullptr,
                       op.extra);
}

hipError_t launch_cooperatively(Operation& op, hipStream_t stream) {
  require_cooperative_launch();
  return hipLaunchCooperativeKernel(static_cast<const void*>(op.kernel_params.func),
                                    op.kernel_params.gridDim, op.kernel_params.blockDim,
                                    op.kernel_params.kernelParams, 0, stream);
}

hipError_t launch_host_function(Operation& op, hipStream_t stream) {
  REQUIRE_EXPORTED(hipLaunchHostFunc);
  return hipLaunchHostFunc(stream, op.host_params.fn, op.host_params.userData);
}

hipPitchedPtr pitched_dst(const Operation& op) {
  hipPitchedPtr corner = op.memcpy_params.dstPtr;
  corner.ptr = op.dst;
  return corner;
}

void expect_captured(const OperationSpec& spec, const CapturedCall& row) {
  Operation op(spec);
  Module module;
  if (row.function == "hipModuleLaunchKernel") {
    module = Module("graph/transform");
    module_function = module.function("transform");
  }
  Capture capture;
  require_success(row.call(op, capture.stream()), row.function);
  const Graph graph = capture.end();
  op.forget_arguments();
  synchronize();
  op.expect_not_done("before the launch");
  const Nodes nodes = nodes_of(graph);
  if (nodes.empty()) throw Failure("the captured graph is empty");
  expect_type(nodes[0], spec.type);
  op.reset();
  GraphExec(graph).run();
  op.expect_done("after the launch");
}

void add_capture_test(const CapturedCall& row, const OperationSpec& spec,
                      const char* name_suffix = "") {
  const std::string promise =
      fmt::format("In a capturing stream {} adds a node, which runs at the launch and not before.",
                  row.function.c_str());
  add_test("GraphCapture", "Defers" + test_name_for(row.function) + name_suffix,
           {covers("hipStreamBeginCapture", "hipStreamEndCapture", row.function),
            promises(promise, kStreamCapture), from_row(row.function)},
           [=] { expect_captured(spec, row); });
}

CONFORMANCE_TABLE(CapturedLaunches) {
  add_capture_test(CALL(hipLaunchKernel, KERNEL), {.type = hipGraphNodeTypeKernel});
  add_capture_test(CALL(hipLaunchKernel_spt, KERNEL), {.type = hipGraphNodeTypeKernel});
  add_capture_test(CALL(hipExtLaunchKernel, KERNEL, nullptr, nullptr, 0),
                   {.type = hipGraphNodeTypeKernel});
  add_capture_test({"hipLaunchCooperativeKernel", launch_cooperatively},
                   {.type = hipGraphNodeTypeKernel});
  add_capture_test({"hipModuleLaunchKernel", module_launch_with_list},
                   {.type = hipGraphNodeTypeKernel});
  add_capture_test({"hipModuleLaunchKernel", module_launch_with_buffer},
                   {.type = hipGraphNodeTypeKernel}, "WithOneBuffer");
  add_capture_test(
      {"hipLaunchHostFunc", launch_host_function},
      {.type = hipGraphNodeTypeHost, .dst = OperandKind::pinned, .src = OperandKind::pinned});
}

CONFORMANCE_TABLE(CapturedCopies) {
  using enum OperandKind;
  add_capture_test(CALL(hipMemcpyAsync, op.dst, op.src, op.bytes, op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy});
  add_capture_test(CALL(hipMemcpyAsync_spt, op.dst, op.src, op.bytes, op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy});
  add_capture_test(CALL(hipMemcpyAsync, op.dst, op.src, op.bytes, op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dst = pinned}, "ToPinned");
  add_capture_test(CALL(hipMemcpyAsync, op.dst, op.src, op.bytes, op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .src = pageable}, "FromPageable");
  add_capture_test(CALL(hipMemcpyHtoDAsync, to_deviceptr(op.dst), op.src, op.bytes, stream),
                   {.type = hipGraphNodeTypeMemcpy, .src = pinned});
  add_capture_test(CALL(hipMemcpyDtoHAsync, op.dst, to_deviceptr(op.src), op.bytes, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dst = pinned});
  add_capture_test(
      CALL(hipMemcpyDtoDAsync, to_deviceptr(op.dst), to_deviceptr(op.src), op.bytes, stream),
      {.type = hipGraphNodeTypeMemcpy});
  add_capture_test(CALL(hipMemcpyToSymbolAsync, op.symbol, op.src, op.bytes, op.symbol_offset,
                        op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dst = symbol, .src = pinned});
  add_capture_test(CALL(hipMemcpyToSymbolAsync_spt, op.symbol, op.src, op.bytes, op.symbol_offset,
                        op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dst = symbol, .src = pinned});
  add_capture_test(CALL(hipMemcpyFromSymbolAsync, op.dst, op.symbol, op.bytes, op.symbol_offset,
                        op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dst = pinned, .src = symbol});
  add_capture_test(CALL(hipMemcpyFromSymbolAsync_spt, op.dst, op.symbol, op.bytes, op.symbol_offset,
                        op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dst = pinned, .src = symbol});
  add_capture_test(CALL(hipMemcpy2DAsync, op.dst, op.memcpy_params.dstPtr.pitch, op.src,
                        op.memcpy_params.srcPtr.pitch, op.bytes, op.memcpy_params.extent.height,
                        op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dimensions = 2});
  add_capture_test(CALL(hipMemcpy2DAsync_spt, op.dst, op.memcpy_params.dstPtr.pitch, op.src,
                        op.memcpy_params.srcPtr.pitch, op.bytes, op.memcpy_params.extent.height,
                        op.memcpy_kind, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dimensions = 2});
  add_capture_test(CALL(hipMemcpyParam2DAsync, &op.driver_memcpy_2d_params, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dimensions = 2});
  add_capture_test(
      CALL(hipMemcpy2DToArrayAsync, op.memcpy_params.dstArray, op.memcpy_params.dstPos.x,
           op.memcpy_params.dstPos.y, op.src, op.memcpy_params.srcPtr.pitch, op.bytes,
           op.memcpy_params.extent.height, op.memcpy_kind, stream),
      {.type = hipGraphNodeTypeMemcpy, .dst = array, .src = pinned, .dimensions = 2});
  add_capture_test(
      CALL(hipMemcpy2DFromArrayAsync, op.dst, op.memcpy_params.dstPtr.pitch,
           op.memcpy_params.srcArray, op.memcpy_params.srcPos.x, op.memcpy_params.srcPos.y,
           op.bytes, op.memcpy_params.extent.height, op.memcpy_kind, stream),
      {.type = hipGraphNodeTypeMemcpy, .dst = pinned, .src = array, .dimensions = 2});
  add_capture_test(CALL(hipMemcpy3DAsync, &op.memcpy_params, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dimensions = 3});
  add_capture_test(CALL(hipMemcpy3DAsync_spt, &op.memcpy_params, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dimensions = 3});
  add_capture_test(CALL(hipDrvMemcpy3DAsync, &op.driver_memcpy_params, stream),
                   {.type = hipGraphNodeTypeMemcpy, .dimensions = 3});
}

CONFORMANCE_TABLE(CapturedMemsets) {
  add_capture_test(CALL(hipMemsetAsync, op.dst, op.memset_params.value, op.bytes, stream),
                   {.type = hipGraphNodeTypeMemset});
  add_capture_test(CALL(hipMemsetAsync_spt, op.dst, op.memset_params.value, op.bytes, stream),
                   {.type = hipGraphNodeTypeMemset});
  add_capture_test(CALL(hipMemsetD8Async, to_deviceptr(op.dst), op.memset_params.value,
                        op.memset_params.width, stream),
                   {.type = hipGraphNodeTypeMemset});
  add_capture_test(CALL(hipMemsetD16Async, to_deviceptr(op.dst), op.memset_params.value,
                        op.memset_params.width, stream),
                   {.type = hipGraphNodeTypeMemset, .element_size = 2});
  add_capture_test(CALL(hipMemsetD32Async, to_deviceptr(op.dst), op.memset_params.value,
                        op.memset_params.width, stream),
                   {.type = hipGraphNodeTypeMemset, .element_size = 4});
  add_capture_test(CALL(hipMemset2DAsync, op.dst, op.memset_params.pitch, op.memset_params.value,
                        op.bytes, op.memset_params.height, stream),
                   {.type = hipGraphNodeTypeMemset, .dimensions = 2});
  add_capture_test(CALL(hipMemset2DAsync_spt, op.dst, op.memset_params.pitch,
                        op.memset_params.value, op.bytes, op.memset_params.height, stream),
                   {.type = hipGraphNodeTypeMemset, .dimensions = 2});
  add_capture_test(CALL(hipMemset3DAsync, pitched_dst(op), op.memset_params.value,
                        op.memcpy_params.extent, stream),
                   {.type = hipGraphNodeTypeMemset, .dimensions = 3});
  add_capture_test(CALL(hipMemset3DAsync_spt, pitched_dst(op), op.memset_params.value,
                        op.memcpy_params.extent, stream),
                   {.type = hipGraphNodeTypeMemset, .dimensions = 3});
}

}  // namespace
}  // namespace hipcts::graphs
