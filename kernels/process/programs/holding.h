#pragma once

// A program is one unit, so it takes the kernel's source.
#include "common/device/hold.hip"
#include "kernels/process/programs/checks.h"

namespace hipcts::programs {

// Holds back later work in the stream, until `released` is set.
inline volatile kernels::HoldFlags& hold_stream(hipStream_t stream) {
  void* memory = nullptr;
  CHECK_HIP(hipHostMalloc(&memory, sizeof(kernels::HoldFlags),
                          hipHostMallocMapped | hipHostMallocCoherent));
  auto* const flags = static_cast<kernels::HoldFlags*>(memory);
  *flags = {};
  kernels::hold<<<1, 1, 0, stream>>>(flags);
  CHECK_HIP(hipGetLastError());
  return *flags;
}

}  // namespace hipcts::programs
