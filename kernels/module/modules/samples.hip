#include "common/device/portability.h"
#include "kernels/module/samples.h"

using namespace hipcts::kernels;

__device__ int counter = kInitialCounter;
__constant__ int table[kTableSize] = {2, 3, 5, 7, 11};

// A C++ name, found as _Z8store_42Pi.
__global__ void store_42(int* out) { *out = 42; }

extern "C" {

__global__ void add(std::uint32_t* out, const std::uint32_t* in, std::uint32_t addend,
                    unsigned count) {
  const std::size_t i = global_index();
  if (i < count) out[i] = in[i] + addend;
}

__global__ void count_launch() { atomicAdd(&counter, 1); }

__global__ void read_globals(int* out) {
  for (int i = 0; i < kTableSize; ++i) out[i] = counter + table[i];
}

__global__ void store_mixed(MixedArguments* out, char first, double real, short small,
                            Padded padded, unsigned char byte, Aligned aligned, float single,
                            std::int64_t wide, char last) {
  // One by one: a copy of the whole would read padding that nothing has written.
  out->first = first, out->real = real, out->small = small;
  out->padded = padded, out->byte = byte, out->aligned = aligned;
  out->single = single, out->wide = wide, out->last = last;
}

__global__ void store_large(std::uint32_t* out, Large large) {
  out[threadIdx.x] = large.words[threadIdx.x];
}

__global__ void store_places(Place* out) {
  out[rank_in_grid()] = {{threadIdx.x, threadIdx.y, threadIdx.z},
                         {blockIdx.x, blockIdx.y, blockIdx.z},
                         {blockDim.x, blockDim.y, blockDim.z},
                         {gridDim.x, gridDim.y, gridDim.z}};
}

}  // extern "C"
