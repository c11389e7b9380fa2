// hipcc gpu-device-ordinal-is-ignored.hip -o gpu-device-ordinal-is-ignored && ./gpu-device-ordinal-is-ignored
// By the manual, GPU_DEVICE_ORDINAL lists the devices that OpenCL and HIP programs see.
#include <hip/hip_runtime_api.h>
#include <sys/wait.h>
#include <unistd.h>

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

int count_devices() {
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  return devices;
}

int main() {
  if (fork() == 0) return count_devices() >= 2 ? 0 : 2;
  int status = 0;
  wait(&status);
  need(status == 0, "two GPUs");

  setenv("GPU_DEVICE_ORDINAL", "1", true);
  const int devices = count_devices();
  printf("devices with GPU_DEVICE_ORDINAL=1: got %d, want 1\n", devices);
  return devices != 1;
}
