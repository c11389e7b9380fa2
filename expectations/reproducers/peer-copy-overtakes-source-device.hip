// hipcc peer-copy-overtakes-source-device.hip -o peer-copy-overtakes-source-device && ./peer-copy-overtakes-source-device
// cudaMemcpyPeer follows the earlier work of the current device, the source's and the
// destination's.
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

void need(bool present, const char* what) {
  if (present) return;
  printf("this needs %s\n", what);
  exit(2);
}

std::atomic<bool> released{false};

// Keeps its stream busy until it is released, or for 5 seconds.
void hold(void*) {
  for (int i = 0; i < 5000 && !released; ++i) usleep(1000);
}

int main() {
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  need(devices >= 2, "two GPUs");
  int *source = nullptr, *target = nullptr;
  check(hipMalloc(&target, sizeof(int)));
  check(hipSetDevice(1));
  check(hipMalloc(&source, sizeof(int)));
  check(hipMemsetD32(source, 1, 1));
  check(hipDeviceSynchronize());

  check(hipLaunchHostFunc(nullptr, hold, nullptr));
  check(hipMemsetD32Async(source, 2, 1, nullptr));
  check(hipSetDevice(0));
  check(hipMemcpyPeer(target, 0, source, 1, sizeof(int)));

  int got = 0;
  check(hipMemcpy(&got, target, sizeof got, hipMemcpyDeviceToHost));
  released = true;
  printf("value copied behind a memset on the source's device: got %d, want 2\n", got);
  return got != 2;
}
