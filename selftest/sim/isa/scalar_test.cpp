#include "selftest/sim/isa/example.h"

namespace hipsim {
namespace {

// clang-format off
TEST(ScalarUnit, ArithmeticSetsScc) {
  expect_examples("gfx90a", {
      {"s_add_u32 s0, -1, 2", "s0=1 src_scc=1"},
      {"s_add_i32 s0, -1, 2", "s0=1 src_scc=0"},
      {"s_add_i32 s0, 0x7fffffff, 1", "s0=0x80000000 src_scc=1"},
      {"s_sub_u32 s0, 1, 2; s_subb_u32 s1, 5, 1", "s0=-1 s1=3 src_scc=0"},
      {"s_add_u32 s0, -1, 1; s_addc_u32 s1, -1, 0", "s0=0 s1=0 src_scc=1"},
      {"s_mul_hi_i32 s0, -2, 3; s_mul_hi_u32 s1, -2, 3", "s0=-1 s1=2"},
      {"s_min_i32 s0, -3, 2", "s0=-3 src_scc=1"},
      {"s_movk_i32 s0, 0x8000", "s0=0xffff8000", 0x8000},
      {"s_mov_b32 s0, 10; s_addk_i32 s0, 0xfffe", "s0=8", 0xfffe},
  });
}

TEST(ScalarUnit, BitOperations) {
  expect_examples("gfx90a", {
      {"s_mov_b64 s[0:1], -2", "s0=-2 s1=-1"},
      {"s_mov_b64 s[0:1], 0x80000000", "s0=0x80000000 s1=0"},
      {"s_mov_b64 s[0:1], 1.0", "s0=0 s1=0x3ff00000"},
      {"s_lshl_b64 s[0:1], 3, 31", "s0=0x80000000 s1=1 src_scc=1"},
      {"s_lshr_b32 s0, 8, 35", "s0=1"},
      {"s_mov_b32 s1, 0xf80; s_bfe_i32 s0, s1, 0x80004", "s0=-8"},
      {"s_andn2_b32 s0, 5, 7", "s0=0 src_scc=0"},
      {"s_ff1_i32_b32 s0, 0; s_flbit_i32_b32 s1, 1; s_brev_b32 s2, 3", "s0=-1 s1=31 s2=0xc0000000"},
      {"s_bitset0_b32 s0, 1", "s0=0xaaaaaaa8"},
  });
  expect_examples("gfx1100", {
      {"s_and_not1_b32 s0, 7, 5; s_ctz_i32_b32 s1, 8; s_clz_i32_u32 s2, 8", "s0=2 s1=3 s2=28"},
  });
}

TEST(ScalarUnit, ComparesAndSelects) {
  expect_examples("gfx90a", {
      {"s_cmp_lt_i32 -1, 0; s_cselect_b32 s0, 1, 2", "s0=1"},
      {"s_cmp_lt_u32 -1, 0; s_cselect_b32 s0, 1, 2", "s0=2"},
      {"s_mov_b32 s0, -1; s_cmpk_eq_i32 s0, 0xffff", "src_scc=1", 0xffff},
      {"s_mov_b32 s0, -1; s_cmpk_eq_u32 s0, 0xffff", "src_scc=0", 0xffff},
      {"s_cmp_lg_u64 s[20:21], 0; s_cmov_b32 s0, 7", "s0=7"},
  });
}

TEST(ScalarUnit, SavesAndNarrowsExec) {
  expect_examples("gfx90a", {
      {"s_and_saveexec_b64 s[0:1], 6", "s0=-1 s1=-1 exec_lo=6 exec_hi=0 src_scc=1"},
      {"s_mov_b64 exec, 3; s_andn2_saveexec_b64 s[0:1], 6", "s0=3 exec_lo=4"},
  });
  expect_examples("gfx1030", {
      {"s_and_saveexec_b32 s0, 0", "s0=-1 s1=0xaaaaaaaa exec_lo=0 src_scc=0"},
  });
}

TEST(ScalarUnit, ReadsTheApertures) {
  expect_examples("gfx90a", {
      {"s_getreg_b32 s0, hwreg(HW_REG_SH_MEM_BASES, 16, 16)", "s0=1", 15 << 11 | 16 << 6 | 15},
      {"s_mov_b64 s[0:1], src_private_base", "s0=0 s1=0x20000"},
  });
}

TEST(ScalarUnit, Rdna4RenamesAndWidens) {
  expect_examples("gfx1201", {
      {"s_add_co_u32 s0, -1, 1; s_add_co_ci_u32 s1, 4, 0; s_sub_co_i32 s2, 0x80000000, 1", "s0=0 s1=5 s2=0x7fffffff src_scc=1"},
      {"s_mov_b64 s[0:1], 0xffffffff; s_add_nc_u64 s[2:3], s[0:1], 2; s_sub_nc_u64 s[4:5], 1, 2", "s2=1 s3=1 s4=-1 s5=-1 src_scc=0"},
      {"s_mul_u64 s[0:1], -3, 0x40000000", "s0=0x40000000 s1=-1"},
      // The word gives the priority, 3, and the field: 8 bits from bit 8.
      {"s_setprio 3; s_cmp_eq_u32 0, 0; s_getreg_b32 s0, hwreg(HW_REG_WAVE_STATE_PRIV, 8, 8)", "s0=0x32", 0x3a03},
  });
}

TEST(ScalarUnit, ComputesWithFloats) {
  expect_examples("gfx1151", {
      {"s_add_f32 s0, 1.0, 0.5; s_fmac_f32 s0, 2.0, 4.0; s_fmamk_f32 s1, s0, 0x40400000, 0.5", "s0=9.5 s1=29.0 src_scc=0"},
      {"s_mul_f16 s0, 2.0, -4.0; s_cvt_f16_f32 s1, 0.5; s_cvt_pk_rtz_f16_f32 s2, 1.0, 0x3f801fff", "s0=0xc800 s1=0x3800 s2=0x3c003c00"},
      {"s_mov_b32 s0, 0xc0003c00; s_cvt_f32_f16 s1, s0; s_cvt_hi_f32_f16 s2, s0; s_cvt_i32_f32 s3, s2", "s1=1.0 s2=-2.0 s3=-2"},
      {"s_cmp_nlt_f32 0x7fc00000, 1.0", "src_scc=1"},
      {"s_cmp_ge_f32 0x7fc00000, 1.0", "src_scc=0"},
      {"s_round_mode 0x1; s_add_f32 s0, 1.0, 0x30000000", "s0=0x3f800001", 1},
      {"s_denorm_mode 0; s_mul_f32 s0, 1, 4.0", "s0=0"},
  });
  expect_examples("gfx1201", {
      {"s_mov_b32 exec_lo, 0; s_mov_b32 s1, 4.0; v_s_rcp_f32 s0, -s1; v_s_sqrt_f16 s2, 4.0", "s0=-0.25 s2=0x4000"},
      {"s_min_num_f32 s0, 0x7f800001, 2.0; s_minimum_f32 s1, 2.0, 0x7fc00001", "s0=2.0 s1=0x7fc00001"},
  });
}
// clang-format on

}  // namespace
}  // namespace hipsim
