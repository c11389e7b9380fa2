// hipcc mem-create-uses-the-current-device.hip -o mem-create-uses-the-current-device && ./mem-create-uses-the-current-device
// hipMemCreate makes its memory at the location in its properties.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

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

long free_mib(int device) {
  size_t available = 0, total = 0;
  check(hipSetDevice(device));
  check(hipMemGetInfo(&available, &total));
  return available >> 20;
}

int main() {
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  need(devices >= 2, "two GPUs");
  const long before = free_mib(1);

  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 1};
  hipMemGenericAllocationHandle_t handle = nullptr;
  check(hipSetDevice(0));
  check(hipMemCreate(&handle, 1 << 30, &properties, 0));

  const long taken = before - free_mib(1);
  printf("MiB taken from device 1, with device 0 current: got %ld, want 1024\n", taken);
  return taken < 512;
}
