// hipcc null-stream-follows-a-destroyed-stream.hip -o null-stream-follows-a-destroyed-stream && ./null-stream-follows-a-destroyed-stream
// Threads may use one device at once. This is a race, so a run can miss it.
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void work() {
  void* memory = nullptr;
  check(hipMalloc(&memory, sizeof(int)));
  for (int round = 0; round < 500; ++round) {
    hipStream_t stream = nullptr;
    check(hipStreamCreate(&stream));
    check(hipMemsetD32Async(memory, round, 1, stream));
    int value = 0;
    check(hipMemcpy(&value, memory, sizeof value, hipMemcpyDeviceToHost));
    check(hipStreamDestroy(stream));
  }
}

int run() {
  mallopt(M_PERTURB, 0x55);  // so that every use of freed memory shows
  std::thread threads[8];
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
  printf("hipMemcpy while other threads destroy streams: got hipSuccess, want hipSuccess\n");
  return 0;
}

int main() {
  if (fork() == 0) {
    alarm(300);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipMemcpy while other threads destroy streams: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
