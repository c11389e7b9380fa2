#include "common/device/portability.h"

__device__ unsigned total = 0;

// Stores `value` only at its first launch after each load.
extern "C" __global__ void add_to_total(unsigned* result, unsigned value) {
  total += value;
  *result = total;
}
