#include "sim/isa/semantics/matrix_operation.h"

namespace hipsim {
namespace {

using enum MatrixElement;

constexpr Generations kCdna2{Generation::cdna2};
constexpr Generations kCdna3{Generation::cdna3};
constexpr Generations kCdna4{Generation::cdna4};
constexpr Generations kRdna4{Generation::rdna4};
constexpr Generations kCdna1And2{Generation::cdna1, Generation::cdna2};
constexpr Generations kCdna3And4{Generation::cdna3, Generation::cdna4};
constexpr Generations kRdna3And4{Generation::rdna3, Generation::rdna4};

// clang-format off
constexpr MatrixOperation kOperations[] = {
    // name                                generations side depth blocks, D, A and B
    {"v_mfma_f32_32x32x1f32",              kCdna1And2, 32, 1,   2,  f32,   f32},
    {"v_mfma_f32_16x16x1f32",              kCdna1And2, 16, 1,   4,  f32,   f32},
    {"v_mfma_f32_4x4x1f32",                kCdna1And2, 4,  1,   16, f32,   f32},
    {"v_mfma_f32_32x32x2f32",              kCdna1And2, 32, 2,   1,  f32,   f32},
    {"v_mfma_f32_16x16x4f32",              kCdna1And2, 16, 4,   1,  f32,   f32},
    {"v_mfma_f32_32x32x4f16",              kCdna1And2, 32, 4,   2,  f32,   f16},
    {"v_mfma_f32_16x16x4f16",              kCdna1And2, 16, 4,   4,  f32,   f16},
    {"v_mfma_f32_4x4x4f16",                kCdna1And2, 4,  4,   16, f32,   f16},
    {"v_mfma_f32_32x32x8f16",              kCdna1And2, 32, 8,   1,  f32,   f16},
    {"v_mfma_f32_16x16x16f16",             kCdna1And2, 16, 16,  1,  f32,   f16},
    {"v_mfma_f32_32x32x2bf16",             kCdna1And2, 32, 2,   2,  f32,   bf16},
    {"v_mfma_f32_16x16x2bf16",             kCdna1And2, 16, 2,   4,  f32,   bf16},
    {"v_mfma_f32_4x4x2bf16",               kCdna1And2, 4,  2,   16, f32,   bf16},
    {"v_mfma_f32_32x32x4bf16",             kCdna1And2, 32, 4,   1,  f32,   bf16},
    {"v_mfma_f32_16x16x8bf16",             kCdna1And2, 16, 8,   1,  f32,   bf16},
    {"v_mfma_i32_32x32x4i8",               kCdna1And2, 32, 4,   2,  int32, int8},
    {"v_mfma_i32_16x16x4i8",               kCdna1And2, 16, 4,   4,  int32, int8},
    {"v_mfma_i32_4x4x4i8",                 kCdna1And2, 4,  4,   16, int32, int8},
    {"v_mfma_i32_32x32x8i8",               kCdna1And2, 32, 8,   1,  int32, int8},
    {"v_mfma_i32_16x16x16i8",              kCdna1And2, 16, 16,  1,  int32, int8},
    {"v_mfma_f32_32x32x4bf16_1k",          kCdna2,     32, 4,   2,  f32,   bf16},
    {"v_mfma_f32_16x16x4bf16_1k",          kCdna2,     16, 4,   4,  f32,   bf16},
    {"v_mfma_f32_4x4x4bf16_1k",            kCdna2,     4,  4,   16, f32,   bf16},
    {"v_mfma_f32_32x32x8bf16_1k",          kCdna2,     32, 8,   1,  f32,   bf16},
    {"v_mfma_f32_16x16x16bf16_1k",         kCdna2,     16, 16,  1,  f32,   bf16},
    {"v_mfma_f64_16x16x4f64",              kCdna2,     16, 4,   1,  f64,   f64},
    {"v_mfma_f64_4x4x4f64",                kCdna2,     4,  4,   4,  f64,   f64},

    {"v_mfma_f32_32x32x1_2b_f32",          kCdna3And4, 32, 1,   2,  f32,   f32},
    {"v_mfma_f32_16x16x1_4b_f32",          kCdna3And4, 16, 1,   4,  f32,   f32},
    {"v_mfma_f32_4x4x1_16b_f32",           kCdna3And4, 4,  1,   16, f32,   f32},
    {"v_mfma_f32_32x32x2_f32",             kCdna3And4, 32, 2,   1,  f32,   f32},
    {"v_mfma_f32_16x16x4_f32",             kCdna3And4, 16, 4,   1,  f32,   f32},
    {"v_mfma_f32_32x32x4_2b_f16",          kCdna3And4, 32, 4,   2,  f32,   f16},
    {"v_mfma_f32_16x16x4_4b_f16",          kCdna3And4, 16, 4,   4,  f32,   f16},
    {"v_mfma_f32_4x4x4_16b_f16",           kCdna3And4, 4,  4,   16, f32,   f16},
    {"v_mfma_f32_32x32x8_f16",             kCdna3And4, 32, 8,   1,  f32,   f16},
    {"v_mfma_f32_16x16x16_f16",            kCdna3And4, 16, 16,  1,  f32,   f16},
    {"v_mfma_f32_32x32x4_2b_bf16",         kCdna3And4, 32, 4,   2,  f32,   bf16},
    {"v_mfma_f32_16x16x4_4b_bf16",         kCdna3And4, 16, 4,   4,  f32,   bf16},
    {"v_mfma_f32_4x4x4_16b_bf16",          kCdna3And4, 4,  4,   16, f32,   bf16},
    {"v_mfma_f32_32x32x8_bf16",            kCdna3And4, 32, 8,   1,  f32,   bf16},
    {"v_mfma_f32_16x16x16_bf16",           kCdna3And4, 16, 16,  1,  f32,   bf16},
    {"v_mfma_i32_32x32x4_2b_i8",           kCdna3And4, 32, 4,   2,  int32, int8},
    {"v_mfma_i32_16x16x4_4b_i8",           kCdna3And4, 16, 4,   4,  int32, int8},
    {"v_mfma_i32_4x4x4_16b_i8",            kCdna3And4, 4,  4,   16, int32, int8},
    {"v_mfma_i32_32x32x16_i8",             kCdna3And4, 32, 16,  1,  int32, int8},
    {"v_mfma_i32_16x16x32_i8",             kCdna3And4, 16, 32,  1,  int32, int8},
    {"v_mfma_f64_16x16x4_f64",             kCdna3And4, 16, 4,   1,  f64,   f64},
    {"v_mfma_f64_4x4x4_4b_f64",            kCdna3And4, 4,  4,   4,  f64,   f64},
    {"v_mfma_f32_32x32x16_fp8_fp8",        kCdna3And4, 32, 16,  1,  f32,   fp8, fp8},
    {"v_mfma_f32_32x32x16_fp8_bf8",        kCdna3And4, 32, 16,  1,  f32,   fp8, bf8},
    {"v_mfma_f32_32x32x16_bf8_fp8",        kCdna3And4, 32, 16,  1,  f32,   bf8, fp8},
    {"v_mfma_f32_32x32x16_bf8_bf8",        kCdna3And4, 32, 16,  1,  f32,   bf8, bf8},
    {"v_mfma_f32_16x16x32_fp8_fp8",        kCdna3And4, 16, 32,  1,  f32,   fp8, fp8},
    {"v_mfma_f32_16x16x32_fp8_bf8",        kCdna3And4, 16, 32,  1,  f32,   fp8, bf8},
    {"v_mfma_f32_16x16x32_bf8_fp8",        kCdna3And4, 16, 32,  1,  f32,   bf8, fp8},
    {"v_mfma_f32_16x16x32_bf8_bf8",        kCdna3And4, 16, 32,  1,  f32,   bf8, bf8},
    {"v_mfma_f32_32x32x4_xf32",            kCdna3,     32, 4,   1,  f32,   xf32},
    {"v_mfma_f32_16x16x8_xf32",            kCdna3,     16, 8,   1,  f32,   xf32},
    {"v_mfma_f32_32x32x16_f16",            kCdna4,     32, 16,  1,  f32,   f16},
    {"v_mfma_f32_16x16x32_f16",            kCdna4,     16, 32,  1,  f32,   f16},
    {"v_mfma_f32_32x32x16_bf16",           kCdna4,     32, 16,  1,  f32,   bf16},
    {"v_mfma_f32_16x16x32_bf16",           kCdna4,     16, 32,  1,  f32,   bf16},
    {"v_mfma_i32_32x32x32_i8",             kCdna4,     32, 32,  1,  int32, int8},
    {"v_mfma_i32_16x16x64_i8",             kCdna4,     16, 64,  1,  int32, int8},
    {"v_mfma_f32_32x32x64_f8f6f4",         kCdna4,     32, 64,  1,  f32,   fp8},
    {"v_mfma_f32_16x16x128_f8f6f4",        kCdna4,     16, 128, 1,  f32,   fp8},
    {"v_mfma_scale_f32_32x32x64_f8f6f4",   kCdna4,     32, 64,  1,  f32,   fp8},
    {"v_mfma_scale_f32_16x16x128_f8f6f4",  kCdna4,     16, 128, 1,  f32,   fp8},

    {"v_smfmac_f32_32x32x16_f16",          kCdna3And4, 32, 16,  1,  f32,   f16},
    {"v_smfmac_f32_16x16x32_f16",          kCdna3And4, 16, 32,  1,  f32,   f16},
    {"v_smfmac_f32_32x32x16_bf16",         kCdna3And4, 32, 16,  1,  f32,   bf16},
    {"v_smfmac_f32_16x16x32_bf16",         kCdna3And4, 16, 32,  1,  f32,   bf16},
    {"v_smfmac_i32_32x32x32_i8",           kCdna3And4, 32, 32,  1,  int32, int8},
    {"v_smfmac_i32_16x16x64_i8",           kCdna3And4, 16, 64,  1,  int32, int8},
    {"v_smfmac_f32_32x32x32_fp8_fp8",      kCdna3And4, 32, 32,  1,  f32,   fp8, fp8},
    {"v_smfmac_f32_32x32x32_fp8_bf8",      kCdna3And4, 32, 32,  1,  f32,   fp8, bf8},
    {"v_smfmac_f32_32x32x32_bf8_fp8",      kCdna3And4, 32, 32,  1,  f32,   bf8, fp8},
    {"v_smfmac_f32_32x32x32_bf8_bf8",      kCdna3And4, 32, 32,  1,  f32,   bf8, bf8},
    {"v_smfmac_f32_16x16x64_fp8_fp8",      kCdna3And4, 16, 64,  1,  f32,   fp8, fp8},
    {"v_smfmac_f32_16x16x64_fp8_bf8",      kCdna3And4, 16, 64,  1,  f32,   fp8, bf8},
    {"v_smfmac_f32_16x16x64_bf8_fp8",      kCdna3And4, 16, 64,  1,  f32,   bf8, fp8},
    {"v_smfmac_f32_16x16x64_bf8_bf8",      kCdna3And4, 16, 64,  1,  f32,   bf8, bf8},
    {"v_smfmac_f32_32x32x32_f16",          kCdna4,     32, 32,  1,  f32,   f16},
    {"v_smfmac_f32_16x16x64_f16",          kCdna4,     16, 64,  1,  f32,   f16},
    {"v_smfmac_f32_32x32x32_bf16",         kCdna4,     32, 32,  1,  f32,   bf16},
    {"v_smfmac_f32_16x16x64_bf16",         kCdna4,     16, 64,  1,  f32,   bf16},
    {"v_smfmac_i32_32x32x64_i8",           kCdna4,     32, 64,  1,  int32, int8},
    {"v_smfmac_i32_16x16x128_i8",          kCdna4,     16, 128, 1,  int32, int8},
    {"v_smfmac_f32_32x32x64_fp8_fp8",      kCdna4,     32, 64,  1,  f32,   fp8, fp8},
    {"v_smfmac_f32_32x32x64_fp8_bf8",      kCdna4,     32, 64,  1,  f32,   fp8, bf8},
    {"v_smfmac_f32_32x32x64_bf8_fp8",      kCdna4,     32, 64,  1,  f32,   bf8, fp8},
    {"v_smfmac_f32_32x32x64_bf8_bf8",      kCdna4,     32, 64,  1,  f32,   bf8, bf8},
    {"v_smfmac_f32_16x16x128_fp8_fp8",     kCdna4,     16, 128, 1,  f32,   fp8, fp8},
    {"v_smfmac_f32_16x16x128_fp8_bf8",     kCdna4,     16, 128, 1,  f32,   fp8, bf8},
    {"v_smfmac_f32_16x16x128_bf8_fp8",     kCdna4,     16, 128, 1,  f32,   bf8, fp8},
    {"v_smfmac_f32_16x16x128_bf8_bf8",     kCdna4,     16, 128, 1,  f32,   bf8, bf8},

    {"v_wmma_f32_16x16x16_f16",            kRdna3And4, 16, 16,  1,  f32,   f16},
    {"v_wmma_f32_16x16x16_bf16",           kRdna3And4, 16, 16,  1,  f32,   bf16},
    {"v_wmma_f16_16x16x16_f16",            kRdna3And4, 16, 16,  1,  f16,   f16},
    {"v_wmma_bf16_16x16x16_bf16",          kRdna3And4, 16, 16,  1,  bf16,  bf16},
    {"v_wmma_i32_16x16x16_iu8",            kRdna3And4, 16, 16,  1,  int32, uint8},
    {"v_wmma_i32_16x16x16_iu4",            kRdna3And4, 16, 16,  1,  int32, uint4},
    {"v_wmma_i32_16x16x32_iu4",            kRdna4,     16, 32,  1,  int32, uint4},
    {"v_wmma_f32_16x16x16_fp8_fp8",        kRdna4,     16, 16,  1,  f32,   fp8, fp8},
    {"v_wmma_f32_16x16x16_fp8_bf8",        kRdna4,     16, 16,  1,  f32,   fp8, bf8},
    {"v_wmma_f32_16x16x16_bf8_fp8",        kRdna4,     16, 16,  1,  f32,   bf8, fp8},
    {"v_wmma_f32_16x16x16_bf8_bf8",        kRdna4,     16, 16,  1,  f32,   bf8, bf8},

    {"v_swmmac_f32_16x16x32_f16",          kRdna4,     16, 32,  1,  f32,   f16},
    {"v_swmmac_f32_16x16x32_bf16",         kRdna4,     16, 32,  1,  f32,   bf16},
    {"v_swmmac_f16_16x16x32_f16",          kRdna4,     16, 32,  1,  f16,   f16},
    {"v_swmmac_bf16_16x16x32_bf16",        kRdna4,     16, 32,  1,  bf16,  bf16},
    {"v_swmmac_i32_16x16x32_iu8",          kRdna4,     16, 32,  1,  int32, uint8},
    {"v_swmmac_i32_16x16x32_iu4",          kRdna4,     16, 32,  1,  int32, uint4},
    {"v_swmmac_i32_16x16x64_iu4",          kRdna4,     16, 64,  1,  int32, uint4},
    {"v_swmmac_f32_16x16x32_fp8_fp8",      kRdna4,     16, 32,  1,  f32,   fp8, fp8},
    {"v_swmmac_f32_16x16x32_fp8_bf8",      kRdna4,     16, 32,  1,  f32,   fp8, bf8},
    {"v_swmmac_f32_16x16x32_bf8_fp8",      kRdna4,     16, 32,  1,  f32,   bf8, fp8},
    {"v_swmmac_f32_16x16x32_bf8_bf8",      kRdna4,     16, 32,  1,  f32,   bf8, bf8},
};
// clang-format on

}  // namespace

std::span<const MatrixOperation> matrix_operations() { return kOperations; }

const MatrixOperation* find_matrix_operation(std::string_view name, Generation generation) {
  for (const MatrixOperation& operation : kOperations) {
    if (operation.name == name && operation.generations.has(generation)) return &operation;
  }
  return nullptr;
}

}  // namespace hipsim
