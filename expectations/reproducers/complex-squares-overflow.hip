// hipcc complex-squares-overflow.hip -o complex-squares-overflow && ./complex-squares-overflow
//
// cuComplex.h: cuCabsf scales its argument, so it overflows only where the result does.
#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(hipFloatComplex z, float* got) { *got = hipCabsf(z); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(make_hipFloatComplex(3e20f, 4e20f), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("hipCabsf(3e20 + 4e20i): got %g, want 5e+20\n", *got);
  return !(std::abs(*got - 5e20) < 5e14);
}
