#pragma once

#include "common/device/portability.h"
#include "kernels/group_segment/layouts.h"

// Compiled twice: into the program, and into a module.
// NOLINTBEGIN(misc-definitions-in-headers)
namespace hipcts::kernels {

// The static size is that of the function which asks, so this must become part of the kernel.
__device__ __forceinline__ void read_sizes([[maybe_unused]] SharedMemoryView& view) {
#ifdef __AMDGCN__
  // The eighth word of an HSA dispatch packet, group_segment_size, is the size of shared memory.
  // Only a C cast can change the address space.
  view.total_size = ((const std::uint32_t*)__builtin_amdgcn_dispatch_ptr())[7];
  view.static_size = __builtin_amdgcn_groupstaticsize();
#endif
}

__device__ __forceinline__ void copy_through_shared_memory(const SharedMemoryArguments& arguments,
                                                           void* static_part,
                                                           unsigned static_bytes) {
  extern __shared__ __attribute__((aligned(kDynamicAlignment))) unsigned char dynamic_part[];
  const auto byte = [&](unsigned i)->volatile unsigned char& {
    return i < static_bytes ? static_cast<unsigned char*>(static_part)[i]
                            : dynamic_part[i - static_bytes];
  };
  const unsigned size = static_bytes + arguments.dynamic_bytes;
  const std::size_t slice = static_cast<std::size_t>(blockIdx.x) * size;

  for (unsigned i = threadIdx.x; i < size; i += blockDim.x) byte(i) = arguments.input[slice + i];
  __syncthreads();
  for (unsigned i = blockDim.x - 1 - threadIdx.x; i < size; i += blockDim.x) {
    arguments.output[slice + i] = byte(i);
  }

  SharedMemoryView view{0, 0, reinterpret_cast<std::uintptr_t>(static_part),
                        reinterpret_cast<std::uintptr_t>(dynamic_part)};
  read_sizes(view);
  arguments.views[global_index()] = view;
}

extern "C" __global__ void shared_no_static_part(SharedMemoryArguments arguments) {
  copy_through_shared_memory(arguments, nullptr, 0);
}

extern "C" __global__ void shared_256_ints(SharedMemoryArguments arguments) {
  __shared__ int part[256];
  copy_through_shared_memory(arguments, part, sizeof part);
}

extern "C" __global__ void shared_13_bytes(SharedMemoryArguments arguments) {
  __shared__ char part[13];
  copy_through_shared_memory(arguments, part, sizeof part);
}

extern "C" __global__ void shared_aligned_to_64(SharedMemoryArguments arguments) {
  __shared__ __attribute__((aligned(64))) char part[65];
  copy_through_shared_memory(arguments, part, sizeof part);
}

extern "C" __global__ void shared_32_kib(SharedMemoryArguments arguments) {
  __shared__ double part[4096];
  copy_through_shared_memory(arguments, part, sizeof part);
}

}  // namespace hipcts::kernels
// NOLINTEND(misc-definitions-in-headers)
