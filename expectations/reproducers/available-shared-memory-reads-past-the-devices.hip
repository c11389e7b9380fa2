// hipcc available-shared-memory-reads-past-the-devices.hip -o available-shared-memory-reads-past-the-devices && ./available-shared-memory-reads-past-the-devices
// The occupancy calls work on every device.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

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

__global__ void nothing() {}

int run() {
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  need(devices >= 2, "two GPUs");
  check(hipSetDevice(1));
  size_t size = 0;
  const hipError_t got = hipOccupancyAvailableDynamicSMemPerBlock(&size, (void*)nothing, 1, 64);
  printf("hipOccupancyAvailableDynamicSMemPerBlock on device 1: got %s, want hipSuccess\n",
         hipGetErrorName(got));
  return got != hipSuccess;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipOccupancyAvailableDynamicSMemPerBlock on device 1: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
