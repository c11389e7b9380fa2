// hipcc batch-3d-null-array.hip -o batch-3d-null-array && ./batch-3d-null-array
// hipErrorInvalidValue is the documented result for a parameter that is NULL.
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

int run() {
  void* memory = nullptr;
  check(hipMalloc(&memory, 4096));
  hipMemcpy3DBatchOp copy{};
  copy.src.type = hipMemcpyOperandTypeArray;
  copy.src.op.array.array = nullptr;
  copy.dst.type = hipMemcpyOperandTypePointer;
  copy.dst.op.ptr.ptr = memory;
  copy.extent = make_hipExtent(4, 1, 1);
  copy.srcAccessOrder = hipMemcpySrcAccessOrderStream;
  size_t failed = 0;
  const hipError_t got = hipMemcpy3DBatchAsync(1, &copy, &failed, 0, hipStreamPerThread);
  printf("hipMemcpy3DBatchAsync from a null array: got %s, want hipErrorInvalidValue\n",
         hipGetErrorName(got));
  return got != hipErrorInvalidValue;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipMemcpy3DBatchAsync from a null array: got %s, want hipErrorInvalidValue\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
