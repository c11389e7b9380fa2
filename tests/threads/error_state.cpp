#include <barrier>

#include "common/harness.h"

namespace hipcts {
namespace {

hipError_t cause_invalid_device() { return hipSetDevice(-1); }

hipError_t cause_invalid_value() { return hipGetDeviceCount(nullptr); }

CONFORMANCE_TEST(
    ThreadErrors, AnotherThreadDoesNotSeeOurs, covers("hipGetLastError", "hipPeekAtLastError"),
    promises("A new thread neither sees nor resets the last error of the thread that started it.",
             hip_api("hipGetLastError") + hip_api("hipPeekAtLastError"))) {
  ASSERT_EQ(cause_invalid_device(), hipErrorInvalidDevice);
  on_thread([] {
    EXPECT_HIP_SUCCESS(hipPeekAtLastError());
    EXPECT_HIP_SUCCESS(hipGetLastError());
  });
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidDevice);
}

CONFORMANCE_TEST(ThreadErrors, WeDoNotSeeAnotherThreads, covers("hipGetLastError"),
                 promises("An error on another thread does not become this thread's last error.",
                          hip_api("hipGetLastError"))) {
  on_thread([] { ASSERT_EQ(cause_invalid_device(), hipErrorInvalidDevice); });
  EXPECT_HIP_SUCCESS(hipGetLastError());
}

CONFORMANCE_TEST(
    ThreadErrors, EachThreadKeepsItsOwn, covers("hipGetLastError", "hipPeekAtLastError"),
    promises(
        "When twelve threads make calls at once, each one's last error is that of its own call.",
        hip_api("hipGetLastError") + hip_api("hipPeekAtLastError"))) {
  constexpr int kThreads = 12;
  const std::pair<hipError_t (*)(), hipError_t> causes[] = {
      {cause_invalid_device, hipErrorInvalidDevice},
      {cause_invalid_value, hipErrorInvalidValue},
      {hipDeviceSynchronize, hipSuccess}};
  std::barrier all_have_called(kThreads);
  on_threads(kThreads, [&](int thread) {
    const auto [cause, error] = causes[thread % std::size(causes)];
    EXPECT_EQ(cause(), error);
    all_have_called.arrive_and_wait();
    const std::vector got{hipPeekAtLastError(), hipGetLastError(), hipGetLastError()};
    expect_values("peek, get, get again", got, {error, error, hipSuccess});
  });
}

}  // namespace
}  // namespace hipcts
