#include "common/device/function.h"
#include "selftest/common/mistakes.h"

DEVICE_FUNCTION("popcount of the low half", unsigned, (unsigned long long x), __popc(x));
DEVICE_FUNCTION("wrong once", unsigned, (unsigned x), x == 0x123456 ? 0 : x);
DEVICE_FUNCTION("signed", unsigned, (int x), x);

namespace hipcts::kernels {

__global__ void store_indices(int* values, int first, int end) {
  for (int i = first; i < end; ++i) values[i] = i;
}

}  // namespace hipcts::kernels
