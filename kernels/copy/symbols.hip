#include "common/device/portability.h"
#include "kernels/copy/symbols.h"

namespace hipcts::kernels {

__device__ unsigned device_words[kSymbolWords];
__constant__ unsigned constant_words[kSymbolWords];
__device__ Greeting greeting = kGreeting;

const void* symbol_in(Space space) {
  return space == Space::device ? device_words : constant_words;
}

__global__ void load_symbol(unsigned* words, Space space) {
  const std::size_t i = global_index();
  if (i < kSymbolWords) words[i] = space == Space::device ? device_words[i] : constant_words[i];
}

__global__ void store_device_symbol(const unsigned* words) {
  const std::size_t i = global_index();
  if (i < kSymbolWords) device_words[i] = words[i];
}

__global__ void locate_device_symbol(void** address) { *address = device_words; }

hipError_t copy_from_greeting(Greeting* to) {
  return hipMemcpyFromSymbol(to, HIP_SYMBOL(greeting), sizeof *to);
}

hipError_t greeting_size(size_t* size) { return hipGetSymbolSize(size, HIP_SYMBOL(greeting)); }

hipError_t greeting_address(void** address) {
  return hipGetSymbolAddress(address, HIP_SYMBOL(greeting));
}

}  // namespace hipcts::kernels
