// hipcc surface-boundary-mode-ignored.hip -o surface-boundary-mode-ignored && ./surface-boundary-mode-ignored
// In CUDA, a clamped read outside a surface gives the nearest element. HIP's header says that the
// mode is ignored.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void read_outside(hipSurfaceObject_t surface, float* got) {
#if !__HIP_NO_IMAGE_SUPPORT
  surf1Dread(got, surface, 8 * sizeof(float), hipBoundaryModeClamp);
#endif
}

int main() {
  const float texels[1][4] = {{10, 11, 12, 13}};
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float>();
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &channels, 4, 0, hipArraySurfaceLoadStore));
  check(hipMemcpy2DToArray(array, 0, 0, texels, sizeof texels[0], sizeof texels[0], 1,
                           hipMemcpyHostToDevice));
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipSurfaceObject_t surface = nullptr;
  check(hipCreateSurfaceObject(&surface, &resource));

  float* got = nullptr;
  check(hipHostMalloc(&got, sizeof *got));
  read_outside<<<1, 1>>>(surface, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  printf("element 8 of (10, 11, 12, 13), clamped: got %g, want 13\n", *got);
  return *got != 13;
}
