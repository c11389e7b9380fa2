#include "common/check/bad_calls.h"
#include "common/platform/memory.h"
#include "tests/graph/job.h"

// Whatever is put in a capturing stream runs when the graph is launched, and not before.
namespace hipcts::graphs {
namespace {

using Kind = Work::Kind;

struct Enqueuer {
  const char* function;
  hipError_t (*call)(Job&, hipStream_t);
};

// The arguments may use `job` and `stream`.
#define CALL(function, ...) \
  {#function, [](Job& job, hipStream_t stream) { return function(__VA_ARGS__); }}
#define WITH_SPT(function, ...) \
  std::array { Enqueuer CALL(function, __VA_ARGS__), Enqueuer CALL(function##_spt, __VA_ARGS__) }
#define KERNEL \
  job.kernel.func, job.kernel.gridDim, job.kernel.blockDim, job.kernel.kernelParams, 0, stream

// Loading a module is no work for a stream, so it happens before the capture.
thread_local hipFunction_t module_function = nullptr;

hipError_t launch_from_module(Job& job, hipStream_t stream, bool in_one_buffer) {
  return module_launch(module_function, {job.kernel.gridDim, job.kernel.blockDim, 0, stream},
                       in_one_buffer ? nullptr : job.kernel.kernelParams,
                       in_one_buffer ? job.extra : nullptr);
}

hipError_t launch_cooperatively(Job& job, hipStream_t stream) {
  require_cooperative_launch();
  return hipLaunchCooperativeKernel(static_cast<const void*>(job.kernel.func), job.kernel.gridDim,
                                    job.kernel.blockDim, job.kernel.kernelParams, 0, stream);
}

hipError_t launch_host_function(Job& job, hipStream_t stream) {
  REQUIRE_EXPORTED(hipLaunchHostFunc);
  return hipLaunchHostFunc(stream, job.host.fn, job.host.userData);
}

hipError_t copy_by_2d_parameters(Job& job, hipStream_t stream) {
  const HIP_MEMCPY3D& box = job.driver_copy;
  hip_Memcpy2D copy{};
  copy.dstMemoryType = copy.srcMemoryType = kDeviceMemory;
  copy.dstDevice = box.dstDevice;
  copy.srcDevice = box.srcDevice;
  copy.dstPitch = box.dstPitch;
  copy.srcPitch = box.srcPitch;
  copy.dstXInBytes = box.dstXInBytes;
  copy.srcXInBytes = box.srcXInBytes;
  copy.dstY = box.dstY;
  copy.srcY = box.srcY;
  copy.WidthInBytes = box.WidthInBytes;
  copy.Height = box.Height;
  return hipMemcpyParam2DAsync(&copy, stream);
}

hipPitchedPtr corner_of_target(const Job& job) {
  hipPitchedPtr corner = job.copy.dstPtr;
  corner.ptr = job.to;
  return corner;
}

void expect_captured(const Work& work, const Enqueuer& enqueuer) {
  Job job(work);
  Module module;
  if (std::string_view(enqueuer.function) == "hipModuleLaunchKernel") {
    module = Module("graph/transform");
    module_function = module.function("transform");
  }
  Capture capture;
  require_success(enqueuer.call(job, capture.stream()), enqueuer.function);
  const Graph graph = capture.end();
  job.forget_arguments();
  synchronize();
  job.expect_not_done("before the launch");
  const Nodes nodes = nodes_of(graph);
  if (nodes.empty()) throw Failure("the captured graph is empty");
  expect_type(nodes[0], work.node_type());
  job.reset();
  GraphExec(graph).run();
  job.expect_done("after the launch");
}

CONFORMANCE_TABLE(CapturedWork) {
  using enum Place;
  const auto add = [](const char* detail, const Work& work, const Enqueuer& enqueuer) {
    add_test("GraphCapture", "Defers" + test_name_for(enqueuer.function) + detail,
             {covers("hipStreamBeginCapture", "hipStreamEndCapture", enqueuer.function)},
             [=] { expect_captured(work, enqueuer); });
  };
  add("", {Kind::kernel}, CALL(hipLaunchKernel, KERNEL));
  add("", {Kind::kernel}, CALL(hipLaunchKernel_spt, KERNEL));
  add("", {Kind::kernel}, CALL(hipExtLaunchKernel, KERNEL, nullptr, nullptr, 0));
  add("", {Kind::kernel}, {"hipLaunchCooperativeKernel", launch_cooperatively});
  add("", {Kind::kernel}, {"hipModuleLaunchKernel", [](Job& job, hipStream_t stream) {
                             return launch_from_module(job, stream, false);
                           }});
  add("WithOneBuffer", {Kind::kernel}, {"hipModuleLaunchKernel", [](Job& job, hipStream_t stream) {
                                          return launch_from_module(job, stream, true);
                                        }});
  add("", {Kind::host, pinned, pinned}, {"hipLaunchHostFunc", launch_host_function});

  const auto add_both = [&](const Work& work, const std::array<Enqueuer, 2>& forms) {
    for (const Enqueuer& form : forms) add("", work, form);
  };
  const std::array copy =
      WITH_SPT(hipMemcpyAsync, job.to, job.from, job.bytes, job.direction, stream);
  add_both({Kind::copy}, copy);
  add("ToPinned", {Kind::copy, pinned, device}, copy[0]);
  add("FromPageable", {Kind::copy, device, pageable}, copy[0]);
  add("", {Kind::copy, device, pinned},
      CALL(hipMemcpyHtoDAsync, to_deviceptr(job.to), job.from, job.bytes, stream));
  add("", {Kind::copy, pinned, device},
      CALL(hipMemcpyDtoHAsync, job.to, to_deviceptr(job.from), job.bytes, stream));
  add("", {Kind::copy},
      CALL(hipMemcpyDtoDAsync, to_deviceptr(job.to), to_deviceptr(job.from), job.bytes, stream));
  add_both({Kind::copy, symbol, pinned},
           WITH_SPT(hipMemcpyToSymbolAsync, job.symbol, job.from, job.bytes, job.symbol_offset,
                    job.direction, stream));
  add_both({Kind::copy, pinned, symbol},
           WITH_SPT(hipMemcpyFromSymbolAsync, job.to, job.symbol, job.bytes, job.symbol_offset,
                    job.direction, stream));
  add_both(
      {Kind::copy, device, device, 2},
      WITH_SPT(hipMemcpy2DAsync, job.to, job.copy.dstPtr.pitch, job.from, job.copy.srcPtr.pitch,
               job.bytes, job.copy.extent.height, job.direction, stream));
  add("", {Kind::copy, device, device, 2}, {"hipMemcpyParam2DAsync", copy_by_2d_parameters});
  add("", {Kind::copy, array, pinned, 2},
      CALL(hipMemcpy2DToArrayAsync, job.copy.dstArray, job.copy.dstPos.x, job.copy.dstPos.y,
           job.from, job.copy.srcPtr.pitch, job.bytes, job.copy.extent.height, job.direction,
           stream));
  add("", {Kind::copy, pinned, array, 2},
      CALL(hipMemcpy2DFromArrayAsync, job.to, job.copy.dstPtr.pitch, job.copy.srcArray,
           job.copy.srcPos.x, job.copy.srcPos.y, job.bytes, job.copy.extent.height, job.direction,
           stream));
  add_both({Kind::copy, device, device, 3}, WITH_SPT(hipMemcpy3DAsync, &job.copy, stream));
  add("", {Kind::copy, device, device, 3}, CALL(hipDrvMemcpy3DAsync, &job.driver_copy, stream));

  add_both({Kind::fill}, WITH_SPT(hipMemsetAsync, job.to, job.fill.value, job.bytes, stream));
  add("", {Kind::fill},
      CALL(hipMemsetD8Async, to_deviceptr(job.to), job.fill.value, job.fill.width, stream));
  add("", {Kind::fill, device, device, 1, 2},
      CALL(hipMemsetD16Async, to_deviceptr(job.to), job.fill.value, job.fill.width, stream));
  add("", {Kind::fill, device, device, 1, 4},
      CALL(hipMemsetD32Async, to_deviceptr(job.to), job.fill.value, job.fill.width, stream));
  add_both({Kind::fill, device, device, 2},
           WITH_SPT(hipMemset2DAsync, job.to, job.fill.pitch, job.fill.value, job.bytes,
                    job.fill.height, stream));
  add_both({Kind::fill, device, device, 3}, WITH_SPT(hipMemset3DAsync, corner_of_target(job),
                                                     job.fill.value, job.copy.extent, stream));
}

}  // namespace
}  // namespace hipcts::graphs
