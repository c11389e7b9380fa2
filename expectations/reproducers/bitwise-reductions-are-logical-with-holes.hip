// hipcc bitwise-reductions-are-logical-with-holes.hip -o bitwise-reductions-are-logical-with-holes && ./bitwise-reductions-are-logical-with-holes
//
// __reduce_or_sync is bitwise: so says CUDA, and so it is in HIP for the mask 0b11.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void reduce(unsigned long long mask, unsigned x, unsigned* got) {
  if (mask >> threadIdx.x & 1) got[threadIdx.x] = __reduce_or_sync(mask, x);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, 3 * sizeof *got));
  reduce<<<1, 3>>>(0b101, 6, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__reduce_or_sync(0b101, 6): got %u, want 6\n", got[0]);
  return got[0] != 6;
}
