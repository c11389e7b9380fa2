#include <fmt/format.h>

#include <set>

#include "selftest/sim/isa/example.h"
#include "sim/isa/semantics/matrix_layout.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

std::string fill_registers(int first, int last, std::string_view value) {
  std::string program;
  for (int i = first; i <= last; ++i) program += fmt::format("v_mov_b32 v{}, {}; ", i, value);
  return program;
}

// A is in v[10:17], B in v[20:27] and D in v[30:61]. All start as zero.
std::string with_zeros(const std::string& program) { return fill_registers(10, 61, "0") + program; }

// A holds the numbers of its lanes, and B a single 1, in lane 37.
std::string with_numbered_floats(const std::string& instruction) {
  return with_zeros("v_cvt_f32_u32 v10, v9; v_writelane_b32 v20, 1.0, 37; " + instruction);
}

std::string with_numbered_doubles(const std::string& instruction) {
  return with_zeros("v_cvt_f64_u32 v[10:11], v9; v_mov_b32 v21, 0x3ff00000; " + instruction);
}

// Every lane has these in its first register of A and of B.
std::string with_words(std::string_view a, std::string_view b, const std::string& instruction) {
  return with_zeros(fill_registers(10, 10, a) + fill_registers(20, 20, b) + instruction);
}

void expect_each_element_once(const MatrixLayout& layout, unsigned count) {
  std::set<unsigned> elements;
  for (unsigned lane = 0; lane < layout.lanes; ++lane) {
    for (unsigned item = 0; item < layout.items; ++item)
      elements.insert(layout.element(lane, item));
  }
  EXPECT_EQ(layout.lanes * layout.items, count);
  EXPECT_EQ(elements.size(), count);
  EXPECT_EQ(*elements.rbegin(), count - 1);
}

TEST(Matrices, HaveTheShapeOfTheirNameAndOnePlaceForEachElement) {
  for (const MatrixOperation& operation : matrix_operations()) {
    SCOPED_TRACE(operation.name);
    EXPECT_NE(operation.name.find(fmt::format("_{0}x{0}x{1}", operation.side, operation.depth)),
              std::string_view::npos);
    for (const Architecture& architecture : architectures()) {
      if (!operation.generations.has(architecture.generation)) continue;
      for (const unsigned wave_size : {architecture.wave_size, 64U}) {
        const auto [inputs, result, copies] =
            layouts_of(operation, {operation.a, operation.b}, architecture.generation, wave_size);
        expect_each_element_once(inputs[0], copies * operation.lines() * operation.stored_depth());
        expect_each_element_once(inputs[1], copies * operation.lines() * operation.depth);
        expect_each_element_once(result, operation.lines() * operation.side);
      }
    }
  }
}

// clang-format off
TEST(Mfma, PlacesRowsColumnsAndBlocks) {
  expect_examples("gfx90a", {
      {with_numbered_floats("v_mfma_f32_16x16x4f32 a[0:3], v10, v20, 0.5"), "a2@21=38.5 a2@20=0.5"},
      {with_numbered_floats("v_mfma_f32_32x32x1f32 v[30:61], v10, v20, v[30:61]"), "v51@37=45.0 v35@37=0"},
      {with_numbered_floats("v_mfma_f32_4x4x1f32 v[30:33], v10, v20, 0"), "v32@37=38.0 v32@33=0"},
      {with_numbered_floats("s_mov_b64 exec, 1; v_mfma_f32_32x32x2f32 v[30:45], v10, v20, 0"), "v35@37=45.0"},
      {with_numbered_doubles("v_mfma_f64_16x16x4f64 v[30:37], v[10:11], v[20:21], 0"), "v33@32=0x405e0000"},
      {with_numbered_doubles("v_mfma_f64_4x4x4f64 v[30:31], v[10:11], v[20:21], 4.0"), "v31@24=0x40610000"},
      {with_zeros("v_mul_i32_i24 v10, 0xffff0000, v9; v_writelane_b32 v20, 0x10000, 21; v_mfma_i32_16x16x16i8 v[30:33], v10, v20, 1"), "v32@21=-21"},
  });
}

