// hipcc ocp-stochastic-rounding-to-16-bits-traps.hip -o ocp-stochastic-rounding-to-16-bits-traps && ./ocp-stochastic-rounding-to-16-bits-traps
//
// HIP's manual supports these functions on AMD GPUs in general. gfx950, which has instructions for
// it, gets this right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float x, float* out) { *out = __amd_cvt_float_to_fp16_sr(x, 0); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

static int attempt() {
  float* out;
  check(hipMalloc(&out, sizeof *out));
  convert<<<1, 1>>>(1, out);
  // The kernel may have failed already.
  const hipError_t launched = hipGetLastError();
  if (launched != hipErrorLaunchFailure && launched != hipErrorIllegalAddress) check(launched);
  const hipError_t got = launched != hipSuccess ? launched : hipDeviceSynchronize();
  std::printf("__amd_cvt_float_to_fp16_sr(1, 0): got %s, want hipSuccess\n", hipGetErrorName(got));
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
  std::printf("__amd_cvt_float_to_fp16_sr(1, 0): got signal %d, want hipSuccess\n",
              WTERMSIG(status));
  return 1;
}
