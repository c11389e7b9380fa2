#pragma once

#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "tests/interop/platform.h"

namespace hipcts {

// More than the runtime carves out of a block that other allocations share.
inline constexpr std::size_t kOwnBlockSize = 4 * kMiB;

// The caller owns the descriptor.
inline int export_dma_buffer(void* address, std::size_t size) {
  int descriptor = -1;
  REQUIRE_HIP(hipMemGetHandleForAddressRange(&descriptor, to_deviceptr(address), size,
                                             hipMemRangeHandleTypeDmaBufFd, 0));
  if (descriptor < 0) throw Failure("hipMemGetHandleForAddressRange gave no descriptor");
  return descriptor;
}

}  // namespace hipcts
