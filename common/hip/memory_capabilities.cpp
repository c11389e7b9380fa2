#include "common/hip/memory_capabilities.h"

#include <fmt/format.h>
#include <unistd.h>

#include "common/hip/device.h"
#include "common/hip/host_link.h"
#include "common/hip/status.h"
#include "common/platform/memory.h"
#include "common/platform/platform.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

void require_fine_grained_device_memory() {
  require_amd("hipExtMallocWithFlags");
#ifdef __HIP_PLATFORM_AMD__
  require_capability(device_attribute(hipDeviceAttributeFineGrainSupport) != 0,
                     "fine-grained device memory");
#endif
}

}  // namespace

void require_arrays() {
  require_capability(kNvidia || device_attribute(hipDeviceAttributeImageSupport) != 0, "images");
}

void require_memory_pools() {
  if (device_attribute(hipDeviceAttributeMemoryPoolsSupported) != 0) return;
  hipMemPool_t pool = nullptr;
  const hipError_t result = hipDeviceGetDefaultMemPool(&pool, settings().device);
  expect_error(result, {hipSuccess, hipErrorNotSupported}, "hipDeviceGetDefaultMemPool");
  require_capability(result == hipSuccess, "memory pools");
}

bool reports_virtual_memory() {
  const auto attribute = virtual_memory_attribute();
  return attribute && device_attribute(*attribute) != 0;
}

void require_virtual_memory() {
  require_capability(reports_virtual_memory(), "virtual memory management");
}

void skip_if_refused_for_fine_grain(hipError_t result) {
  if (kNvidia || result != hipErrorOutOfMemory) return;
  static_cast<void>(hipGetLastError());
  require_fine_grained_device_memory();
}

DeviceMemory allocate_fine_grained_device_memory([[maybe_unused]] std::size_t bytes) {
  require_fine_grained_device_memory();
  DeviceMemory memory;
#ifdef __HIP_PLATFORM_AMD__
  REQUIRE_HIP(hipExtMallocWithFlags(memory.out(), bytes, hipDeviceMallocFinegrained));
#endif
  return memory;
}

std::size_t free_device_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE_HIP(hipMemGetInfo(&free, &total));
  return free;
}

void require_free_memory(std::size_t bytes) {
  // An integrated GPU counts as free what the host's other programs are using.
  constexpr std::size_t kLargestShare = 8;
  const std::size_t of_host = std::size_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  require_capability(
      !shares_host_memory() || bytes <= of_host / kLargestShare,
      fmt::format("{} MiB, which is more than an eighth of the memory that the GPU shares with the "
                  "host",
                  bytes / kMiB));
  constexpr std::size_t kSpareMemory = 2048 * kMiB;
  const std::size_t needed = bytes + kSpareMemory;
  require_capability(free_device_bytes() >= needed,
                     fmt::format("{} MiB of free memory", needed / kMiB));
}

}  // namespace hipcts
