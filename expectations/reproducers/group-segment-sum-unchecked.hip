// hipcc group-segment-sum-unchecked.hip -o group-segment-sum-unchecked && ./group-segment-sum-unchecked
//
// A block's static and dynamic shared memory together must fit in sharedMemPerBlock. Here each fits
// alone.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

__global__ void use_both(int i) {
  __shared__ volatile char fixed[32768];
  extern __shared__ volatile char dynamic[];
  fixed[i] = dynamic[i];
}

static int attempt() {
  int limit;
  if (hipDeviceGetAttribute(&limit, hipDeviceAttributeMaxSharedMemoryPerBlock, 0) != hipSuccess) {
    std::puts("set-up failed: there is no device");
    return 2;
  }
  int index = 0;
  void* arguments[] = {&index};
  const hipError_t launched =
      hipLaunchKernel(reinterpret_cast<void*>(use_both), 1, 1, arguments, limit - 16384, nullptr);
  const hipError_t finished = hipDeviceSynchronize();
  std::printf(
      "a launch with too much shared memory: got %s and then %s, want an error and then "
      "hipSuccess\n",
      hipGetErrorName(launched), hipGetErrorName(finished));
  if (launched == hipErrorNoBinaryForGpu || launched == hipErrorInvalidDeviceFunction) return 2;
  return launched == hipSuccess || finished != hipSuccess;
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
  std::printf("a launch with too much shared memory: got signal %d, want an error\n",
              WTERMSIG(status));
  return 1;
}
