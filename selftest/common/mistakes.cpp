#include "selftest/common/mistakes.h"

#include "common/check/sweep.h"
#include "common/device/hold.h"
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "common/platform/hip_api.h"
#include "common/reference/bits.h"

namespace hipcts {
namespace {

void store_and_check(int first, int end, MemoryKind kind = MemoryKind::device) {
  const Buffer<int> values(10, kind);
  launch(kernels::store_indices, {1, 1}, values.data(), first, end);
  expect_each("indices", values.read(), [](std::size_t i) { return i; });
}

CONFORMANCE_TEST(Mistake, None) { store_and_check(0, 10); }

CONFORMANCE_TEST(Mistake, WrongValue) {
  expect_matches("popcount of the low half", reference::popcount,
                 std::vector<std::uint64_t>{7, 0x100000000, 1});
}

CONFORMANCE_TEST(Mistake, WrongValueInASweep) {
  expect_matches_everywhere<unsigned>("wrong once", [](unsigned x) { return x; }, 0x200001);
}

CONFORMANCE_TEST(Mistake, WrongResultType) { expect_result_type("signed"); }

CONFORMANCE_TEST(Mistake, UnwrittenOutput) { store_and_check(0, 9); }

CONFORMANCE_TEST(Mistake, UnwrittenOutputNearZero) {
  expect_near("zeros", Buffer<float>(1).read(), {0.0}, 1e-3);
}

CONFORMANCE_TEST(Mistake, UnwrittenOutputBehindWrongOnes) {
  std::vector<int> got(20, 1);
  got.back() = poisoned<int>();
  expect_all("zeros", got, 0);
}

CONFORMANCE_TEST(Mistake, MisspeltKernel) { find_kernel<int>("__shlf Int"); }

// As if the headers had lost a function of the table.
HIPCTS_STAND_IN(hipError_t, hipLost, both, 5, 2);
CONFORMANCE_TEST(Mistake, LostFunction) { REQUIRE_HIP(hipLost(1, 2)); }

CONFORMANCE_TEST(Mistake, CopyInTheWrongDirection, covers("hipMemcpy")) {
  const Buffer<int> from(std::vector<int>{1, 2, 3});
  const Buffer<int> to(std::vector<int>{4, 5, 6});
  REQUIRE_HIP(hipMemcpy(from.data(), to.data(), 3 * sizeof(int), hipMemcpyDeviceToDevice));
  expect_each("copy", to.read(), [](std::size_t i) { return i + 1; });
}

CONFORMANCE_TEST(Mistake, Overrun) { store_and_check(0, 11); }

CONFORMANCE_TEST(Mistake, Underrun) { store_and_check(-1, 10, MemoryKind::pinned); }

CONFORMANCE_TEST(Mistake, LeftoverError) { static_cast<void>(hipSetDevice(-1)); }

CONFORMANCE_TEST(Mistake, LeftoverErrorBeforeCleanUp) {
  const Buffer<int> freed_later(1);
  static_cast<void>(hipSetDevice(-1));
}

CONFORMANCE_TEST(Mistake, FailedCallOnAThread) {
  on_thread([] { REQUIRE_HIP(hipSetDevice(-1)); });
}

CONFORMANCE_TEST(Mistake, CallThatDoesNotWait) {
  const HeldStream held;
  held.expect_blocks("doing nothing", [] {});
}

CONFORMANCE_TEST(Mistake, NothingCompared) { expect_all("nothing", std::vector<int>{}, 0); }

CONFORMANCE_TEST(Mistake, MissingModule) { const Module module("no/such"); }

CONFORMANCE_TEST(Mistake, MissingCapability) { require_capability(false, "a time machine"); }

CONFORMANCE_TEST(Mistake, UnfinishedWork) {
  const Buffer<kernels::HoldFlags> flags(std::vector<kernels::HoldFlags>(1), MemoryKind::pinned);
  const BackgroundCall release_once_noticed([&] {
    eventually([] { return ::testing::Test::HasFailure(); }, 2 * kPatience);
    std::atomic_ref(flags.host()->released).store(1);
  });
  const Stream stream;
  launch(kernels::hold, {1, 1, 0, stream}, flags.data());
}

}  // namespace
}  // namespace hipcts
