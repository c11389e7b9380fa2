// hipcc e5m2-vector-infinity-widens-to-finite.hip -o e5m2-vector-infinity-widens-to-finite && ./e5m2-vector-infinity-widens-to-finite
//
// 0x7c is infinity in OCP's E5M2. GPUs with fp8 instructions get this right.
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

struct Result {
  bool applies;
  float value;
};

__global__ void convert(__hip_fp8x2_storage_t bits, Result* got) {
#if HIP_FP8_TYPE_OCP
  __hip_fp8x2_e5m2 pair;
  pair.__x = bits;
  *got = {true, pair.operator float2().x};
#else
  got->applies = false;
#endif
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  Result* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x3c7c, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  if (!got->applies) {
    std::puts("this GPU does not have the OCP formats");
    return 2;
  }
  std::printf("float2 of the E5M2 pair (inf, 1), lane 0: got %g, want inf\n", got->value);
  return got->value != INFINITY;
}
