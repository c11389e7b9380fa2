#include <hip/hip_runtime.h>

namespace {

__global__ void square(int* value) { *value *= *value; }

}  // namespace

// Negative if HIP fails.
int square_on_device(int value) {
  int* on_device = nullptr;
  if (hipMalloc(&on_device, sizeof value) != hipSuccess ||
      hipMemcpy(on_device, &value, sizeof value, hipMemcpyHostToDevice) != hipSuccess) {
    return -1;
  }
  square<<<1, 1>>>(on_device);
  const hipError_t copied = hipMemcpy(&value, on_device, sizeof value, hipMemcpyDeviceToHost);
  return hipFree(on_device) == hipSuccess && copied == hipSuccess ? value : -1;
}