TEST(Mfma, BroadcastsAndNegates) {
  expect_examples("gfx942", {
      {with_numbered_floats("v_mfma_f32_32x32x1_2b_f32 v[30:61], v10, v20, 0 cbsz:1"), "v51@37=13.0"},
      {with_numbered_floats("v_mov_b32 v20, 1.0; v_mfma_f32_16x16x1_4b_f32 v[30:45], v10, v20, 0 cbsz:1 abid:1"), "v30=16.0 v34=16.0 v38=48.0 v42=48.0"},
      {with_numbered_floats("v_mov_b32 v20, 1.0; v_mfma_f32_16x16x1_4b_f32 v[30:45], v20, v10, 0 blgp:3"), "v30@2=18.0 v42@2=2.0"},
      {with_numbered_floats("v_mov_b32 v20, 1.0; v_mfma_f32_16x16x1_4b_f32 v[30:45], v20, v10, 0 blgp:6"), "v30@2=34.0 v42@2=34.0"},
      {with_numbered_doubles("v_mfma_f64_16x16x4_f64 v[30:37], v[10:11], v[20:21], 4.0 neg:[1,0,1]"), "v33@32=0xc05f0000"},
  });
}

TEST(Mfma, ReadsEachFormat) {
  expect_examples("gfx90a", {
      {with_words("0x40003c00", "0x42004400", "v_mfma_f32_4x4x4f16 v[30:33], v[10:11], v[20:21], 0"), "v30=10.0"},
      {with_words("0x40003f80", "0x40404080", "v_mfma_f32_4x4x2bf16 v[30:33], v10, v20, 0"), "v30=10.0"},
      {with_words("1", "0x3c00", "v_mfma_f32_4x4x4f16 v[30:33], v[10:11], v[20:21], 0"), "v30=0"},
  });
  expect_examples("gfx908", {
      {with_words("1", "0x3c00", "v_mfma_f32_4x4x4f16 a[0:3], v[10:11], v[20:21], 0"), "a0=0x33800000"},
  });
  expect_examples("gfx942", {
      {with_words("1", "0x3c00", "v_mfma_f32_4x4x4_16b_f16 v[30:33], v[10:11], v[20:21], 0"), "v30=0x33800000"},
      {with_words("0x44", "0xc4", "v_mfma_f32_16x16x32_fp8_bf8 v[30:33], v[10:11], v[20:21], 0"), "v30=-12.0"},
      {with_words("0x3f802001", "1.0", "v_mfma_f32_16x16x8_xf32 v[30:33], v[10:11], v[20:21], 0"), "v30=0x40802000"},
      {with_words("1", "1", "v_mov_b32 v30, 0x7fffffff; v_mfma_i32_4x4x4_16b_i8 v[30:33], v10, v20, v[30:33]"), "v30=0x80000000"},
  });
}

TEST(Smfmac, FollowsTheChosenIndices) {
  const std::string operands = "v_mov_b32 v21, 0x44004200; v_mov_b32 v0, 0xe04; v_mov_b32 v30, 0.5; ";
  const std::string instruction = "v_smfmac_f32_16x16x32_f16 v[30:33], v[10:11], v[20:23], v0";
  expect_examples("gfx942", {
      {with_words("0x3c00", "0x40003c00", operands + instruction), "v30=4.5"},
      {with_words("0x3c00", "0x40003c00", operands + instruction + " abid:1"), "v30=12.5"},
      {with_words("0x3c00", "0x40003c00", operands + instruction + " cbsz:1 abid:1"), "v30=4.5"},
  });
}

TEST(Smfmac, TakesTheWiderBInTwoParts) {
  expect_examples("gfx950", {
      {with_zeros("v_mov_b32 v0, 0x4444; v_writelane_b32 v12, 0x3c00, 0; v_writelane_b32 v20, 0x4000, 16; v_writelane_b32 v10, 0x3c00, 32; v_writelane_b32 v24, 0x4200, 0; "
                  "v_smfmac_f32_16x16x64_f16 v[30:33], v[10:13], v[20:27], v0"), "v30=5.0"},
  });
}

TEST(Mfma, MixesAndScalesSmallFloats) {
  const std::string step_80 = "v_writelane_b32 v14, 0x40, 16; v_writelane_b32 v22, 3, 37; ";
  expect_examples("gfx950", {
      {with_words("0x44", "0xc4", "v_mfma_f32_16x16x32_fp8_bf8 v[30:33], v[10:11], v[20:21], 0"), "v30=-48.0"},
      {with_words("0x40000000", "0x40000000", "v_mov_b32 v11, 3; v_mov_b32 v21, 4; v_mfma_f32_16x16x128_f8f6f4 v[30:33], v[10:15], v[20:25], 0 cbsz:2 blgp:3"), "v30=16.25"},
      {with_zeros(step_80 + "v_mfma_f32_16x16x128_f8f6f4 v[30:33], v[10:17], v[20:23], 0 blgp:4"), "v30@5=3.0"},
      {with_zeros(step_80 + "v_mov_b32 v0, 0x7f7f7f7f; v_writelane_b32 v0, 0x7f817f7f, 32; v_mov_b32 v1, 0x7e00; "
                  "v_mfma_scale_f32_16x16x128_f8f6f4 v[30:33], v[10:17], v[20:23], 1.0, v0, v1 op_sel:[0,1,0] op_sel_hi:[1,0,0] blgp:4"), "v30@5=7.0"},
  });
}

