// hipcc global-cu-mask-throws-on-small-gpus.hip -o global-cu-mask-throws-on-small-gpus && ./global-cu-mask-throws-on-small-gpus
// ROC_GLOBAL_CU_MASK chooses compute units. The defect needs a GPU with fewer than 32.
#include <hip/hip_runtime_api.h>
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

int main() {
  if (fork() == 0) {
    alarm(60);
    setenv("ROC_GLOBAL_CU_MASK", "0x3", true);
    check(hipInit(0));
    return 0;
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status) && status != 0) return 2;
  if (status == 0) {
    hipDeviceProp_t device;
    check(hipGetDeviceProperties(&device, 0));
    const int units = device.multiProcessorCount * (device.major >= 10 ? 2 : 1);
    need(units < 32, "a GPU with fewer than 32 compute units");
  }
  printf("hipInit with ROC_GLOBAL_CU_MASK=0x3: got %s, want hipSuccess\n",
         status == 0 ? "hipSuccess" : strsignal(WTERMSIG(status)));
  return status != 0;
}
