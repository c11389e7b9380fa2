// hipcc gather-channel-off-by-one.hip -o gather-channel-off-by-one && ./gather-channel-off-by-one
// In CUDA, tex2Dgather with `comp` 0 gathers the texels' x.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void need(bool present, const char* what) {
  if (present) return;
  printf("this needs %s\n", what);
  exit(2);
}

__global__ void gather(hipTextureObject_t texture, float* got) {
#if !__HIP_NO_IMAGE_SUPPORT
  *got = tex2Dgather<float4>(texture, 1, 1, 0).x;
#endif
}

int main() {
  hipDeviceProp_t device;
  check(hipGetDeviceProperties(&device, 0));
  need(!strstr(device.gcnArchName, "gfx90a"), "an instruction for gathering");

  const float4 texel = make_float4(10, 11, 12, 13);
  const float4 texels[2][2] = {{texel, texel}, {texel, texel}};
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float4>();
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &channels, 2, 2, hipArrayTextureGather));
  check(hipMemcpy2DToArray(array, 0, 0, texels, sizeof texels[0], sizeof texels[0], 2,
                           hipMemcpyHostToDevice));
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipTextureDesc sampling{};
  hipTextureObject_t texture = nullptr;
  check(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));

  float* got = nullptr;
  check(hipHostMalloc(&got, sizeof *got));
  gather<<<1, 1>>>(texture, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  printf("channel 0 of (10, 11, 12, 13): got %g, want 10\n", *got);
  return *got != 10;
}
