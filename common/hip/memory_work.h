#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <source_location>
#include <string_view>

#include "common/check/compare.h"
#include "common/hip/ordering.h"
#include "common/reference/boxes.h"

// What the tests of allocations, copies and memsets have in common.
namespace hipcts {

// The stream in which a copy or memset does its work.
enum class Issue {
  null_stream,          // hipMemcpy
  per_thread,           // hipMemcpy_spt
  given,                // hipMemcpyAsync
  given_or_per_thread,  // hipMemcpyAsync_spt, for which null means the per-thread stream
};

// The stream of a call that is given a null one, or none.
hipStream_t default_stream_of(Issue issue);

// Calls `check` for each stream that such a call can use, with the argument that selects it.
void for_each_stream(Issue issue,
                     const std::function<void(hipStream_t stream, hipStream_t argument)>& check);

// `call` does its work in the per-thread stream, and so does not wait for other blocking streams.
void expect_avoids_the_null_stream(std::string_view name, const std::function<hipError_t()>& call);

// Launches a kernel that changes every whole word of the bytes; scramble() is its reference.
void enqueue_scramble(void* address, std::size_t size, hipStream_t stream = nullptr);
void scramble(reference::Bytes& bytes);

reference::Bytes read_bytes(const void* address, std::size_t size);
void write_bytes(void* address, const reference::Bytes& bytes);

// Copies in, runs a kernel on and copies out the bytes, or both ends of a long range.
bool expect_usable(void* address, std::size_t size,
                   std::source_location where = std::source_location::current());

// Ends the test if a call that succeeded has left its output null, or poisoned as it was.
void require_address(std::string_view call, const void* address);

// The runtime has no allocation at this address.
void expect_not_allocated(const void* address,
                          std::source_location where = std::source_location::current());

// A page for the sound arguments of a bad call. Never freed, as that would wipe the last error.
void* spare_device_memory();

inline constexpr std::size_t kMiB = std::size_t{1} << 20;
inline constexpr std::size_t k4GiB = std::size_t{1} << 32;

// No machine has this much, and the last three wrap around when they are rounded up.
inline constexpr std::array kImpossibleSizes{std::size_t{1} << 60, std::size_t{1} << 63, 0 - kMiB,
                                             std::size_t{0} - 255, std::size_t{0} - 1};

std::size_t free_device_bytes();
// Skips the test unless the device has this much memory free, and some to spare for others. Of
// memory that it shares with the host, a test gets at most an eighth.
void require_free_memory(std::size_t bytes);

inline void* offset_by(const void* address, std::size_t bytes) {
  return const_cast<char*>(static_cast<const char*>(address)) + bytes;
}

}  // namespace hipcts
