#pragma once

#include <array>

#include "common/check/default_streams.h"
#include "common/platform/memory.h"

// Every memset behind one signature, so that each promise is written once for all of them.
namespace hipcts {

using reference::Extent;

struct Fill {
  void* first;
  Extent extent;  // of the memory; the width is the pitch
  Extent box;     // the width counts bytes
  std::uint32_t value;
  hipStream_t stream;
};

struct MemsetCall {
  const char* function;
  int rank;
  std::size_t value_size;
  StreamChoice issue;
  hipError_t (*make)(const Fill&);
};

#define CALL(function, rank, size, issue, ...)              \
  MemsetCall {                                              \
    #function, rank, size, StreamChoice::issue,             \
        [](const Fill& f) { return function(__VA_ARGS__); } \
  }

// A function with its asynchronous form, and then with the per-thread forms of both as well.
#define TWO_CALLS(function, rank, size, ...)            \
  CALL(function, rank, size, null_stream, __VA_ARGS__), \
      CALL(function##Async, rank, size, given, __VA_ARGS__, f.stream)
#define FOUR_CALLS(function, rank, ...)                       \
  TWO_CALLS(function, rank, 1, __VA_ARGS__),                  \
      CALL(function##_spt, rank, 1, per_thread, __VA_ARGS__), \
      CALL(function##Async_spt, rank, 1, given_or_per_thread, __VA_ARGS__, f.stream)

inline constexpr std::array kMemsetCalls{
    FOUR_CALLS(hipMemset, 1, f.first, f.value, f.box.width),
    TWO_CALLS(hipMemsetD8, 1, 1, to_deviceptr(f.first), f.value, f.box.width),
    TWO_CALLS(hipMemsetD16, 1, 2, to_deviceptr(f.first), f.value, f.box.width / 2),
    TWO_CALLS(hipMemsetD32, 1, 4, to_deviceptr(f.first), f.value, f.box.width / 4),
    FOUR_CALLS(hipMemset2D, 2, f.first, f.extent.width, f.value, f.box.width, f.box.height),
    FOUR_CALLS(hipMemset3D, 3,
               make_hipPitchedPtr(f.first, f.extent.width, f.extent.width, f.extent.height),
               f.value, make_hipExtent(f.box.width, f.box.height, f.box.depth)),
};

#undef CALL
#undef TWO_CALLS
#undef FOUR_CALLS

}  // namespace hipcts
