#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"

namespace hipcts {
namespace {

using CuMask = std::vector<std::uint32_t>;

// A bit for each compute unit that `wanted` picks.
CuMask mask_of(bool (*wanted)(int unit)) {
  const int units = device_properties().multiProcessorCount;
  CuMask mask((units + 31) / 32);
  for (int unit = 0; unit < units; ++unit) mask[unit / 32] |= unsigned{wanted(unit)} << unit % 32;
  return mask;
}

void expect_mask(hipStream_t stream, const CuMask& want) {
  CuMask got(want.size() + 1, poisoned<std::uint32_t>());
  REQUIRE_HIP(hipExtStreamGetCUMask(stream, want.size(), got.data()));
  EXPECT_EQ(got.back(), poisoned<std::uint32_t>()) << "wrote past the mask";
  got.pop_back();
  expect_values("compute unit mask", got, want);
}

// Units go in pairs, since that is how RDNA GPUs hand them out.
CONFORMANCE_TEST(
    CuMask, IsKeptAndTheStreamWorks,
    covers("hipExtStreamCreateWithCUMask", "hipExtStreamGetCUMask"),
    promises("A stream with a CU mask runs kernels, and hipExtStreamGetCUMask gives that mask.",
             hip_api("hipExtStreamCreateWithCUMask") + hip_api("hipExtStreamGetCUMask"))) {
  for (const CuMask& mask : {mask_of([](int unit) { return unit % 4 < 2; }),
                             mask_of([](int unit) { return unit != 0 && unit != 1; })}) {
    if (mask == CuMask(mask.size())) continue;
    Owned<hipStream_t, destroy_idle_stream> stream;
    REQUIRE_HIP(hipExtStreamCreateWithCUMask(stream.out(), mask.size(), mask.data()));
    expect_mask(stream, mask);
    expect_stream_works(stream);
  }
}

CONFORMANCE_TEST(
    CuMask, IgnoresUnitsThatDoNotExist, covers("hipExtStreamCreateWithCUMask"),
    promises("hipExtStreamCreateWithCUMask ignores the bits past the device's last compute unit.",
             hip_api("hipExtStreamCreateWithCUMask"))) {
  const CuMask all = mask_of([](int) { return true; });
  const CuMask too_long(all.size() + 2, ~0U);
  Owned<hipStream_t, destroy_idle_stream> stream;
  REQUIRE_HIP(hipExtStreamCreateWithCUMask(stream.out(), too_long.size(), too_long.data()));
  expect_mask(stream, all);
  expect_stream_works(stream);
}

// The header: "each active bit represents one active CU". Only a mask takes units from a stream.
CONFORMANCE_TABLE(DefaultCuMask) {
  add_test_per_stream_kind(
      "CuMask", "HasEveryUnit", covers("hipExtStreamGetCUMask"),
      promises(
          "hipExtStreamGetCUMask gives every compute unit for a stream that was given no mask.",
          hip_api("hipExtStreamGetCUMask")),
      [](const AnyStream& stream) { expect_mask(stream, mask_of([](int) { return true; })); });
}

CONFORMANCE_TABLE(BadCuMaskCalls) {
  const Errors invalid{hipErrorInvalidValue};
  const auto stream = unread_output<hipStream_t>;
  const auto word = unread_output<std::uint32_t>;
  add_bad_calls("BadStream", {{"hipExtStreamCreateWithCUMask", "NullMask", invalid,
                               [=] { return hipExtStreamCreateWithCUMask(stream(), 1, nullptr); }},
                              {"hipExtStreamCreateWithCUMask", "EmptyMask", invalid,
                               [=] { return hipExtStreamCreateWithCUMask(stream(), 0, word()); }},
                              {"hipExtStreamGetCUMask", "NullOutput", invalid,
                               [] { return hipExtStreamGetCUMask(nullptr, 64, nullptr); }},
                              {"hipExtStreamGetCUMask", "TooLittleRoom", invalid,
                               [=] { return hipExtStreamGetCUMask(nullptr, 0, word()); }}});
}

}  // namespace
}  // namespace hipcts
