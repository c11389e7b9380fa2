#include "common/device/portability.h"
#include "kernels/lifetime/words.h"

namespace hipcts::kernels {

__global__ void store_through(unsigned* result, unsigned* memory, unsigned value) {
  volatile unsigned* const word = memory;
  *word = value;
  *result = *word;
}

__global__ void store_wide_argument(unsigned* result, WideArgument argument) {
  *result = argument.value;
}

__global__ void store_through_stack(unsigned* result, unsigned value) {
  constexpr unsigned kWords = 64;
  volatile unsigned words[kWords];
  words[value % kWords] = value;
  *result = words[value % kWords];
}

}  // namespace hipcts::kernels
