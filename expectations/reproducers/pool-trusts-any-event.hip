// hipcc pool-trusts-any-event.hip -o pool-trusts-any-event && ./pool-trusts-any-event
// Memory from hipMallocAsync is its stream's until that stream reaches hipFreeAsync.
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
  hipStream_t first = nullptr, second = nullptr;
  hipEvent_t event = nullptr;
  check(hipStreamCreateWithFlags(&first, hipStreamNonBlocking));
  check(hipStreamCreateWithFlags(&second, hipStreamNonBlocking));
  check(hipEventCreate(&event));
  void *memory = nullptr, *other = nullptr, *target = nullptr;
  check(hipMalloc(&target, sizeof(int)));
  check(hipMallocAsync(&memory, sizeof(int), first));
  check(hipMemsetD32Async(memory, 1, 1, first));
  check(hipEventRecord(event, first));  // before the last use and the free

  check(hipLaunchHostFunc(first, hold, nullptr));
  check(hipMemcpyAsync(target, memory, sizeof(int), hipMemcpyDeviceToDevice, first));
  check(hipFreeAsync(memory, first));

  check(hipStreamWaitEvent(second, event, 0));
  check(hipMallocAsync(&other, sizeof(int), second));
  check(hipMemsetD32Async(other, 2, 1, second));
  check(hipStreamSynchronize(second));
  released = true;
  check(hipStreamSynchronize(first));

  int got = 0;
  check(hipMemcpy(&got, target, sizeof got, hipMemcpyDeviceToHost));
  printf("value read before the free: got %d, want 1\n", got);
  return got != 1;
}
