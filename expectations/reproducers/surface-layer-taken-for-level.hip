// hipcc surface-layer-taken-for-level.hip -o surface-layer-taken-for-level && ./surface-layer-taken-for-level
// surf2DLayeredread reads the value at x and y in the layer that it is given.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void read_layer(hipSurfaceObject_t surface, int layer, float* got) {
#if !__HIP_NO_IMAGE_SUPPORT
  surf2DLayeredread(got, surface, 0, 0, layer);
#endif
}

int main() {
  float layers[3] = {10, 11, 12};  // of one element each
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float>();
  hipArray_t array = nullptr;
  check(hipMalloc3DArray(&array, &channels, make_hipExtent(1, 1, 3),
                         hipArrayLayered | hipArraySurfaceLoadStore));
  hipMemcpy3DParms copy{};
  copy.srcPtr = make_hipPitchedPtr(layers, sizeof(float), 1, 1);
  copy.dstArray = array;
  copy.extent = make_hipExtent(1, 1, 3);
  copy.kind = hipMemcpyHostToDevice;
  check(hipMemcpy3D(&copy));

  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipSurfaceObject_t surface = nullptr;
  check(hipCreateSurfaceObject(&surface, &resource));

  float* got = nullptr;
  check(hipHostMalloc(&got, sizeof *got));
  read_layer<<<1, 1>>>(surface, 1, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  printf("surf2DLayeredread in layer 1: got %g, want %g\n", *got, layers[1]);
  return *got != layers[1];
}
