// hipcc texture-border-colour-ignored.hip -o texture-border-colour-ignored && ./texture-border-colour-ignored
// With hipAddressModeBorder, a fetch outside a texture gives the border colour that was set.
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
  *got = tex2D<float>(texture, -5, -5);
#endif
}

int main() {
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float>();
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &channels, 2, 2));
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = hipAddressModeBorder;
  sampling.borderColor[0] = 0.25;
  hipTextureObject_t texture = nullptr;
  check(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));

  float* got = nullptr;
  check(hipHostMalloc(&got, sizeof *got));
  fetch<<<1, 1>>>(texture, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  printf("tex2D outside the texture: got %g, want 0.25\n", *got);
  return *got != 0.25;
}
