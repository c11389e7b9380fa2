// hipcc driver-launch-crashes-on-per-thread-stream.hip -o driver-launch-crashes-on-per-thread-stream && ./driver-launch-crashes-on-per-thread-stream
// hipStreamPerThread is a stream like any other.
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

__global__ void nothing() {}

int run() {
  hipFunction_t function;
  check(hipGetFuncBySymbol(&function, (void*)nothing));
  HIP_LAUNCH_CONFIG config{};
  config.gridDimX = config.gridDimY = config.gridDimZ = 1;
  config.blockDimX = config.blockDimY = config.blockDimZ = 1;
  config.hStream = hipStreamPerThread;
  const hipError_t got = hipDrvLaunchKernelEx(&config, function, nullptr, nullptr);
  printf("hipDrvLaunchKernelEx in hipStreamPerThread: got %s, want hipSuccess\n",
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
  printf("hipDrvLaunchKernelEx in hipStreamPerThread: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
