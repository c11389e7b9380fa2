#include <hip/hip_runtime.h>

#include "kernels/process/counters.h"

constexpr unsigned kMultiplier = hipcts::kernels::kSecondCounter.multiplier;
__device__ unsigned total = hipcts::kernels::kSecondCounter.start;
__device__ char array[hipcts::kernels::kCounterArrayBytes];

#include "kernels/process/isolated/counter_functions.h"

extern "C" int read_total(unsigned* value) {
  return hipMemcpyFromSymbol(value, HIP_SYMBOL(total), sizeof *value, 0, hipMemcpyDeviceToHost);
}
