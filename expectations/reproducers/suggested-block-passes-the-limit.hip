// hipcc suggested-block-passes-the-limit.hip -o suggested-block-passes-the-limit && ./suggested-block-passes-the-limit
// blockSizeLimit is the largest block that the kernel can work with.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void nothing() {}

int main() {
  int grid = 0, block = 0;
  check(hipOccupancyMaxPotentialBlockSize(&grid, &block, nothing, 0, 100));
  printf("the block size for a limit of 100: got %d, want at most 100\n", block);
  return block > 100;
}
