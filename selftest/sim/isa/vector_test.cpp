#include "selftest/sim/isa/example.h"

namespace hipsim {
namespace {

// clang-format off
TEST(VectorUnit, IntegerArithmetic) {
  expect_examples("gfx90a", {
      {"v_add_co_u32_e32 v0, vcc, -2, v9", "v0=-2 v0@2=0 vcc_lo=0xfffffffc vcc_hi=-1"},
      {"s_mov_b64 vcc, 2; v_addc_co_u32_e32 v0, vcc, -1, v9, vcc", "v0=-1 v0@1=1 v0@2=1 vcc_lo=-2"},
      {"v_sub_u32_e64 v0, 3, v9 clamp", "v0@2=1 v0@5=0"},
      {"v_mul_i32_i24_e32 v0, 0xffffff, v9", "v0@3=-3"},
      {"v_mad_u64_u32 v[0:1], s[0:1], -1, v9, -1", "v0@2=-3 v1@2=1 s0=-2"},
      {"v_lshlrev_b64 v[0:1], v9, 3", "v0@31=0x80000000 v1@31=1 v1@63=0x80000000"},
      {"v_bfe_i32 v0, v1, 1, 3; v_bfe_u32 v2, v1, 1, 3; v_bfe_u32 v3, v1, 1, 32", "v0=-3 v2=5 v3=0"},
      {"v_alignbit_b32 v0, 1, 16, 4", "v0=0x10000001"},
      {"v_mov_b32 v1, 0x44332211; v_mov_b32 v2, 0xd0c0407; v_perm_b32 v0, v1, 0, v2", "v0=0xff001144"},
      {"v_ffbh_u32_e32 v0, v9; v_ffbl_b32_e32 v1, v9", "v0=-1 v0@4=29 v1=-1 v1@12=2"},
      {"v_mbcnt_lo_u32_b32 v0, 5, 0; v_mbcnt_hi_u32_b32 v0, -1, v0", "v0=0 v0@2=1 v0@3=2 v0@40=10"},
      {"v_med3_i32 v0, -5, 9, 2", "v0=2"},
  });
}

TEST(VectorUnit, DotProducts) {
  expect_examples("gfx1100", {
      {"v_mov_b32 v1, 0x40003c00; v_dot2_f32_f16 v0, v1, v1, 0 clamp", "v0=5.0"},
      {"v_mov_b32 v1, 0xff; v_dot4_i32_iu8 v0, v1, v1, 0", "v0=65025"},
      {"v_mov_b32 v1, 0xff; v_dot4_i32_iu8 v0, v1, v1, 0 neg_lo:[1,0,0]", "v0=-255"},
      {"v_mov_b32 v1, 0xff; v_dot8_i32_iu4 v0, v1, v1, 0 neg_lo:[1,1,0]", "v0=2"},
  });
}

TEST(VectorUnit, WritesOnlyActiveLanes) {
  expect_examples("gfx90a", {
      {"s_mov_b64 exec, 2; v_mov_b32_e32 v0, 7", "v0=0xaaaaaaaa v0@1=7 v0@33=0xaaaaaaaa"},
      {"s_mov_b64 exec, 6; v_cmp_ne_u32_e32 vcc, 2, v9", "vcc_lo=2 vcc_hi=0"},
      {"s_mov_b64 exec, 12; v_readfirstlane_b32 s0, v9; v_writelane_b32 v0, 5, 40", "s0=2 v0@40=5"},
  });
  expect_examples("gfx1030", {
      {"v_cmp_gt_u32_e64 s0, 3, v9", "s0=7 s1=0xaaaaaaaa"},
      {"v_cmpx_gt_u32_e32 2, v9", "exec_lo=3 vcc_lo=0xaaaaaaaa"},
  });
}

TEST(VectorUnit, EightBitFloats) {
  expect_examples("gfx942", {
      {"v_cvt_f32_fp8_e32 v0, v9; v_cvt_f32_bf8_e32 v1, v9", "v0@1=0x3a800000 v0@56=0.5 v1@1=0x37000000 v1@61=0.625"},
      {"v_mov_b32 v2, 0xff40; v_cvt_pk_f32_fp8_e32 v[0:1], v2", "v0=1.0 v1=-240.0"},
      {"v_mov_b32 v1, 0x3f880000; v_cvt_pk_fp8_f32 v0, v1, -2.0", "v0=0xaaaac840"},
      {"v_mov_b32 v1, 0x43780000; v_cvt_pk_fp8_f32 v0, v1, 0 op_sel:[0,0,1]", "v0=0x0080aaaa"},
      {"v_cvt_pk_bf8_f32 v0, 1.0, -0.5", "v0=0xaaaabc40"},
  });
}

TEST(VectorUnit, FloatArithmetic) {
  expect_examples("gfx90a", {
      {"v_mov_b32 v1, -2.0; v_fma_f32 v0, -v1, |v1|, 0.5", "v0=4.5"},
      {"v_mov_b32 v0, -1.0; v_mov_b32 v1, 0x3f800001; v_fmac_f32_e32 v0, 0x3f7fffff, v1", "v0=0x337ffffe"},
      {"v_add_f32_e64 v0, 1.0, 0.5 mul:4; v_add_f32_e64 v1, 1.0, 0.5 clamp", "v0=6.0 v1=1.0"},
      {"v_add_f64 v[0:1], 0x40080000, neg(1.0)", "v0=0 v1=0x40000000"},
      {"v_mov_b32 v1, 0x7fc00000; v_max_f32_e32 v0, 2.0, v1; v_cmp_nlt_f32_e32 vcc, 0, v1", "v0=2.0 vcc_lo=-1"},
      {"v_min_f32_e64 v0, 0, neg(0)", "v0=0x80000000"},
      {"v_rndne_f32_e32 v0, 0x40200000; v_fract_f32_e32 v1, 0xbe800000", "v0=2.0 v1=0.75"},
      {"v_frexp_mant_f32_e32 v0, 0x40c00000; v_frexp_exp_i32_f32_e32 v1, 0x40c00000", "v0=0.75 v1=3"},
      {"v_cvt_i32_f32_e32 v0, 0x7f800000; v_cvt_u32_f32_e32 v1, -1.0", "v0=0x7fffffff v1=0"},
      {"v_mov_b32 v1, 0x80; v_cmp_class_f32_e64 s[0:1], 1, v1", "s0=0xffffffff"},
      {"v_mov_b32 v1, 0x37f; v_cmp_class_f32_e64 s[0:1], 1, v1", "s0=0"},
      {"v_cmp_class_f32_e64 s[0:1], -1.0, v9", "s0=0xff00ff00"},
      {"v_rcp_f32_e32 v0, 4.0; v_sin_f32_e32 v1, 0x3e800000; v_log_f32_e32 v2, 0.5", "v0=0.25 v1=1.0 v2=-1.0"},
      {"v_div_fixup_f32 v0, 1.0, 0, -2.0", "v0=0xff800000"},
  });
}

TEST(VectorUnit, FollowsTheFloatMode) {
  expect_examples("gfx1030", {
      {"v_add_f32_e64 v0, 1.0, 0x30000000", "v0=1.0"},
      {"s_round_mode 0x1; v_add_f32_e64 v0, 1.0, 0x30000000", "v0=0x3f800001", 1},
      {"s_round_mode 0xc; v_cvt_f16_f32_e32 v0, 0x3f801fff", "v0=0xaaaa3c00", 0xc},
      {"v_mul_f32_e64 v0, 2.0, 4", "v0=8"},
      {"s_denorm_mode 12; v_mul_f32_e64 v0, 2.0, 4", "v0=0", 12},
  });
}

TEST(VectorUnit, HalvesOfRegisters) {
  expect_examples("gfx90a", {
      {"v_add_f16_e64 v0, 1.0, 0.5", "v0=0x3e00"},
      {"v_fma_f16 v0, 2.0, 2.0, 1.0", "v0=0xaaaa4500"},
      {"v_mov_b32 v1, 0x40003c00; v_fma_f16 v0, v1, v1, 0 op_sel:[1,0,0,1]", "v0=0x4000aaaa"},
      {"v_mov_b32 v1, 0x40003c00; v_fma_mix_f32 v0, v1, 4.0, -v1 op_sel:[1,0,0] op_sel_hi:[1,0,1]", "v0=7.0"},
      {"v_cvt_f16_f32_e32 v0, 0x477ff000; v_cvt_f16_f32_e32 v1, 0x33000001", "v0=0x7c00 v1=1"},
      {"v_add_u32_sdwa v0, sext(v1), v9 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1 src1_sel:DWORD", "v0@1=0xffabaaaa"},
      {"v_mov_b32_sdwa v0, v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_0", "v0=0xffffaa00"},
  });
  expect_examples("gfx1030", {{"v_add_f16_e64 v0, 1.0, 0.5", "v0=0xaaaa3e00"}});
  expect_examples("gfx1100", {{"v_mov_b32 v1, 0x30002; v_add_nc_u16 v0.h, v1.h, v1.l", "v0=0x5aaaa"}});
}

TEST(VectorUnit, PairsReadBeforeTheyWrite) {
  expect_examples("gfx90a", {
      {"v_mov_b32 v0, 0x40003c00; v_pk_add_f16 v0, v0, 1.0 op_sel:[1,0] op_sel_hi:[0,0] neg_hi:[0,1]", "v0=0x4200"},
      {"v_mov_b32 v0, 2.0; v_mov_b32 v1, 4.0; v_pk_mul_f32 v[0:1], v[0:1], v[0:1] op_sel_hi:[1,0]", "v0=4.0 v1=8.0"},
      {"v_mov_b32 v0, 1; v_mov_b32 v1, 2; v_pk_mov_b32 v[0:1], v[0:1], v[0:1] op_sel:[1,0]", "v0=2 v1=1"},
  });
  expect_examples("gfx1100", {
      {"v_mov_b32 v0, 3; v_dual_mov_b32 v0, 8 :: v_dual_add_nc_u32 v1, 1, v0", "v0=8 v1=4"},
      {"v_swap_b32 v0, v9", "v0@5=5 v9=0xaaaaaaaa"},
  });
}

TEST(VectorUnit, IndexesRegisters) {
  expect_examples("gfx90a", {
      {"s_set_gpr_idx_on 8, gpr_idx(SRC0); v_mov_b32_e32 v0, v1; s_set_gpr_idx_off; v_mov_b32_e32 v2, v1", "v0@3=3 v2=0xaaaaaaaa", 0x100},
      {"v_accvgpr_write_b32 a9, 1; v_accvgpr_read_b32 v0, a9", "v0=1 v9@2=2"},
  });
  expect_examples("gfx1030", {{"s_mov_b32 m0, 2; v_movreld_b32_e32 v1, 7", "v1=0xaaaaaaaa v3=7"}});
}

TEST(VectorUnit, MovesValuesBetweenLanes) {
  expect_examples("gfx90a", {
      {"v_mov_b32_dpp v0, v9 row_shr:2 row_mask:0xf bank_mask:0xf", "v0@17=0xaaaaaaaa v0@18=16"},
      {"v_mov_b32_dpp v0, v9 row_shl:1 row_mask:0x1 bank_mask:0xf bound_ctrl:1", "v0=1 v0@15=0 v0@16=0xaaaaaaaa"},
      {"v_mov_b32_dpp v0, v9 row_bcast:15 row_mask:0xa bank_mask:0xf", "v0@20=15 v0@32=0xaaaaaaaa v0@50=47"},
      {"v_add_u32_dpp v0, v9, v9 quad_perm:[3,0,1,2] row_mask:0xf bank_mask:0xf", "v0@4=11 v0@5=9"},
      {"v_lshlrev_b32 v1, 2, v9; ds_bpermute_b32 v0, v1, v9 offset:8", "v0=2 v0@63=1"},
      {"v_lshlrev_b32 v1, 2, v9; ds_permute_b32 v0, v1, v9 offset:8", "v0=62 v0@2=0"},
      {"v_lshlrev_b32 v1, 2, v9; s_mov_b64 exec, 3; ds_bpermute_b32 v0, v1, v9 offset:4", "v0=1 v0@1=0"},
      {"ds_swizzle_b32 v0, v9 offset:swizzle(SWAP,16)", "v0=16 v0@49=33", 0x401f},
      {"ds_swizzle_b32 v0, v9 offset:swizzle(ROTATE,1,3)", "v0=29 v0@33=62 v0@40=37", 0xc460},
  });
  expect_examples("gfx1030", {{"v_permlanex16_b32 v0, v9, 0x21, -1", "v0=17 v0@17=2 v0@8=31"}});
}

TEST(VectorUnit, ExtremesDifferInTheirNans) {
  expect_examples("gfx1100", {{"v_min_f32 v0, 0x7f800001, 2.0", "v0=0x7fc00001"}});
  expect_examples("gfx1201", {
      {"v_min_num_f32 v0, 0x7f800001, 2.0; v_max_num_f32 v1, 0x7f800001, 0x7fc00002", "v0=2.0 v1=0x7fc00001"},
      {"v_minimum_f32 v0, 2.0, 0x7fc00002; v_maximum_f32 v1, 0x7fc00002, 0x7f800001", "v0=0x7fc00002 v1=0x7fc00001"},
      {"v_minimum_f32 v0, 0, 0x80000000; v_max_num_f32 v1, 0x80000000, 0", "v0=0x80000000 v1=0"},
      {"v_med3_num_f32 v0, 4.0, 1.0, 2.0; v_med3_num_f32 v1, 4.0, 0x7f800001, 2.0", "v0=2.0 v1=2.0"},
      {"v_maximumminimum_f32 v0, 1.0, 4.0, 2.0; v_minmax_num_f32 v1, 1.0, 4.0, 0.5", "v0=2.0 v1=1.0"},
  });
  expect_examples("gfx950", {{"v_mov_b32 v1, 0x7e013c00; v_mov_b32 v2, 0x40004000; v_pk_maximum3_f16 v0, v1, v2, v2", "v0=0x7e014000"}});
}

TEST(VectorUnit, Cdna4CombinesBitsAndPacks) {
  expect_examples("gfx950", {
      {"v_bitop3_b32 v0, 0xf0, 0xcc, 0xaa bitop3:0x2b; v_bitop3_b32 v1, -1, -1, -1", "v0=0xffffff2b v1=0"},
      {"v_mov_b32 v1, 0xf00000; v_bitop3_b16 v0, v1, 0xcc, 0xaa bitop3:0x96 op_sel:[1,0,0,1]", "v0=0x96aaaa"},
      {"v_ashr_pk_i8_i32 v0, 0xfffff000, 40, 2; v_ashr_pk_u8_i32 v1, -4, 0x1000, 2", "v0=0xaaaa0a80 v1=0xaaaaff00"},
      {"v_cvt_pk_bf16_f32 v0, 0x3f808000, 0x3f818000; v_cvt_pk_f16_f32 v1, 0x3f801fff, -2.0", "v0=0x3f823f80 v1=0xc0003c01"},
      {"v_mov_b32 v1, 0x40003f80; v_cvt_f32_bf16_e32 v0, v1; v_dot2c_f32_bf16_e32 v0, v1, v1", "v0=6.0"},
  });
}

TEST(VectorUnit, NewerMovesBetweenLanes) {
  expect_examples("gfx950", {
      {"v_add_u32 v0, 100, v9; v_permlane16_swap_b32_e32 v0, v9", "v0@1=101 v0@17=1 v0@49=33 v9@1=117 v9@17=17 v9@33=149"},
      {"v_add_u32 v0, 100, v9; v_permlane32_swap_b32_e32 v0, v9", "v0@17=117 v0@49=17 v9@17=149 v9@49=49"},
  });
  const std::string_view permute = "v_mov_b32 v1, 160; ds_bpermute_b32 v0, v1, v9";
  expect_examples("gfx1100", {
      {permute, "v0=8 v0@32=40", 0, 64},
      {"v_permlane64_b32 v0, v9", "v0@1=33 v0@33=1", 0, 64},
      {"v_permlane64_b32 v0, v9", "v0@1=0xaaaaaaaa"},
  });
  expect_examples("gfx1201", {
      {permute, "v0=40 v0@32=40", 0, 64},
      {"s_mov_b32 exec_lo, 1; v_mov_b32 v1, 20; ds_bpermute_b32 v0, v1, v9; ds_bpermute_fi_b32 v2, v1, v9", "v0=0 v2=5"},
      {"v_not_b32 v1, v9; v_permlane16_var_b32 v0, v9, v1; v_permlanex16_var_b32 v2, v9, v1", "v0@1=14 v0@17=30 v2@1=30 v2@17=14"},
  });
}
// clang-format on

}  // namespace
}  // namespace hipsim
