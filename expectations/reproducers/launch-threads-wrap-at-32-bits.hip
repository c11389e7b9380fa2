// hipcc launch-threads-wrap-at-32-bits.hip -o launch-threads-wrap-at-32-bits && ./launch-threads-wrap-at-32-bits
// HIP does not support 2^32 threads in a dimension. A launch of more must fail, or run them all.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void count_blocks(unsigned* blocks) {
  if (threadIdx.x == 0) atomicAdd(blocks, 1);
}

int main() {
  constexpr unsigned kBlocks = (1 << 26) + 1;
  unsigned *counter, blocks = 0;
  check(hipMalloc(&counter, sizeof blocks));
  check(hipMemset(counter, 0, sizeof blocks));

  count_blocks<<<kBlocks, 64>>>(counter);
  const hipError_t got = hipGetLastError();
  check(hipMemcpy(&blocks, counter, sizeof blocks, hipMemcpyDeviceToHost));
  printf("%u blocks of 64 threads: got %s after %u ran, want an error\n", kBlocks,
         hipGetErrorName(got), blocks);
  return got == hipSuccess && blocks != kBlocks;
}
