#pragma once

#include "common/device/portability.h"
#include "kernels/group_segment/layouts.h"

// Compiled twice: into the program, and into a module.
// NOLINTBEGIN(misc-definitions-in-headers)
namespace hipcts::kernels {

__device__ inline void read_sizes([[maybe_unused]] GroupSegmentView& view) {
#ifdef __AMDGCN__
  // group_segment_size is the eighth word of an HSA dispatch packet.
  // Only a C cast can change the address space.
  view.total_size = ((const std::uint32_t*)__builtin_amdgcn_dispatch_ptr())[7];
  view.static_size = __builtin_amdgcn_groupstaticsize();
#endif
}

__device__ __forceinline__ void exercise(const GroupSegmentJob& job, void* static_part,
                                         unsigned static_bytes) {
  extern __shared__ __attribute__((aligned(kDynamicAlignment))) unsigned char dynamic_part[];
  const auto byte = [&](unsigned i)->volatile unsigned char& {
    return i < static_bytes ? static_cast<unsigned char*>(static_part)[i]
                            : dynamic_part[i - static_bytes];
  };
  const unsigned size = static_bytes + job.dynamic_bytes;
  const std::size_t slice = static_cast<std::size_t>(blockIdx.x) * size;

  for (unsigned i = threadIdx.x; i < size; i += blockDim.x) byte(i) = job.input[slice + i];
  __syncthreads();
  for (unsigned i = blockDim.x - 1 - threadIdx.x; i < size; i += blockDim.x) {
    job.output[slice + i] = byte(i);
  }

  GroupSegmentView view{0, 0, reinterpret_cast<std::uintptr_t>(static_part),
                        reinterpret_cast<std::uintptr_t>(dynamic_part)};
  read_sizes(view);
  job.views[global_index()] = view;
}

extern "C" __global__ void group_no_static_part(GroupSegmentJob job) { exercise(job, nullptr, 0); }

extern "C" __global__ void group_256_ints(GroupSegmentJob job) {
  __shared__ int part[256];
  exercise(job, part, sizeof part);
}

extern "C" __global__ void group_13_bytes(GroupSegmentJob job) {
  __shared__ char part[13];
  exercise(job, part, sizeof part);
}

extern "C" __global__ void group_aligned_to_64(GroupSegmentJob job) {
  __shared__ __attribute__((aligned(64))) char part[65];
  exercise(job, part, sizeof part);
}

extern "C" __global__ void group_32_kib(GroupSegmentJob job) {
  __shared__ double part[4096];
  exercise(job, part, sizeof part);
}

}  // namespace hipcts::kernels
// NOLINTEND(misc-definitions-in-headers)
