// hipcc texture-view-first-layer-ignored.hip -o texture-view-first-layer-ignored && ./texture-view-first-layer-ignored
// A texture starts at the layer that `firstLayer` of its resource view names.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void fetch(hipTextureObject_t texture, float* got) {
#if !__HIP_NO_IMAGE_SUPPORT
  *got = tex2DLayered<float>(texture, 0.5f, 0.5f, 0);
#endif
}

int main() {
  float layers[3] = {10, 11, 12};  // of one element each
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float>();
  hipArray_t array = nullptr;
  check(hipMalloc3DArray(&array, &channels, make_hipExtent(1, 1, 3), hipArrayLayered));
  hipMemcpy3DParms copy{};
  copy.srcPtr = make_hipPitchedPtr(layers, sizeof(float), 1, 1);
  copy.dstArray = array;
  copy.extent = make_hipExtent(1, 1, 3);
  copy.kind = hipMemcpyHostToDevice;
  check(hipMemcpy3D(&copy));

  hipResourceViewDesc view{hipResViewFormatFloat1, 1, 1, 3};
  view.firstLayer = view.lastLayer = 2;
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipTextureDesc sampling{};
  hipTextureObject_t texture = nullptr;
  check(hipCreateTextureObject(&texture, &resource, &sampling, &view));

  float* got = nullptr;
  check(hipHostMalloc(&got, sizeof *got));
  fetch<<<1, 1>>>(texture, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  printf("layer 0 of a view that starts at layer 2: got %g, want %g\n", *got, layers[2]);
  return *got != layers[2];
}
