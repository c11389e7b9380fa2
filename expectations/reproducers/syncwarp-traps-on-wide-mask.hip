// hipcc syncwarp-traps-on-wide-mask.hip -o syncwarp-traps-on-wide-mask && ./syncwarp-traps-on-wide-mask
//
// HIP's manual: in a wave of 32 lanes, the upper half of a mask is unused. It shows on RDNA.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

__global__ void synchronize(unsigned long long mask) { __syncwarp(mask); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

static int attempt() {
  int lanes;
  check(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  synchronize<<<1, lanes>>>(~0ull);
  // The kernel may have failed already.
  const hipError_t launched = hipGetLastError();
  if (launched != hipErrorLaunchFailure && launched != hipErrorIllegalAddress) check(launched);
  const hipError_t got = launched != hipSuccess ? launched : hipDeviceSynchronize();
  std::printf("__syncwarp(~0ull): got %s, want hipSuccess\n", hipGetErrorName(got));
  return got != hipSuccess;
}

int main() {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const int result = attempt();
    std::fflush(stdout);
    _exit(result);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    std::perror("set-up failed");
    return 2;
  }
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  std::printf("__syncwarp(~0ull): got signal %d, want hipSuccess\n", WTERMSIG(status));
  return 1;
}
