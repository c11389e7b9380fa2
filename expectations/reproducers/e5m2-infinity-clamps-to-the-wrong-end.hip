// hipcc e5m2-infinity-clamps-to-the-wrong-end.hip -o e5m2-infinity-clamps-to-the-wrong-end && ./e5m2-infinity-clamps-to-the-wrong-end
//
// hip_fp8.h: the conversion to short clamps values that are out of bounds. 0x7c is infinity in
// OCP's E5M2.
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Result {
  bool applies;
  int value;
};

__global__ void convert(__hip_fp8_storage_t bits, Result* got) {
#if HIP_FP8_TYPE_OCP
  __hip_fp8_e5m2 x;
  x.__x = bits;
  *got = {true, short(x)};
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
  std::printf("short of the E5M2 infinity: got %d, want 32767\n", got->value);
  return got->value != 32767;
}
