// CDNA's builtins, dense and then sparse. Kernels and tests each define ROW.
// ROW(builtin, generations, {m, n, k, blocks}, type of A, of B, of C and D)

ROW(__builtin_amdgcn_mfma_f32_4x4x1f32, kCdna, {4, 4, 1, 16}, kF32, kF32, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x1f32, kCdna, {16, 16, 1, 4}, kF32, kF32, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x4f32, kCdna, {16, 16, 4}, kF32, kF32, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x1f32, kCdna, {32, 32, 1, 2}, kF32, kF32, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x2f32, kCdna, {32, 32, 2}, kF32, kF32, kF32);
ROW(__builtin_amdgcn_mfma_f32_4x4x4f16, kCdna, {4, 4, 4, 16}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x4f16, kCdna, {16, 16, 4, 4}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x16f16, kCdna, {16, 16, 16}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x4f16, kCdna, {32, 32, 4, 2}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x8f16, kCdna, {32, 32, 8}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_mfma_i32_4x4x4i8, kCdna, {4, 4, 4, 16}, kI8, kI8, kI32);
ROW(__builtin_amdgcn_mfma_i32_16x16x4i8, kCdna, {16, 16, 4, 4}, kI8, kI8, kI32);
ROW(__builtin_amdgcn_mfma_i32_32x32x4i8, kCdna, {32, 32, 4, 2}, kI8, kI8, kI32);

ROW(__builtin_amdgcn_mfma_f32_4x4x2bf16, kUpToCdna2, {4, 4, 2, 16}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x2bf16, kUpToCdna2, {16, 16, 2, 4}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x8bf16, kUpToCdna2, {16, 16, 8}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x2bf16, kUpToCdna2, {32, 32, 2, 2}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x4bf16, kUpToCdna2, {32, 32, 4}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_i32_16x16x16i8, kUpToCdna2, {16, 16, 16}, kI8, kI8, kI32);
ROW(__builtin_amdgcn_mfma_i32_32x32x8i8, kUpToCdna2, {32, 32, 8}, kI8, kI8, kI32);

ROW(__builtin_amdgcn_mfma_f64_4x4x4f64, kFromCdna2, {4, 4, 4, 4}, kF64, kF64, kF64);
ROW(__builtin_amdgcn_mfma_f64_16x16x4f64, kFromCdna2, {16, 16, 4}, kF64, kF64, kF64);
ROW(__builtin_amdgcn_mfma_f32_4x4x4bf16_1k, kFromCdna2, {4, 4, 4, 16}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x4bf16_1k, kFromCdna2, {16, 16, 4, 4}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x16bf16_1k, kFromCdna2, {16, 16, 16}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x4bf16_1k, kFromCdna2, {32, 32, 4, 2}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x8bf16_1k, kFromCdna2, {32, 32, 8}, kBf16, kBf16, kF32);

ROW(__builtin_amdgcn_mfma_f32_16x16x8_xf32, kCdna3, {16, 16, 8}, kXf32, kXf32, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x4_xf32, kCdna3, {32, 32, 4}, kXf32, kXf32, kF32);

ROW(__builtin_amdgcn_mfma_f32_16x16x32_fp8_fp8, kFromCdna3, {16, 16, 32}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x16_fp8_fp8, kFromCdna3, {32, 32, 16}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x32_fp8_bf8, kFromCdna3, {16, 16, 32}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x16_fp8_bf8, kFromCdna3, {32, 32, 16}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x32_bf8_fp8, kFromCdna3, {16, 16, 32}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x16_bf8_fp8, kFromCdna3, {32, 32, 16}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x32_bf8_bf8, kFromCdna3, {16, 16, 32}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x16_bf8_bf8, kFromCdna3, {32, 32, 16}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_mfma_i32_16x16x32_i8, kFromCdna3, {16, 16, 32}, kI8, kI8, kI32);
ROW(__builtin_amdgcn_mfma_i32_32x32x16_i8, kFromCdna3, {32, 32, 16}, kI8, kI8, kI32);

ROW(__builtin_amdgcn_mfma_f32_16x16x32_f16, kCdna4, {16, 16, 32}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x16_f16, kCdna4, {32, 32, 16}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_mfma_f32_16x16x32_bf16, kCdna4, {16, 16, 32}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_f32_32x32x16_bf16, kCdna4, {32, 32, 16}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_mfma_scale_f32_16x16x128_f8f6f4, kCdna4, {16, 16, 128}, kF8f6f4, kF8f6f4,
    kF32);
ROW(__builtin_amdgcn_mfma_scale_f32_32x32x64_f8f6f4, kCdna4, {32, 32, 64}, kF8f6f4, kF8f6f4, kF32);
ROW(__builtin_amdgcn_mfma_i32_16x16x64_i8, kCdna4, {16, 16, 64}, kI8, kI8, kI32);
ROW(__builtin_amdgcn_mfma_i32_32x32x32_i8, kCdna4, {32, 32, 32}, kI8, kI8, kI32);

ROW(__builtin_amdgcn_smfmac_f32_16x16x32_f16, kFromCdna3, {16, 16, 32}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x16_f16, kFromCdna3, {32, 32, 16}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x32_bf16, kFromCdna3, {16, 16, 32}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x16_bf16, kFromCdna3, {32, 32, 16}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x64_fp8_fp8, kFromCdna3, {16, 16, 64}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x32_fp8_fp8, kFromCdna3, {32, 32, 32}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x64_fp8_bf8, kFromCdna3, {16, 16, 64}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x32_fp8_bf8, kFromCdna3, {32, 32, 32}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x64_bf8_fp8, kFromCdna3, {16, 16, 64}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x32_bf8_fp8, kFromCdna3, {32, 32, 32}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x64_bf8_bf8, kFromCdna3, {16, 16, 64}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x32_bf8_bf8, kFromCdna3, {32, 32, 32}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_i32_16x16x64_i8, kFromCdna3, {16, 16, 64}, kI8, kI8, kI32);
ROW(__builtin_amdgcn_smfmac_i32_32x32x32_i8, kFromCdna3, {32, 32, 32}, kI8, kI8, kI32);

ROW(__builtin_amdgcn_smfmac_f32_16x16x64_f16, kCdna4, {16, 16, 64}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x32_f16, kCdna4, {32, 32, 32}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x64_bf16, kCdna4, {16, 16, 64}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x32_bf16, kCdna4, {32, 32, 32}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x128_fp8_fp8, kCdna4, {16, 16, 128}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x64_fp8_fp8, kCdna4, {32, 32, 64}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x128_fp8_bf8, kCdna4, {16, 16, 128}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x64_fp8_bf8, kCdna4, {32, 32, 64}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x128_bf8_fp8, kCdna4, {16, 16, 128}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x64_bf8_fp8, kCdna4, {32, 32, 64}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_16x16x128_bf8_bf8, kCdna4, {16, 16, 128}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_f32_32x32x64_bf8_bf8, kCdna4, {32, 32, 64}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_smfmac_i32_16x16x128_i8, kCdna4, {16, 16, 128}, kI8, kI8, kI32);
ROW(__builtin_amdgcn_smfmac_i32_32x32x64_i8, kCdna4, {32, 32, 64}, kI8, kI8, kI32);
