// hipcc peer-3d-async-is-not-captured.hip -o peer-3d-async-is-not-captured && ./peer-3d-async-is-not-captured
// Work in a capturing stream is recorded in the graph and does not run, or else it is refused.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  int *source = nullptr, *target = nullptr;
  check(hipMalloc(&source, sizeof(int)));
  check(hipMalloc(&target, sizeof(int)));
  hipStream_t stream = nullptr;
  check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  hipMemcpy3DPeerParms copy{};
  copy.srcPtr = make_hipPitchedPtr(source, sizeof(int), sizeof(int), 1);
  copy.dstPtr = make_hipPitchedPtr(target, sizeof(int), sizeof(int), 1);
  copy.extent = make_hipExtent(sizeof(int), 1, 1);
  check(hipMemsetD32(source, 1, 1));
  check(hipMemsetD32(target, 0, 1));
  check(hipDeviceSynchronize());

  hipGraph_t graph = nullptr;
  check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  const hipError_t result = hipMemcpy3DPeerAsync(&copy, stream);
  const hipError_t ended = hipStreamEndCapture(stream, &graph);
  if (result != hipErrorStreamCaptureUnsupported) check(result ? result : ended);
  check(hipDeviceSynchronize());

  int got = 0;
  check(hipMemcpy(&got, target, sizeof got, hipMemcpyDeviceToHost));
  printf("target of a captured copy, before any launch: got %d, want 0\n", got);
  return got != 0;
}
