// hipcc peer-3d-async-ignores-its-stream.hip -o peer-3d-async-ignores-its-stream && ./peer-3d-async-ignores-its-stream
// hipMemcpy3DPeerAsync is enqueued in its stream, behind the earlier work there.
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

std::atomic<bool> released{false};

// Keeps its stream busy until it is released, or for 5 seconds.
void hold(void*) {
  for (int i = 0; i < 5000 && !released; ++i) usleep(1000);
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
  check(hipDeviceSynchronize());

  check(hipLaunchHostFunc(stream, hold, nullptr));
  check(hipMemsetD32Async(source, 2, 1, stream));
  check(hipMemcpy3DPeerAsync(&copy, stream));
  check(hipStreamSynchronize(nullptr));
  released = true;
  check(hipStreamSynchronize(stream));

  int got = 0;
  check(hipMemcpy(&got, target, sizeof got, hipMemcpyDeviceToHost));
  printf("value copied behind a memset in the same stream: got %d, want 2\n", got);
  return got != 2;
}
