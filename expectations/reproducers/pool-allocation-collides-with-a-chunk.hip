// hipcc pool-allocation-collides-with-a-chunk.hip -o pool-allocation-collides-with-a-chunk && ./pool-allocation-collides-with-a-chunk
// A pool serves allocations of any size, and can be destroyed once they are freed.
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
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemPool_t pool = nullptr;
  check(hipMemPoolCreate(&pool, &properties));

  // With the pool's padding, the second starts just where the third chunk of 32 MiB does.
  void *first = nullptr, *second = nullptr;
  check(hipMallocFromPoolAsync(&first, (64 << 20) - 256, pool, nullptr));
  check(hipMallocFromPoolAsync(&second, 5000, pool, nullptr));
  check(hipFreeAsync(second, nullptr));
  check(hipFreeAsync(first, nullptr));
  check(hipStreamSynchronize(nullptr));
  check(hipMemPoolTrimTo(pool, 0));

  const hipError_t got = hipMemPoolDestroy(pool);
  printf("hipMemPoolDestroy after two allocations and their frees: got %s, want hipSuccess\n",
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
  printf("hipMemPoolDestroy after two allocations and their frees: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
