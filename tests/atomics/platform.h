#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "common/hip/device.h"
#include "common/hip/handles.h"
#include "common/hip/host_link.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/memory.h"
#include "common/platform/platform.h"

namespace hipcts {

// Whether the device's threads may use atomics on coherent host memory among themselves.
inline bool has_atomics_on_host_memory() { return kNvidia || link_carries_atomics(); }

// On NVIDIA, where there is only one granularity, skips the test.
inline DeviceMemory allocate_fine_grained_device_memory([[maybe_unused]] std::size_t bytes) {
  require_amd("hipExtMallocWithFlags");
  DeviceMemory memory;
#ifdef __HIP_PLATFORM_AMD__
  const hipError_t result = hipExtMallocWithFlags(memory.out(), bytes, hipDeviceMallocFinegrained);
  skip_if_refused_for_fine_grain(result);
  require_success(result, "hipExtMallocWithFlags");
#endif
  return memory;
}

}  // namespace hipcts
