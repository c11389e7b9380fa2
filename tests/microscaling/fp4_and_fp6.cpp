// hip_fp4.h and hip_fp6.h. Their comments say that the rounding mode is ignored, so it is always
// hipRoundNearest.
#include "common/harness.h"
#include "tests/microscaling/conversion.h"

namespace hipcts::mx {
namespace {

using namespace reference;

Citation fp4_and_fp6_written_in() {
  return hip_manual("Low precision floating point types") + ocp_specification() +
         cuda_api("FP4 and FP6 Intrinsics");
}

CONFORMANCE_TABLE(Fp4AndFp6Functions) {
  const std::vector<Function> functions{
      {"__hip_cvt_float_to_fp4", {kFloat}, kFp4, 1},
      {"__hip_cvt_float2_to_fp4x2", {kFloat}, kFp4, 2},
      {"__hip_cvt_double_to_fp4", {kDouble}, kFp4, 1},
      {"__hip_cvt_double2_to_fp4x2", {kDouble}, kFp4, 2},
      {"__hip_cvt_halfraw_to_fp4", {kHalf}, kFp4, 1},
      {"__hip_cvt_halfraw2_to_fp4x2", {kHalf}, kFp4, 2},
      {"__hip_cvt_bfloat16raw_to_fp4", {kBfloat16}, kFp4, 1},
      {"__hip_cvt_bfloat16raw2_to_fp4x2", {kBfloat16}, kFp4, 2},
      {"__hip_cvt_fp4_to_halfraw", kFp4, {kHalf}, 1},
      {"__hip_cvt_fp4x2_to_halfraw2", kFp4, {kHalf}, 2},
      {"__hip_cvt_float_to_fp6", {kFloat}, kFp6, 1},
      {"__hip_cvt_float2_to_fp6x2", {kFloat}, kFp6, 2},
      {"__hip_cvt_double_to_fp6", {kDouble}, kFp6, 1},
      {"__hip_cvt_double2_to_fp6x2", {kDouble}, kFp6, 2},
      {"__hip_cvt_halfraw_to_fp6", {kHalf}, kFp6, 1},
      {"__hip_cvt_halfraw2_to_fp6x2", {kHalf}, kFp6, 2},
      {"__hip_cvt_bfloat16raw_to_fp6", {kBfloat16}, kFp6, 1},
      {"__hip_cvt_bfloat16raw2_to_fp6x2", {kBfloat16}, kFp6, 2},
      {"__hip_cvt_fp6_to_halfraw", kFp6, {kHalf}, 1},
      {"__hip_cvt_fp6x2_to_halfraw2", kFp6, {kHalf}, 2},
  };
  add_functions(functions, fp4_and_fp6_written_in());
}

CONFORMANCE_TABLE(Fp4AndFp6Classes) {
  std::vector<Member> single{
      {".operator float", kFloat},
      {".operator double", kDouble},
      {".operator __half_raw", kHalf},
      {".operator __hip_bfloat16_raw", kBfloat16},
  };
  for (const Format& from : {kInt16, kUint16, kInt32, kUint32, kLong, kUnsignedLong, kInt64,
                             kUint64, kFloat, kDouble, kHalf, kBfloat16}) {
    single.push_back({fmt::format("({})", from.name), from});
  }
  const std::vector<Member> pair{
      {"(float2)", kFloat},
      {"(double2)", kDouble},
      {"(__half2)", kHalf},
      {"(__hip_bfloat162)", kBfloat16},
      {".operator float2", kFloat},
      {".operator double2", kDouble},
      {".operator __half2_raw", kHalf},
      {".operator __hip_bfloat162_raw", kBfloat16},
  };
  const std::vector<Member> quad{
      {"(float4)", kFloat},          {"(double4)", kDouble},
      {"(__half2, __half2)", kHalf}, {"(__hip_bfloat162, __hip_bfloat162)", kBfloat16},
      {".operator float4", kFloat},  {".operator double4", kDouble},
  };
  const std::vector<Class> classes{
      {"__hip_fp4_e2m1", kE2m1, 1, single}, {"__hip_fp4x2_e2m1", kE2m1, 2, pair},
      {"__hip_fp4x4_e2m1", kE2m1, 4, quad}, {"__hip_fp6_e2m3", kE2m3, 1, single},
      {"__hip_fp6x2_e2m3", kE2m3, 2, pair}, {"__hip_fp6x4_e2m3", kE2m3, 4, quad},
      {"__hip_fp6_e3m2", kE3m2, 1, single}, {"__hip_fp6x2_e3m2", kE3m2, 2, pair},
      {"__hip_fp6x4_e3m2", kE3m2, 4, quad},
  };
  add_classes(classes, fp4_and_fp6_written_in());
}

CONFORMANCE_TEST(
    MxHeaders, Fp4AndFp6WorkTogether, covers("__hip_fp4_e2m1", "__hip_fp6_e2m3"),
    from_level(Level::standard),
    promises("A file that includes hip_fp4.h and hip_fp6.h can use the types of both.",
             document("no document; a program may include any of HIP's public headers together"))) {
  require_microscaling();
  load_isolated("microscaling/fp4_and_fp6");
  std::vector<std::uint8_t> every_fp4(kE2m1.mask() + 1);
  std::iota(every_fp4.begin(), every_fp4.end(), 0);
  const auto same_value_in_fp6 = [](std::uint8_t fp4) {
    return static_cast<std::uint8_t>(encode(kE2m3, decode(kE2m1, fp4)));
  };
  expect_matches("fp4 to fp6", same_value_in_fp6, every_fp4);
}

}  // namespace
}  // namespace hipcts::mx
