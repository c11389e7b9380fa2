#include "common/device/portability.h"
#include "kernels/device/scratch.h"

namespace hipcts::kernels {

__global__ void sum_in_scratch(unsigned* sums) {
  const unsigned thread = rank_in_grid();
  volatile unsigned words[kScratchWords];
  for (unsigned i = 0; i < kScratchWords; ++i) words[(thread + i) % kScratchWords] = thread + i;
  unsigned sum = 0;
  for (const volatile unsigned& word : words) sum += word;
  sums[thread] = sum;
}

}  // namespace hipcts::kernels
