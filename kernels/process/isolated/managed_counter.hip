#include <hip/hip_runtime.h>

#include "kernels/process/counters.h"

constexpr unsigned kMultiplier = hipcts::kernels::kManagedCounter.multiplier;
__managed__ unsigned total = hipcts::kernels::kManagedCounter.start;

#include "kernels/process/isolated/counter_functions.h"

extern "C" int read_total(unsigned* value) {
  *value = total;
  return hipSuccess;
}
