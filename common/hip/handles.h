#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <utility>

#include "common/hip/status.h"

namespace hipcts {

// Owns any HIP handle, and fails the test if it cannot be destroyed.
//   Owned<hipGraph_t, hipGraphDestroy> graph;
//   REQUIRE_HIP(hipGraphCreate(graph.out(), 0));
// On NVIDIA HIP's functions are static, so a type that files share needs a Destroy of our own.
template <typename Handle, auto Destroy>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : handle_(other.release()) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() { reset(); }

  Handle get() const { return handle_; }
  operator Handle() const { return handle_; }
  Handle release() { return std::exchange(handle_, Handle{}); }

  // For a call's output parameter.
  Handle* out() {
    reset();
    return &handle_;
  }

  void reset() {
    if (handle_ == Handle{}) return;
    expect_no_leftover_error();
    const hipError_t result = Destroy(release());
    if (result != hipSuccess) expect_success(result, "destroying a handle");
  }

 private:
  Handle handle_{};
};

hipError_t free_device_memory(void* memory);
hipError_t free_pinned_memory(void* memory);
hipError_t destroy_event(hipEvent_t event);

// Bare allocations, without poison or guards: for tests of allocating and freeing themselves.
using DeviceMemory = Owned<void*, free_device_memory>;
using PinnedMemory = Owned<void*, free_pinned_memory>;
DeviceMemory allocate_device_memory(std::size_t bytes);

// Fails the test if the stream's work has failed, or does not end within kPatience.
bool expect_idle(hipStream_t stream);
hipError_t destroy_idle_stream(hipStream_t stream);

class Stream : public Owned<hipStream_t, destroy_idle_stream> {
 public:
  explicit Stream(unsigned flags = hipStreamDefault);
  void synchronize() const;
};

class Event : public Owned<hipEvent_t, destroy_event> {
 public:
  explicit Event(unsigned flags = hipEventDefault);
  void record(hipStream_t stream = nullptr) const;
  void synchronize() const;
  float milliseconds_since(const Event& start) const;
};

// A stream of the greatest priority. On AMD it shares no hardware queue with ordinary streams, so
// nothing but HIP's rules of order can make it wait for a held one.
Owned<hipStream_t, destroy_idle_stream> separate_stream(unsigned flags = hipStreamNonBlocking);

}  // namespace hipcts
