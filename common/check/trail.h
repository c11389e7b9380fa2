#pragma once

#include <hip/hip_runtime_api.h>

#include <source_location>
#include <string_view>
#include <vector>

#include "common/device/steps.h"
#include "common/hip/buffer.h"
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

}  // namespace hipcts
