#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <source_location>
#include <string_view>
#include <thread>
#include <vector>

#include "common/device/steps.h"
#include "common/hip/buffer.h"
#include "common/hip/handles.h"
#include "common/hip/held_stream.h"

namespace hipcts {

// The order in which numbered steps ran. Declare it before any HeldStream.
class Trail {
 public:
  using Steps = std::vector<unsigned>;

  Trail();

  // Launches a kernel that adds `step`.
  void enqueue(hipStream_t stream, unsigned step) const;
  // Adds `step` from the host at once, without a HIP call.
  void add(unsigned step) const;

  // Looks without waiting.
  bool expect(std::string_view when, const Steps& want,
              std::source_location where = std::source_location::current()) const;
  // Waits, without a HIP call, for as many steps as are wanted.
  bool expect_soon(std::string_view when, const Steps& want,
                   std::source_location where = std::source_location::current()) const;
  // The trail is `while_held` as long as the hold lasts, and becomes `released` after it.
  void expect_around_release(const HeldStream& held, const Steps& while_held, const Steps& released,
                             std::source_location where = std::source_location::current()) const;

 private:
  Steps so_far() const;

  Buffer<kernels::StepLog> log_;
};

// A stream of the greatest priority. On AMD it shares no hardware queue with ordinary streams, so
// nothing but HIP's rules of order can make it wait for a held one.
Owned<hipStream_t, destroy_idle_stream> separate_stream(unsigned flags = hipStreamNonBlocking);

// Like HeldStream's expect_blocks and expect_does_not_block, but `call` is made on this thread, so
// that it sees this thread's current device and per-thread stream.
void expect_waits(const HeldStream& held, std::string_view name,
                  const std::function<hipError_t()>& call,
                  std::source_location where = std::source_location::current());
void expect_does_not_wait(const HeldStream& held, std::string_view name,
                          const std::function<hipError_t()>& call,
                          std::source_location where = std::source_location::current());

// Launches a kernel and checks its results: the current device is usable.
void expect_stream_works(hipStream_t stream = nullptr,
                         std::source_location where = std::source_location::current());

// Lingers and then releases, on another thread: for a call that may or may not wait for the hold.
std::jthread release_soon(const HeldStream& held);

}  // namespace hipcts
