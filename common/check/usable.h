#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <source_location>
#include <string_view>

namespace hipcts {

// Launches a kernel and checks its results: the current device is usable.
void expect_stream_works(hipStream_t stream = nullptr,
                         std::source_location where = std::source_location::current());

// Copies in, runs a kernel on and copies out the bytes, or both ends of a long range.
bool expect_usable(void* address, std::size_t size,
                   std::source_location where = std::source_location::current());

// Ends the test if a call that succeeded has left its output null, or poisoned as it was.
void require_address(std::string_view call, const void* address);

// The runtime has no allocation at this address.
void expect_not_allocated(const void* address,
                          std::source_location where = std::source_location::current());

}  // namespace hipcts
