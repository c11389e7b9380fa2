#pragma once

#include <linux/kfd_ioctl.h>

#include <cerrno>
#include <cstdint>
#include <span>

namespace hipsim {

inline constexpr std::uint64_t kPageSize = 4096;
inline constexpr std::uint64_t kDeviceMemorySize = std::uint64_t{8} << 30;

// The names by which the driver's clients know device `index`.
inline constexpr std::uint32_t kFirstGpuId = 0x5100;
inline constexpr std::uint32_t kFirstRenderMinor = 128;
inline constexpr std::uint32_t kFirstPciBus = 1;
inline constexpr std::uint32_t kAmdVendorId = 0x1002;

// Thrown to fail a request with this errno.
struct Refusal {
  int error;
};

inline void require(bool condition, int error = EINVAL) {
  if (!condition) throw Refusal{error};
}

// An array that a request points to.
template <typename T>
std::span<T> user_array(std::uint64_t address, std::size_t count) {
  require(address != 0 || count == 0, EFAULT);
  return {reinterpret_cast<T*>(address), count};
}

// Requests that are newer than the oldest supported linux/kfd_ioctl.h.
struct AvailableMemoryArgs {
  std::uint64_t available;
  std::uint32_t gpu_id;
};

struct ExportDmaBufferArgs {
  std::uint64_t handle;
  std::uint32_t flags;
  std::int32_t fd;
};

struct StorageRequest {
  static constexpr std::uint32_t kRead = 1;
  static constexpr std::uint32_t kWrite = 2;

  std::uint64_t handle;
  std::uint64_t buffer_offset;
  std::int64_t file_offset;
  std::uint64_t size;
  std::uint32_t operation;
  std::int32_t fd;
};

struct StorageResult {
  std::uint64_t copied;
  std::int32_t status;
};

union StorageArgs {
  StorageRequest request;
  StorageResult result;
};

inline constexpr unsigned kAvailableMemoryRequest = 0x23;
inline constexpr unsigned kExportDmaBufferRequest = 0x24;
inline constexpr unsigned kDebugTrapRequest = 0x26;
// From here on the numbers belong to AMD's own build of the driver, not to mainline Linux.
inline constexpr unsigned kFirstVendorRequest = 0x80;
inline constexpr unsigned kStorageRequest = 0x87;

}  // namespace hipsim
