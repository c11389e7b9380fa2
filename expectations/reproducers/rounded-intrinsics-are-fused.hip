// hipcc rounded-intrinsics-are-fused.hip -o rounded-intrinsics-are-fused && ./rounded-intrinsics-are-fused
//
// CUDA's programming guide: __fmul_rn and __fadd_rn are never merged into a multiply-add. Here the
// rounded product is exactly -z.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float y, float z, float* got) {
  *got = __fadd_rn(__fmul_rn(x, y), z);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(1.1952801f, -1.1203556f, 1.3391387f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__fadd_rn(__fmul_rn(x, y), z): got %.9g, want 0\n", *got);
  return *got != 0;
}
