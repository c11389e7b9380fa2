// hipcc batch-3d-null-arguments.hip -o batch-3d-null-arguments && ./batch-3d-null-arguments
// A parameter that is NULL is either optional, or refused with hipErrorInvalidValue.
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
  int *source = nullptr, *target = nullptr;
  check(hipMalloc(&source, sizeof(int)));
  check(hipMalloc(&target, sizeof(int)));
  hipMemcpy3DBatchOp copy{};
  copy.src.type = copy.dst.type = hipMemcpyOperandTypePointer;
  copy.src.op.ptr.ptr = source;
  copy.dst.op.ptr.ptr = target;
  copy.extent = make_hipExtent(sizeof(int), 1, 1);
  copy.srcAccessOrder = hipMemcpySrcAccessOrderStream;
  const hipError_t got = hipMemcpy3DBatchAsync(1, &copy, nullptr, 0, hipStreamPerThread);
  printf(
      "hipMemcpy3DBatchAsync with a null failIdx: got %s, want hipSuccess or "
      "hipErrorInvalidValue\n",
      hipGetErrorName(got));
  return got != hipSuccess && got != hipErrorInvalidValue;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf(
      "hipMemcpy3DBatchAsync with a null failIdx: got %s, want hipSuccess or "
      "hipErrorInvalidValue\n",
      strsignal(WTERMSIG(status)));
  return 1;
}
