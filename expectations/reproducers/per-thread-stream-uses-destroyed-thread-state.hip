// hipcc per-thread-stream-uses-destroyed-thread-state.hip -o per-thread-stream-uses-destroyed-thread-state && ./per-thread-stream-uses-destroyed-thread-state
// A call from an exit handler works, or gives hipErrorDeinitialized.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

// Blocks of zeros of every small size, which take the place of any that HIP has just freed.
std::vector<std::string> fill_the_heap() {
  std::vector<std::string> blocks;
  blocks.reserve(64 * 32);
  for (int i = 0; i < 64 * 32; ++i) blocks.emplace_back(23 + i % 64 * 16, 0);
  return blocks;
}

int count_damaged(const std::vector<std::string>& blocks) {
  int damaged = 0;
  for (const std::string& block : blocks) damaged += block.find_first_not_of('\0') != block.npos;
  return damaged;
}

__global__ void nothing() {}

void launch() { (void)hipLaunchKernel((void*)nothing, 1, 1, nullptr, 0, hipStreamPerThread); }

void at_exit() {
  const std::vector<std::string> blocks = fill_the_heap();
  launch();
  const int damaged = count_damaged(blocks);
  printf("blocks of the program's heap that hipStreamPerThread changed at exit: got %d, want 0\n",
         damaged);
  fflush(stdout);
  _exit(damaged != 0);
}

int run() {
  launch();
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  atexit(at_exit);
  return 0;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("blocks of the program's heap that hipStreamPerThread changed at exit: got %s, want 0\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
