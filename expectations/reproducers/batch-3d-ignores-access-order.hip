// hipcc batch-3d-ignores-access-order.hip -o batch-3d-ignores-access-order && ./batch-3d-ignores-access-order
// With hipMemcpySrcAccessOrderDuringApiCall, all reads of the source end before the call returns.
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
  check(hipHostMalloc(&source, sizeof(int)));
  check(hipMalloc(&target, sizeof(int)));
  hipStream_t stream = nullptr;
  check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  hipMemcpy3DBatchOp copy{};
  copy.src.type = copy.dst.type = hipMemcpyOperandTypePointer;
  copy.src.op.ptr.ptr = source;
  copy.dst.op.ptr.ptr = target;
  copy.extent = make_hipExtent(sizeof(int), 1, 1);
  copy.srcAccessOrder = hipMemcpySrcAccessOrderDuringApiCall;

  *source = 1;
  size_t failed = 0;
  check(hipLaunchHostFunc(stream, hold, nullptr));
  check(hipMemcpy3DBatchAsync(1, &copy, &failed, 0, stream));
  *source = 0;
  released = true;
  check(hipStreamSynchronize(stream));

  int got = 0;
  check(hipMemcpy(&got, target, sizeof got, hipMemcpyDeviceToHost));
  printf("value copied from a source that is cleared after the call: got %d, want 1\n", got);
  return got != 1;
}
