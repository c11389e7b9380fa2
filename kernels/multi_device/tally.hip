#include "common/device/portability.h"
#include "kernels/multi_device/tally.h"

namespace hipcts::kernels {

__device__ unsigned tally = 0;

extern "C" __global__ void add_to_tally(unsigned* sum, unsigned amount) { *sum = tally += amount; }

}  // namespace hipcts::kernels
