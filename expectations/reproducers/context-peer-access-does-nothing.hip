// hipcc -Wno-deprecated-declarations context-peer-access-does-nothing.hip -o context-peer-access-does-nothing && ./context-peer-access-does-nothing
// hipCtxEnablePeerAccess maps the peer's memory into the address space of the current device.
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

__global__ void copy(int* target, const int* source) { *target = *source; }

int run() {
  int reachable = 0;
  need(hipDeviceCanAccessPeer(&reachable, 0, 1) == hipSuccess && reachable,
       "two GPUs that are peers");
  int *source = nullptr, *got = nullptr;
  hipCtx_t peer = nullptr;
  check(hipDevicePrimaryCtxRetain(&peer, 1));
  check(hipSetDevice(1));
  check(hipMalloc(&source, sizeof(int)));
  check(hipMemsetD32(source, 42, 1));
  check(hipDeviceSynchronize());

  check(hipSetDevice(0));
  check(hipHostMalloc(&got, sizeof(int)));
  check(hipCtxEnablePeerAccess(peer, 0));
  copy<<<1, 1>>>(got, source);
  // The kernel may have failed already.
  const hipError_t launched = hipGetLastError();
  if (launched != hipErrorLaunchFailure && launched != hipErrorIllegalAddress) check(launched);
  const hipError_t result = launched != hipSuccess ? launched : hipDeviceSynchronize();
  printf("a kernel's read of a peer's memory: got %s, want hipSuccess\n", hipGetErrorName(result));
  return result != hipSuccess;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("a kernel's read of a peer's memory: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
