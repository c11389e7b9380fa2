// hipcc gather-coordinates-rounded-down.hip -o gather-coordinates-rounded-down && ./gather-coordinates-rounded-down
// In CUDA, tex2Dgather gives the four texels that a linear filter would blend, in any filter mode.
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

__global__ void gather(hipTextureObject_t texture, float4* got) {
#if !__HIP_NO_IMAGE_SUPPORT
  *got = tex2Dgather<float4>(texture, 1.625f, 1, 0);
#endif
}

int main() {
  hipDeviceProp_t device;
  check(hipGetDeviceProperties(&device, 0));
  need(!strstr(device.gcnArchName, "gfx90a"), "an instruction for gathering");

  float4 texels[2][4];  // every channel holds the number of the column
  for (int x = 0; x < 4; ++x) texels[0][x] = texels[1][x] = make_float4(x, x, x, x);
  const hipChannelFormatDesc channels = hipCreateChannelDesc<float4>();
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &channels, 4, 2, hipArrayTextureGather));
  check(hipMemcpy2DToArray(array, 0, 0, texels, sizeof texels[0], sizeof texels[0], 2,
                           hipMemcpyHostToDevice));
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipTextureDesc sampling{};
  sampling.filterMode = hipFilterModePoint;
  hipTextureObject_t texture = nullptr;
  check(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));

  float4* got = nullptr;
  check(hipHostMalloc(&got, sizeof *got));
  gather<<<1, 1>>>(texture, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  printf("columns gathered at x = 1.625: got %g and %g, want 1 and 2\n", got->x, got->y);
  return got->x != 1 || got->y != 2;
}
