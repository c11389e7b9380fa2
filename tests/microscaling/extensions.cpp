// The conversions of hip_ext_ocp.h. HIP's manual supports them on every AMD GPU: gfx950 has
// instructions for them, and the header has code for the others.
#include "common/harness.h"
#include "tests/microscaling/conversion.h"

namespace hipcts::mx {
namespace {

using namespace reference;

Citation extensions_written_in() {
  return hip_manual("Low precision floating point types, HIP Extensions") + ocp_specification();
}

CONFORMANCE_TABLE(ExtensionFunctions) {
  const std::vector<Function> functions{
      {"__amd_cvt_bf16x2_to_fp4x2_scale", {kBfloat16}, kFp4, 2},
      {"__amd_cvt_floatx2_to_fp4x2_scale", {kFloat}, kFp4, 2},
      {"__amd_cvt_fp16x2_to_fp4x2_scale", {kHalf}, kFp4, 2},
      {"__amd_cvt_bf16x8_to_fp4x8_scale", {kBfloat16}, kFp4, 8},
      {"__amd_cvt_floatx8_to_fp4x8_scale", {kFloat}, kFp4, 8},
      {"__amd_cvt_fp16x8_to_fp4x8_scale", {kHalf}, kFp4, 8},
      {"__amd_cvt_bf16x2_to_fp4x2_sr_scale", {kBfloat16}, kFp4, 2},
      {"__amd_cvt_floatx2_to_fp4x2_sr_scale", {kFloat}, kFp4, 2},
      {"__amd_cvt_fp16x2_to_fp4x2_sr_scale", {kHalf}, kFp4, 2},
      {"__amd_cvt_bf16x8_to_fp4x8_sr_scale", {kBfloat16}, kFp4, 8},
      {"__amd_cvt_floatx8_to_fp4x8_sr_scale", {kFloat}, kFp4, 8},
      {"__amd_cvt_fp16x8_to_fp4x8_sr_scale", {kHalf}, kFp4, 8},
      {"__amd_cvt_fp4x2_to_bf16x2_scale", kFp4, {kBfloat16}, 2},
      {"__amd_cvt_fp4x2_to_floatx2_scale", kFp4, {kFloat}, 2},
      {"__amd_cvt_fp4x2_to_fp16x2_scale", kFp4, {kHalf}, 2},
      {"__amd_cvt_fp4x8_to_bf16x8_scale", kFp4, {kBfloat16}, 8},
      {"__amd_cvt_fp4x8_to_floatx8_scale", kFp4, {kFloat}, 8},
      {"__amd_cvt_fp4x8_to_fp16x8_scale", kFp4, {kHalf}, 8},

      {"__amd_cvt_bf16x32_to_fp6x32_scale", {kBfloat16}, kFp6, 32},
      {"__amd_cvt_floatx16_floatx16_to_fp6x32_scale", {kFloat}, kFp6, 32},
      {"__amd_cvt_floatx32_to_fp6x32_scale", {kFloat}, kFp6, 32},
      {"__amd_cvt_fp16x32_to_fp6x32_scale", {kHalf}, kFp6, 32},
      {"__amd_cvt_bf16x32_to_fp6x32_sr_scale", {kBfloat16}, kFp6, 32},
      {"__amd_cvt_floatx32_to_fp6x32_sr_scale", {kFloat}, kFp6, 32},
      {"__amd_cvt_fp16x32_to_fp6x32_sr_scale", {kHalf}, kFp6, 32},
      {"__amd_cvt_fp6x32_to_bf16x32_scale", kFp6, {kBfloat16}, 32},
      {"__amd_cvt_fp6x32_to_floatx32_scale", kFp6, {kFloat}, 32},
      {"__amd_cvt_fp6x32_to_fp16x32_scale", kFp6, {kHalf}, 32},

      {"__amd_cvt_bf16x2_to_fp8x2_scale", {kBfloat16}, kFp8, 2},
      {"__amd_cvt_floatx2_to_fp8x2", {kFloat}, kFp8, 2},
      {"__amd_cvt_floatx2_to_fp8x2_scale", {kFloat}, kFp8, 2},
      {"__amd_cvt_fp16x2_to_fp8x2", {kHalf}, kFp8, 2},
      {"__amd_cvt_fp16x2_to_fp8x2_scale", {kHalf}, kFp8, 2},
      {"__amd_cvt_bf16x8_to_fp8x8_scale", {kBfloat16}, kFp8, 8},
      {"__amd_cvt_floatx8_to_fp8x8_scale", {kFloat}, kFp8, 8},
      {"__amd_cvt_fp16x8_to_fp8x8_scale", {kHalf}, kFp8, 8},
      {"__amd_cvt_bf16_to_fp8_sr_scale", {kBfloat16}, kFp8, 1},
      {"__amd_cvt_float_to_fp8_sr", {kFloat}, kFp8, 1},
      {"__amd_cvt_float_to_fp8_sr_scale", {kFloat}, kFp8, 1},
      {"__amd_cvt_fp16_to_fp8_sr", {kHalf}, kFp8, 1},
      {"__amd_cvt_fp16_to_fp8_sr_scale", {kHalf}, kFp8, 1},
      {"__amd_cvt_bf16x8_to_fp8x8_sr_scale", {kBfloat16}, kFp8, 8},
      {"__amd_cvt_floatx8_to_fp8x8_sr_scale", {kFloat}, kFp8, 8},
      {"__amd_cvt_fp16x8_to_fp8x8_sr_scale", {kHalf}, kFp8, 8},
      {"__amd_cvt_fp8_to_bf16_scale", kFp8, {kBfloat16}, 1},
      {"__amd_cvt_fp8_to_float", kFp8, {kFloat}, 1},
      {"__amd_cvt_fp8_to_float_scale", kFp8, {kFloat}, 1},
      {"__amd_cvt_fp8_to_fp16", kFp8, {kHalf}, 1},
      {"__amd_cvt_fp8_to_fp16_scale", kFp8, {kHalf}, 1},
      {"__amd_cvt_fp8x2_to_bf16x2_scale", kFp8, {kBfloat16}, 2},
      {"__amd_cvt_fp8x2_to_floatx2", kFp8, {kFloat}, 2},
      {"__amd_cvt_fp8x2_to_floatx2_scale", kFp8, {kFloat}, 2},
      {"__amd_cvt_fp8x2_to_fp16x2", kFp8, {kHalf}, 2},
      {"__amd_cvt_fp8x2_to_fp16x2_scale", kFp8, {kHalf}, 2},
      {"__amd_cvt_fp8x8_to_bf16x8_scale", kFp8, {kBfloat16}, 8},
      {"__amd_cvt_fp8x8_to_floatx8_scale", kFp8, {kFloat}, 8},
      {"__amd_cvt_fp8x8_to_fp16x8_scale", kFp8, {kHalf}, 8},

      {"__amd_cvt_float_to_fp16_sr", {kFloat}, {kHalf}, 1},
      {"__amd_cvt_float_to_bf16_sr", {kFloat}, {kBfloat16}, 1},
      {"__amd_cvt_float_float_to_fp16x2_sr", {kFloat}, {kHalf}, 2},
  };
  add_functions(functions, extensions_written_in());
}

CONFORMANCE_TABLE(ExtensionClasses) {
  const std::vector<Member> fp8{
      {"(float)", kFloat},
      {"(float, seed)", kFloat},
      {"(float, seed, scale)", kFloat},
      {"(fp16, seed, scale)", kHalf},
      {"(bf16, seed, scale)", kBfloat16},
      {".get_scaled_float", kFloat},
      {".get_scaled_fp16", kHalf},
      {".get_scaled_bf16", kBfloat16},
      {".operator float", kFloat},
  };
  const std::vector<Member> any_pair{
      {"(float, float, scale)", kFloat}, {"(floatx2, scale)", kFloat},
      {"(fp16x2, scale)", kHalf},        {"(bf16x2, scale)", kBfloat16},
      {".get_scaled_floatx2", kFloat},   {".get_scaled_fp16x2", kHalf},
      {".get_scaled_bf16x2", kBfloat16},
  };
  std::vector<Member> fp8x2 = any_pair;
  fp8x2.insert(fp8x2.end(), {{"(float, float)", kFloat},
                             {"(floatx2)", kFloat},
                             {".operator __amd_floatx2_storage_t", kFloat}});
  std::vector<Member> fp4x2 = any_pair;
  fp4x2.insert(fp4x2.end(), {{"(floatx2, seed, scale)", kFloat},
                             {"(fp16x2, seed, scale)", kHalf},
                             {"(bf16x2, seed, scale)", kBfloat16}});
  const std::vector<Member> fp6x32{
      {"(floatx16, floatx16, scale)", kFloat}, {"(fp16x32, scale)", kHalf},
      {"(bf16x32, scale)", kBfloat16},         {"(floatx32, seed, scale)", kFloat},
      {"(fp16x32, seed, scale)", kHalf},       {"(bf16x32, seed, scale)", kBfloat16},
      {".get_scaled_floatx32", kFloat},        {".get_scaled_fp16x32", kHalf},
      {".get_scaled_bf16x32", kBfloat16},
  };
  const std::vector<Class> classes{
      {"__hipext_ocp_fp8_e4m3", kE4m3, 1, fp8},
      {"__hipext_ocp_fp8_e5m2", kE5m2, 1, fp8},
      {"__hipext_ocp_fp8x2_e4m3", kE4m3, 2, fp8x2},
      {"__hipext_ocp_fp8x2_e5m2", kE5m2, 2, fp8x2},
      {"__hipext_ocp_fp6x32_e2m3", kE2m3, 32, fp6x32},
      {"__hipext_ocp_fp6x32_e3m2", kE3m2, 32, fp6x32},
      {"__hipext_ocp_fp4x2_e2m1", kE2m1, 2, fp4x2},
  };
  add_classes(classes, extensions_written_in());
}

}  // namespace
}  // namespace hipcts::mx
