#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <cstddef>

#include "common/hip/handles.h"

namespace hipcts {

// These skip the test unless the device reports the capability.
void require_arrays();
void require_virtual_memory();
// HIP 5 reports no pools and yet hands them out, so this skips only if the runtime refuses as well.
void require_memory_pools();

bool reports_virtual_memory();

// Fine-grained device memory takes a PCIe set-up that not every machine has. Skips the test if an
// allocation ran out of memory on a device that reports no such memory.
void skip_if_refused_for_fine_grain(hipError_t result);

// Skips the test on a device that reports no such memory, where HIP may hand out coarse-grained
// memory in its place; and on NVIDIA, where there is only one granularity.
DeviceMemory allocate_fine_grained_device_memory(std::size_t bytes);

inline constexpr std::size_t kMiB = std::size_t{1} << 20;
inline constexpr std::size_t k4GiB = std::size_t{1} << 32;

// No machine has this much, and the last three wrap around when they are rounded up.
inline constexpr std::array kImpossibleSizes{std::size_t{1} << 60, std::size_t{1} << 63, 0 - kMiB,
                                             std::size_t{0} - 255, std::size_t{0} - 1};

std::size_t free_device_bytes();
// Skips the test unless the device has this much memory free, and some to spare for others. Of
// memory that it shares with the host, a test gets at most an eighth.
void require_free_memory(std::size_t bytes);

}  // namespace hipcts
