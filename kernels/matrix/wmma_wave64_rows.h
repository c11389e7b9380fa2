// RDNA's builtins for waves of 64, dense and then sparse. Kernels and tests each define ROW.
// ROW(builtin, generations, {m, n, k}, type of A, of B, of C and D)

ROW(__builtin_amdgcn_wmma_f16_16x16x16_f16_w64, kRdna3, {16, 16, 16}, kF16, kF16, kF16);
ROW(__builtin_amdgcn_wmma_f16_16x16x16_f16_tied_w64, kRdna3, {16, 16, 16}, kF16, kF16, kF16);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_f16_w64, kRdna3, {16, 16, 16}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_wmma_bf16_16x16x16_bf16_w64, kRdna3, {16, 16, 16}, kBf16, kBf16, kBf16);
ROW(__builtin_amdgcn_wmma_bf16_16x16x16_bf16_tied_w64, kRdna3, {16, 16, 16}, kBf16, kBf16, kBf16);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_bf16_w64, kRdna3, {16, 16, 16}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_wmma_i32_16x16x16_iu8_w64, kRdna3, {16, 16, 16}, kIu8, kIu8, kI32);
ROW(__builtin_amdgcn_wmma_i32_16x16x16_iu4_w64, kRdna3, {16, 16, 16}, kIu4, kIu4, kI32);

ROW(__builtin_amdgcn_wmma_f16_16x16x16_f16_w64_gfx12, kRdna4, {16, 16, 16}, kF16, kF16, kF16);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_f16_w64_gfx12, kRdna4, {16, 16, 16}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_wmma_bf16_16x16x16_bf16_w64_gfx12, kRdna4, {16, 16, 16}, kBf16, kBf16, kBf16);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_bf16_w64_gfx12, kRdna4, {16, 16, 16}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_fp8_fp8_w64_gfx12, kRdna4, {16, 16, 16}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_fp8_bf8_w64_gfx12, kRdna4, {16, 16, 16}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_bf8_fp8_w64_gfx12, kRdna4, {16, 16, 16}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_wmma_f32_16x16x16_bf8_bf8_w64_gfx12, kRdna4, {16, 16, 16}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_wmma_i32_16x16x16_iu8_w64_gfx12, kRdna4, {16, 16, 16}, kIu8, kIu8, kI32);
ROW(__builtin_amdgcn_wmma_i32_16x16x16_iu4_w64_gfx12, kRdna4, {16, 16, 16}, kIu4, kIu4, kI32);
ROW(__builtin_amdgcn_wmma_i32_16x16x32_iu4_w64_gfx12, kRdna4, {16, 16, 32}, kIu4, kIu4, kI32);

ROW(__builtin_amdgcn_swmmac_f16_16x16x32_f16_w64, kRdna4, {16, 16, 32}, kF16, kF16, kF16);
ROW(__builtin_amdgcn_swmmac_f32_16x16x32_f16_w64, kRdna4, {16, 16, 32}, kF16, kF16, kF32);
ROW(__builtin_amdgcn_swmmac_bf16_16x16x32_bf16_w64, kRdna4, {16, 16, 32}, kBf16, kBf16, kBf16);
ROW(__builtin_amdgcn_swmmac_f32_16x16x32_bf16_w64, kRdna4, {16, 16, 32}, kBf16, kBf16, kF32);
ROW(__builtin_amdgcn_swmmac_f32_16x16x32_fp8_fp8_w64, kRdna4, {16, 16, 32}, kFp8, kFp8, kF32);
ROW(__builtin_amdgcn_swmmac_f32_16x16x32_fp8_bf8_w64, kRdna4, {16, 16, 32}, kFp8, kBf8, kF32);
ROW(__builtin_amdgcn_swmmac_f32_16x16x32_bf8_fp8_w64, kRdna4, {16, 16, 32}, kBf8, kFp8, kF32);
ROW(__builtin_amdgcn_swmmac_f32_16x16x32_bf8_bf8_w64, kRdna4, {16, 16, 32}, kBf8, kBf8, kF32);
ROW(__builtin_amdgcn_swmmac_i32_16x16x32_iu8_w64, kRdna4, {16, 16, 32}, kIu8, kIu8, kI32);
ROW(__builtin_amdgcn_swmmac_i32_16x16x32_iu4_w64, kRdna4, {16, 16, 32}, kIu4, kIu4, kI32);
ROW(__builtin_amdgcn_swmmac_i32_16x16x64_iu4_w64, kRdna4, {16, 16, 64}, kIu4, kIu4, kI32);
