#include <string>

#include "selftest/sim/isa/example.h"

namespace hipsim {
namespace {

// clang-format off
constexpr u32 kOverflowBit = 23 << 6 | 1;  // hwreg(HW_REG_MODE, 23, 1), as an instruction holds it

TEST(SmallFloats, AreThoseOfOcpAfterCdna3) {
  for (const char* architecture : {"gfx950", "gfx1201"}) {
    expect_examples(architecture, {
        {"v_cvt_f32_fp8_e32 v0, v9; v_cvt_f32_bf8_e32 v1, v9", "v0@1=0x3b000000 v0@8=0x3c800000 v1@1=0x37800000"},
        {"v_mov_b32 v2, 0x7e80; v_cvt_pk_f32_fp8_e32 v[0:1], v2", "v0=0x80000000 v1=448.0"},
        {"v_mov_b32 v2, 0xfc7b; v_cvt_pk_f32_bf8_e32 v[0:1], v2", "v0=57344.0 v1=0xff800000"},
        {"v_mov_b32 v2, 0x7f; v_cvt_f32_fp8_e32 v0, v2; v_cmp_u_f32_e64 s0, v0, v0", "s0=-1"},
        {"v_cvt_pk_fp8_f32 v0, 1.0, -0.0", "v0=0xaaaa8038"},
        {"v_cvt_pk_fp8_f32 v0, 464.0, -465.0", "v0=0xaaaaff7e"},
        {"v_cvt_pk_bf8_f32 v0, 61440.0, -61439.0 op_sel:[0,0,1]", "v0=0xfb7caaaa"},
        {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 23, 1), 1; v_cvt_pk_fp8_f32 v0, 0x7f800000, -465.0", "v0=0xaaaafe7e", kOverflowBit},
    });
  }
  expect_examples("gfx1201", {
      {"v_mov_b32 v2, 0x40380000; v_cvt_f32_fp8_e64 v3, v2 byte_sel:2; v_cvt_pk_f32_fp8_e64 v[0:1], v2 op_sel:[1,0]", "v3=1.0 v0=1.0 v1=2.0"},
      {"v_mov_b32 v1, 0x38000040; v_mov_b32 v2, 0xbc000044; v_dot4_f32_fp8_bf8 v0, v1, v2, 0.5", "v0=7.5"},
  });
}

// 1.0625 is halfway between two values of fp8, and 1 + 2^-12 a quarter of the way to the next half.
TEST(SmallFloats, RoundAtRandomByAddingAndTruncating) {
  expect_examples("gfx950", {
      {"v_cvt_sr_fp8_f32 v0, 1.0625, 0x7fffffff op_sel:[0,0,1,0]", "v0=0xaaaa38aa"},
      {"v_cvt_sr_fp8_f32 v0, -1.0625, 0x80000000 op_sel:[0,0,0,1]", "v0=0xaab9aaaa"},
      {"v_cvt_sr_f16_f32 v0, 0x3f800800, 0xbfffffff; v_cvt_sr_f16_f32 v0, 0x3f800800, 0xc0000000 op_sel:[0,0,1]", "v0=0x3c013c00"},
      {"v_cvt_sr_bf16_f32 v0, 0x3f808000, 0x80000000", "v0=0xaaaa3f81"},
      // The second value has the next random number, which is twice the first.
      {"v_mov_b32 v2, 2.5; v_mov_b32 v3, 2.5; v_cvt_scalef32_sr_pk_fp4_f32 v0, v[2:3], 0x40000000, 1.0", "v0=0xaaaaaa54"},
      {"v_prng_b32_e32 v0, 3; v_prng_b32_e32 v1, 0x80000001", "v0=6 v1=199"},
  });
  expect_examples("gfx942", {{"v_cvt_sr_fp8_f32 v0, 1.0625, 0x80000000", "v0=0xaaaaaa41"}});
  expect_examples("gfx1201", {{"v_cvt_sr_bf8_f32 v0, 1.125, 0x80000000 byte_sel:3", "v0=0x3daaaaaa"}});
}

TEST(SmallFloats, TakeOnlyTheExponentOfAScale) {
  expect_examples("gfx950", {
      {"v_cvt_scalef32_pk_fp4_f32 v0, 10.0, -100.0, 7.0 op_sel:[0,0,0,1]", "v0=0xaaf4aaaa"},
      {"v_mov_b32 v2, 0xb70000; v_cvt_scalef32_pk_f32_fp4 v[0:1], v2, -0.5 op_sel:[0,1,0]", "v0=3.0 v1=-0.75"},
      {"v_mov_b32 v2, 0x3c00; v_cvt_scalef32_f16_fp8 v0, v2, 2.0 op_sel:[1,0,1]", "v0=0x4200aaaa"},
      {"v_mov_b32 v2, 0xc03c0000; v_cvt_scalef32_pk_bf16_bf8 v0, v2, 4.0 op_sel:[1,0,0]", "v0=0xc1004080"},
      {"v_mov_b32 v2, 0xc0003c00; v_cvt_scalef32_pk_fp8_f16 v0, v2, 2.0 op_sel:[0,0,1]", "v0=0xb830aaaa"},
      {"v_mov_b32 v2, 0x38; v_cvt_scalef32_f32_fp8 v0, v2, 0; v_cvt_scalef32_f32_fp8 v1, v2, 0x7f800000; v_cmp_u_f32_e64 s[0:1], v1, v1", "v0=0x400000 s0=-1"},
  });
}

TEST(SmallFloats, OfSixBitsStraddleRegisters) {
  // Value 0 is 0x08 and value 5 is 0x1f. The last ones are 0x2a.
  const std::string sixes = "v_mov_b32 v10, 0xc0000008; v_mov_b32 v11, 0xaaaaaaa7; ";
  expect_examples("gfx950", {
      {sixes + "v_cvt_scalef32_pk32_f32_fp6 v[10:41], v[10:15], 2.0", "v10=2.0 v11=0 v15=15.0 v41=-2.5 v42=0xaaaaaaaa"},
      {sixes + "v_cvt_scalef32_pk32_f16_bf6 v[20:35], v[10:15], 1.0", "v20=0x3800 v22=0x4f000000 v35=0xba00ba00"},
      // The two sources take turns. The other floats are tiny and negative, and give 0x20.
      {"v_mov_b32 v10, 1.0; v_mov_b32 v26, 9.0; v_mov_b32 v11, -2.0; v_cvt_scalef32_2xpk16_fp6_f32 v[0:5], v[10:25], v[26:41], 1.0", "v0=0x208307c8 v5=0x82082082 v6=0xaaaaaaaa"},
  });
}
// clang-format on

}  // namespace
}  // namespace hipsim
