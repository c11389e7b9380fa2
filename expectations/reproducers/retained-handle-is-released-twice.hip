// hipcc retained-handle-is-released-twice.hip -o retained-handle-is-released-twice && ./retained-handle-is-released-twice
// Each handle from cuMemRetainAllocationHandle is released by a call of its own.
#include <hip/hip_runtime_api.h>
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

int run() {
  constexpr size_t kSize = 2 << 20;
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemGenericAllocationHandle_t created, retained;
  void* address;
  check(hipMemCreate(&created, kSize, &properties, 0));
  check(hipMemAddressReserve(&address, kSize, 0, nullptr, 0));
  check(hipMemMap(address, kSize, 0, created, 0));
  check(hipMemRetainAllocationHandle(&retained, address));
  check(hipMemUnmap(address, kSize));
  check(hipMemRelease(created));

  const std::vector<std::string> blocks = fill_the_heap();
  check(hipMemRelease(retained));
  const int damaged = count_damaged(blocks);
  printf("blocks of the program's heap that hipMemRelease changed: got %d, want 0\n", damaged);
  return damaged != 0;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("blocks of the program's heap that hipMemRelease changed: got %s, want 0\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
