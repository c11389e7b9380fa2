#include "common/check/default_streams.h"

#include <gtest/gtest.h>

#include "common/hip/handles.h"
#include "common/hip/held_stream.h"

namespace hipcts {

hipStream_t default_stream_of(StreamChoice issue) {
  return issue == StreamChoice::null_stream || issue == StreamChoice::given ? nullptr
                                                                            : hipStreamPerThread;
}

void for_each_stream(StreamChoice issue,
                     const std::function<void(hipStream_t, hipStream_t)>& check) {
  const auto check_in = [&](const char* name, hipStream_t stream, hipStream_t argument) {
    SCOPED_TRACE(name);
    check(stream, argument);
  };
  check_in("in the call's default stream", default_stream_of(issue), nullptr);
  if (issue == StreamChoice::null_stream || issue == StreamChoice::per_thread) return;
  check_in("in hipStreamPerThread", hipStreamPerThread, hipStreamPerThread);
  const Stream created(hipStreamNonBlocking);
  check_in("in a non-blocking stream", created, created);
}

void expect_avoids_the_null_stream(std::string_view name, const std::function<hipError_t()>& call) {
  const auto call_and_wait = [&] {
    const hipError_t result = call();
    return result != hipSuccess ? result : hipStreamSynchronize(hipStreamPerThread);
  };
  // Whatever the runtime sets up on first use may wait for the device.
  REQUIRE_HIP(call_and_wait());
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  held.expect_does_not_block(name, call_and_wait);
}

}  // namespace hipcts
