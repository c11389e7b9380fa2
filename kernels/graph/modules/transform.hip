#include "common/device/portability.h"

// A module's counterpart of triple_and_add, for one element a thread.
extern "C" __global__ void transform(unsigned* to, const unsigned* from, unsigned,
                                     unsigned addend) {
  const std::size_t i = hipcts::kernels::global_index();
  to[i] = from[i] * 3 + addend;
}
