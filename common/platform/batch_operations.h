#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <cstdint>

// Elements for hipStreamBatchMemOp. Without that call they are placeholders that reach its skip.
namespace hipcts {

#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 60400000

// Writes 32 or 64 bits, by the type of `value`.
template <typename Word>
hipStreamBatchMemOpParams batched_write(void* address, Word value) {
  hipStreamBatchMemOpParams operation{};
  operation.writeValue.operation =
      sizeof value == 4 ? hipStreamMemOpWriteValue32 : hipStreamMemOpWriteValue64;
  operation.writeValue.address = address;
  operation.writeValue.value64 = value;
  return operation;
}

inline hipStreamBatchMemOpParams batched_wait_for_equal(void* address, std::uint64_t value) {
  hipStreamBatchMemOpParams operation{};
  operation.waitValue.operation = hipStreamMemOpWaitValue64;
  operation.waitValue.address = address;
  operation.waitValue.value64 = value;
  operation.waitValue.flags = hipStreamWaitValueEq;
  return operation;
}

#else

inline int batched_write(void*, std::uint64_t) { return 0; }
inline int batched_wait_for_equal(void*, std::uint64_t) { return 0; }

#endif

}  // namespace hipcts