TEST(Wmma, SharesRowsAndStepsAmongTheLanesOnRdna4) {
  const std::string numbered = "v_and_b32 v10, 15, v9; v_mov_b32 v20, 1; ";
  const std::string bytes = with_zeros(numbered + "v_wmma_i32_16x16x16_iu8 v[30:37], v[10:11], v[20:21], 0");
  expect_examples("gfx1201", {
      {bytes, "v33=6 v33@16=22"},
      {bytes, "v31@16=36 v31@32=20 v34=0", 0, 64},
      {with_zeros(numbered + "v_wmma_i32_16x16x16_iu4 v[30:37], v10, v20, 0"), "v31@32=10", 0, 64},
      {with_words("0x4000", "0x4200", "v_wmma_f16_16x16x16_f16 v[30:33], v[10:13], v[20:23], 0"), "v30=0x4a004a00 v33=0x4a004a00 v34=0"},
      {with_words("0x38", "0xc0", "v_wmma_f32_16x16x16_fp8_bf8 v[30:37], v[10:11], v[20:21], 0"), "v30=-4.0"},
  });
}

TEST(Swmmac, FollowsTheChosenIndices) {
  const std::string program = with_words("0x3c00", "0x40003c00",
      "v_mov_b32 v21, 0x44004200; v_mov_b32 v0, 0x090e0004; v_swmmac_f32_16x16x32_f16 v[30:37], v[10:13], v[20:27], v0");
  expect_examples("gfx1201", {
      {program, "v30=2.0"},
      {program, "v30=6.0", 1 << 11},
      {program, "v30=8.0", 3 << 11, 64},
  });
}

TEST(Wmma, InterleavesRowsOnRdna3) {
  const std::string numbered = with_zeros("v_and_b32 v10, 15, v9; v_mov_b32 v20, 1; v_wmma_i32_16x16x16_iu8 v[30:37], v[10:13], v[20:23], 0");
  expect_examples("gfx1100", {
      {numbered, "v30@16=1 v33=6 v37@31=15"},
      {numbered, "v30@48=3 v33@16=13 v34=0", 0, 64},
      {with_words("0x4000", "0x4200", "v_mov_b32 v30, 0x3c001234; v_wmma_f16_16x16x16_f16 v[30:37], v[10:17], v[20:27], v[30:37] op_sel:[0,0,1]"), "v30=0x47001234"},
      {with_words("0x4000", "0x4040", "v_wmma_bf16_16x16x16_bf16 v[30:37], v[10:17], v[20:27], 1.0"), "v30=0x40e0"},
  });
}

TEST(Wmma, NegatesExtendsAndClamps) {
  expect_examples("gfx1100", {
      {with_words("0x40003c00", "0x42004400", "v_wmma_f32_16x16x16_f16 v[30:37], v[10:17], v[20:27], -0.5 neg_lo:[1,0,0] neg_hi:[0,0,1]"), "v30=2.5"},
      {with_words("15", "14", "v_wmma_i32_16x16x16_iu4 v[30:37], v[10:11], v[20:21], 0 neg_lo:[0,1,0]"), "v30=-30"},
      {with_words("255", "255", "v_mov_b32 v30, 0x7ffffff0; v_wmma_i32_16x16x16_iu8 v[30:37], v[10:13], v[20:23], v[30:37] clamp"), "v30=0x7fffffff v31=65025"},
  });
}

TEST(Wmma, GivesEachSixteenLanesTheirOwnCopiesOnRdna3) {
  const std::string program = with_zeros("v_mov_b32 v10, v9; v_mov_b32 v20, v9; v_wmma_i32_16x16x16_iu8 v[30:37], v[10:13], v[20:23], 0");
  expect_examples("gfx1100", {
      {program, "v31@5=10 v31@21=399"},
      {program, "v31@37=1406", 0, 64},
  });
}

TEST(Mfma, StopsAtUndefinedControls) {
  const auto gap = testing::ExitedWithCode(kGapExitStatus);
  EXPECT_EXIT(expect_examples("gfx90a", {{"v_mfma_f32_16x16x4f32 a[0:3], v0, v1, 0 cbsz:1", ""}}), gap, "undefined broadcast");
  EXPECT_EXIT(expect_examples("gfx90a", {{"v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0 cbsz:1 abid:2", ""}}), gap, "undefined broadcast");
  EXPECT_EXIT(expect_examples("gfx942", {{"v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], 0 blgp:1", ""}}), gap, "blgp:1");
}
// clang-format on

}  // namespace
}  // namespace hipsim
