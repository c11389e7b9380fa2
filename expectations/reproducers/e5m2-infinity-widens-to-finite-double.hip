// hipcc e5m2-infinity-widens-to-finite-double.hip -o e5m2-infinity-widens-to-finite-double && ./e5m2-infinity-widens-to-finite-double
//
// 0x7c is infinity in OCP's E5M2.
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

struct Result {
  bool applies;
  double value;
};

__global__ void convert(__hip_fp8_storage_t bits, Result* got) {
#if HIP_FP8_TYPE_OCP
  __hip_fp8_e5m2 x;
  x.__x = bits;
  *got = {true, double(x)};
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
  convert<<<1, 1>>>(0x7c, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  if (!got->applies) {
    std::puts("this GPU does not have the OCP formats");
    return 2;
  }
  std::printf("double of the E5M2 infinity: got %.17g, want inf\n", got->value);
  return got->value != INFINITY;
}
