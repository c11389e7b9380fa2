// hipcc rounded-roots-are-approximate.hip -o rounded-roots-are-approximate && ./rounded-roots-are-approximate
//
// CUDA's Math API: __fsqrt_rn is correctly rounded, as the host's sqrt is. The last bit is the
// GPU's own, so this tries many arguments.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>

__global__ void take_roots(float* values) {
  float& x = values[blockIdx.x * blockDim.x + threadIdx.x];
  x = __fsqrt_rn(x);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  constexpr int kCount = 1 << 16;
  float* got;
  check(hipHostMalloc(&got, kCount * sizeof *got));
  std::iota(got, got + kCount, 0);
  take_roots<<<kCount / 256, 256>>>(got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  int x = 0;
  while (got[x] == std::sqrt(float(x)) && x < kCount - 1) ++x;
  std::printf("__fsqrt_rn(%d): got %.9g, want %.9g\n", x, got[x], std::sqrt(float(x)));
  return got[x] != std::sqrt(float(x));
}
