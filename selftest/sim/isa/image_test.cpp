#include <fmt/format.h>

#include "selftest/sim/isa/example.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

constexpr u32 kXyzw = 0xfac;
constexpr u32 kX001 = 0x204;
constexpr u32 kXy01 = 0x22c;
constexpr u32 kZyxw = 0xf2e;

constexpr u32 k1d = 0x8U << 28;
constexpr u32 k2d = 0x9U << 28;
constexpr u32 k3d = 0xaU << 28;
constexpr u32 kCube = 0xbU << 28;
constexpr u32 kLayered1d = 0xcU << 28;
constexpr u32 kLayered2d = 0xdU << 28;
constexpr u32 kTiled = 27 << 20;

// Some of RDNA 3's formats.
constexpr u32 kUnorm8 = 1;
constexpr u32 kUint8 = 5;
constexpr u32 kHalf = 13;
constexpr u32 kFloat = 22;
constexpr u32 kUint8x4 = 46;

std::string set_scalars(unsigned first, std::initializer_list<u32> words) {
  std::string program;
  for (const u32 word : words) program += fmt::format("s_mov_b32 s{}, {:#x}; ", first++, word);
  return program;
}

// In s[0:7], an image over the example's memory that is 4 texels wide, and 2 high if it has rows.
std::string rdna_image(u32 format, u32 word3, u32 word4 = 0) {
  return set_scalars(0, {0x100, 3U << 30 | format << 20, 1 << 14, word3, word4, 0, 0, 0});
}

std::string gcn_image(u32 data_format, u32 number_format, u32 word3, u32 word4 = 0) {
  const u32 word1 = number_format << 26 | data_format << 20;
  return set_scalars(0, {0x100, word1, 1 << 14 | 3, word3, word4, 0, 0, 0});
}

// Texel (x, y, slice) holds x + 4y + 8 slice, or x + 4 slice if there are no rows.
std::string counting_image(u32 type, u32 last_slice = 0) {
  return rdna_image(kUint8, type | kTiled | kX001, last_slice);
}

// Of floats: 0, 1, 2 and so on.
std::string float_image(u32 type, u32 last_slice = 0) {
  return "v_lshlrev_b32 v0, 2, v9; v_cvt_f32_u32 v1, v9; global_store_b32 v0, v1, s[20:21]; " +
         rdna_image(kFloat, type | kTiled | kX001, last_slice);
}

constexpr u32 kClampAll = 0x92;
constexpr u32 kInTexels = 1 << 15;
constexpr u32 kBilinear = 5 << 20;

// In s[8:11].
std::string sampler_of(u32 word0, u32 word2 = 0, u32 word3 = 0) {
  return set_scalars(8, {word0, 0xfff000, word2, word3});
}

// From v10 on.
std::string at(std::initializer_list<std::string_view> coordinates) {
  std::string program;
  unsigned row = 10;
  for (const auto value : coordinates) program += fmt::format("v_mov_b32 v{}, {}; ", row++, value);
  return program;
}

// clang-format off
TEST(Images, HoldTexelsAndAreBounded) {
  expect_examples("gfx90a", {
      {gcn_image(4, 4, k2d | kTiled | kX001) + at({"1"}) + "image_load v[0:1], v9, s[0:7] dmask:0x9 unorm", "v0=0x13121110 v0@3=0x1f1e1d1c v0@4=0 v1=1 v1@4=1"},
      {gcn_image(1, 4, kLayered1d | kTiled | kX001, 2) + at({"1", "2"}) + "image_load v0, v10, s[0:7] dmask:0x1 unorm da", "v0=9"},
      {gcn_image(1, 4, kLayered1d | kTiled | kX001, 2) + at({"1", "2"}) + "image_load v0, v10, s[0:7] dmask:0x1 unorm", "v0=1"},
  });
  expect_examples("gfx1030", {
      {rdna_image(18, k2d | kTiled | kXy01) + at({"0"}) + "image_store v[9:12], v[9:10], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D unorm; s_load_dwordx4 s[8:11], s[20:21], 0x0", "s8=0x10000 s9=0x30002 s10=0xb0a0908"},
  });
  expect_examples("gfx1100", {
      {counting_image(k3d, 2) + at({"1", "2"}) + "image_load v0, [v11, v10, v9], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_3D unorm", "v0=6 v0@2=22 v0@3=0"},
      {counting_image(kCube, 5) + at({"1", "1", "5"}) + "image_load v0, v[10:12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_CUBE unorm", "v0=45"},
  });
}

TEST(Images, HaveNothingBeyondTheirLastLevel) {
  expect_examples("gfx1100", {
      {counting_image(k2d) + at({"2", "1"}) + "image_load_mip v0, [v10, v11, v9], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm", "v0=6 v0@1=0"},
      {counting_image(k1d) + at({"1", "1"}) + "image_store_mip v9, v[10:11], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm; s_load_b32 s8, s[20:21], 0x0", "s8=0x3020100"},
  });
}

TEST(Images, KeepTheirPitchIfLinear) {
  expect_examples("gfx90a", {{gcn_image(1, 4, k2d | kX001, 63 << 13) + at({"1"}) + "image_load v0, v9, s[0:7] dmask:0x1 unorm", "v0=64 v0@3=67 v0@4=0"}});
  expect_examples("gfx1100", {{rdna_image(kUint8, k2d | kX001, 127) + at({"1"}) + "image_load v0, v[9:10], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm", "v0=128 v0@3=131"}});
}

// Its images may be 65536 texels wide, so the fields have moved.
TEST(Images, HaveWiderFieldsOnRdna4) {
  const auto image = [](u32 last_x, u32 word3, u32 word4) {
    return set_scalars(0, {0x100, last_x << 30 | kUint8 << 17, 1 << 14 | last_x >> 2, word3, word4, 0, 0, 0});
  };
  const std::string load = at({"1", "0"}) + "image_load v0, [v9, v10, v11], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_3D";
  expect_examples("gfx1201", {
      {image(3, k2d | kX001, 127) + load, "v0=128 v0@3=131 v0@4=0"},
      {image(3, k2d | kX001, 0) + load, "v0=128 v0@3=131"},
      {image(3, k2d | 1 << 20 | kX001, 0) + load, "v0=4 v0@3=7"},
      {image(0x4000, k1d | kX001, 0x4000) + load, "v0@1=1 v0@31=31"},
      {image(3, k2d | 1 << 20 | kX001, 0) + sampler_of(kClampAll) + at({"0.625", "0.75"}) + "image_sample_lz v0, [v10, v11], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D", "v0=6"},
  });
}

// The texel's bytes are, from the first, 0x00, 0x80, 0xff and 0x33.
TEST(Images, ConvertEachKindOfNumber) {
  const std::string texel = "s_mov_b64 exec, 1; v_mov_b32 v0, 0x33ff8000; global_store_b32 v9, v0, s[20:21]; ";
  const auto load_from = [&](const std::string& image, const char* dimension) {
    return texel + image + "image_load v[0:3], v9, s[0:7] dmask:0xf unorm" + dimension;
  };
  const struct {
    u32 data_format, number_format, rdna2, rdna3, swizzle;
    std::string_view expected;
  } rows[] = {
      {10, 0, 56, 42, kXyzw, "v0=0 v1=0x3f008081 v2=1.0 v3=0.2"},
      {10, 1, 57, 43, kXyzw, "v0=0 v1=-1.0 v2=0xbc010204 v3=0x3ecd9b36"},
      {10, 4, 60, 46, kZyxw, "v0=255 v1=128 v2=0 v3=51"},
      {10, 5, 61, 47, kXyzw, "v0=0 v1=-128 v2=-1 v3=51"},
      {10, 9, 130, 66, kXyzw, "v0=0 v1=0x3e5d0a89 v2=1.0 v3=0.2"},
      {5, 1, 24, 24, kXy01, "v0=-1.0 v2=0 v3=1.0"},
      {5, 5, 28, 28, kXy01, "v0=-32768 v1=0x33ff v2=0 v3=1"},
      {5, 7, 29, 29, kXy01, "v0=0x80000000 v1=0x3e7fe000 v3=1.0"},
      {4, 7, 22, 22, kX001, "v0=0x33ff8000 v1=0 v3=1.0"},
  };
  for (const auto& [data_format, number_format, rdna2, rdna3, swizzle, expected] : rows) {
    expect_examples("gfx90a", {{load_from(gcn_image(data_format, number_format, k1d | swizzle), ""), expected}});
    expect_examples("gfx1030", {{load_from(rdna_image(rdna2, k1d | swizzle), " dim:SQ_RSRC_IMG_1D"), expected}});
    expect_examples("gfx1100", {{load_from(rdna_image(rdna3, k1d | swizzle), " dim:SQ_RSRC_IMG_1D"), expected}});
  }
}

TEST(Images, SaturateAndSwizzleWhatIsStored) {
  const auto store = [](u32 format, u32 swizzle, std::string_view mask) {
    return rdna_image(format, k1d | swizzle) + fmt::format("image_store v[10:13], v9, s[0:7] dmask:{} dim:SQ_RSRC_IMG_1D unorm; s_load_b32 s8, s[20:21], 0x0", mask);
  };
  expect_examples("gfx1100", {
      {at({"1", "2", "0x100", "4"}) + store(kUint8x4, kZyxw, "0xf"), "s8=0x40102ff"},
      {at({"7", "8"}) + store(kUint8x4, kXyzw, "0xa"), "s8=0x8000700"},
      {at({"0xffffff00", "-2", "0x80", "4"}) + store(47, kXyzw, "0xf"), "s8=0x47ffe80"},
      {at({"-1.0", "0.25", "2.0", "0x7fc00000"}) + store(42, kXyzw, "0xf"), "s8=0xff4000"},
      {at({"-2.0", "-0.25", "1.0", "0"}) + store(43, kXyzw, "0xf"), "s8=0x7fe081"},
      {at({"-2.0", "0.5"}) + store(29, kXy01, "0x3"), "s8=0x3800c000"},
  });
}

TEST(TexelBuffers, AreIndexedAndBounded) {
  const std::string rdna = set_scalars(0, {0x10000, 2 << 16, 3, 18 << 12 | kXy01});
  expect_examples("gfx90a", {
      {set_scalars(0, {0x10080, 2 << 16, 3, 3 << 15 | 5 << 12 | kXy01}) + "buffer_load_format_xyzw v[0:3], v9, s[0:3], 0 idxen", "v0=-128 v1@2=-123 v2=0 v3=1 v0@3=0 v3@3=1"},
  });
  expect_examples("gfx1100", {
      {rdna + "buffer_load_format_xy v[0:1], v9, s[0:3], 16 idxen", "v0=16 v1@2=21 v1@3=0"},
      {rdna + "buffer_load_format_x v0, v9, s[0:3], 0 idxen offset:2", "v0@1=0"},
      {rdna + "v_mov_b32 v10, 0; buffer_load_format_xy v[0:1], v[9:10], s[0:3], 16 idxen offen", "v0=16 v1@2=21 v1@3=0"},
      {rdna + "v_mov_b32 v10, 2; buffer_load_format_x v0, v[9:10], s[0:3], 0 idxen offen", "v0@1=0"},
      {rdna + "buffer_store_format_x v9, v9, s[0:3], 0 idxen; s_load_b64 s[8:9], s[20:21], 0x0", "s8=0x10000 s9=0x7060002"},
  });
}

// Lane n samples the middle of texel n - 8.
TEST(Sampling, FollowsEachAddressMode) {
  const auto sample = [](u32 mode, u32 word3 = 0) {
    return rdna_image(kUint8, k1d | kX001) + "v_add_nc_u32 v1, 10, v9; global_store_b8 v9, v1, s[20:21]; " + sampler_of(mode, 0, word3) +
           "v_cvt_f32_u32 v1, v9; v_add_f32 v1, -7.5, v1; v_mul_f32 v1, 0.25, v1; image_sample_lz v0, v1, s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_1D";
  };
  expect_examples("gfx1100", {
      {sample(0), "v0=10 v0@7=13 v0@8=10 v0@11=13 v0@13=11"},
      {sample(1), "v0=10 v0@3=13 v0@4=13 v0@7=10 v0@12=13 v0@15=10 v0@17=11"},
      {sample(2), "v0=10 v0@7=10 v0@9=11 v0@12=13"},
      {sample(3), "v0=13 v0@6=11 v0@9=11 v0@15=13"},
      {sample(6), "v0@7=0 v0@8=10 v0@11=13 v0@12=0"},
      {sample(6, 2U << 30), "v0@7=1 v0@8=10"},
      {sample(7), "v0@3=0 v0@4=13 v0@7=10 v0@12=0"},
  });
}

TEST(Sampling, RoundsCoordinatesToA256thOfATexel) {
  const std::string sample = "image_sample_lz v0, v10, s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_1D";
  expect_examples("gfx1100", {
      {counting_image(k1d) + sampler_of(kClampAll | kInTexels) + at({"1.999"}) + sample, "v0=2"},
      {counting_image(k1d) + sampler_of(kClampAll | kInTexels) + at({"1.997"}) + sample, "v0=1"},
      {float_image(k1d) + sampler_of(kClampAll | kInTexels, kBilinear) + at({"1.6"}) + sample, "v0=1.1015625"},
  });
}

TEST(Sampling, BlendsAlongAxesButNotLayers) {
  const std::string linear = sampler_of(kClampAll | kInTexels, kBilinear);
  const auto sample = [](std::string_view dimension) {
    return fmt::format("image_sample_lz v[0:1], v[10:12], s[0:7], s[8:11] dmask:0x9 dim:SQ_RSRC_IMG_{}", dimension);
  };
  expect_examples("gfx1100", {
      {float_image(k2d) + linear + at({"1.75", "1.0"}) + sample("2D"), "v0=3.25 v1=1.0"},
      {float_image(k3d, 2) + linear + at({"1.75", "1.0", "1.25"}) + sample("3D"), "v0=9.25"},
      {float_image(kLayered2d, 2) + linear + at({"1.75", "1.0", "1.5"}) + sample("2D_ARRAY"), "v0=19.25"},
      {float_image(kLayered1d, 2) + linear + at({"1.75", "9.0"}) + sample("1D_ARRAY"), "v0=9.25"},
      // Clamped along x, and half in the border along y.
      {float_image(k2d) + sampler_of(0xb2 | kInTexels, kBilinear) + at({"9.0", "2.0"}) + sample("2D"), "v0=3.5"},
  });
}

TEST(Sampling, FindsTheCoordinatesOfEachForm) {
  const std::string image = counting_image(k2d) + sampler_of(kClampAll);
  expect_examples("gfx1030", {
      {image + at({"0.625", "0.75", "4.0"}) + "image_sample_l v0, v[10:12], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D", "v0=6"},
      {image + at({"1.0", "0.625", "0.75"}) + "image_sample_d v0, [v10, v10, v10, v10, v11, v12], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D", "v0=6"},
      {image + at({"2.5", "0.5"}) + "image_sample_lz v0, v[10:11], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm", "v0=2"},
  });
  expect_examples("gfx90a", {
      {gcn_image(1, 4, kLayered2d | kTiled | kX001, 2) + sampler_of(kClampAll) + at({"0.625", "0.75", "2.0"}) + "image_sample v0, v10, s[0:7], s[8:11] dmask:0x1 da", "v0=22"},
  });
  expect_examples("gfx908", {
      {gcn_image(1, 4, k2d | kTiled | kX001) + sampler_of(kClampAll) + at({"0", "0", "0", "0", "0.625", "0.75"}) + "image_sample_d v0, v[10:11], s[0:7], s[8:11] dmask:0x1", "v0=6"},
  });
}

TEST(Sampling, GathersOneChannelOfFourTexels) {
  expect_examples("gfx1100", {
      {rdna_image(kUint8x4, k2d | kTiled | kXyzw) + sampler_of(kClampAll | kInTexels) + at({"1.75", "1.25"}) + "image_gather4_lz v[10:13], v[10:11], s[0:7], s[8:11] dmask:0x4 dim:SQ_RSRC_IMG_2D", "v10=22 v11=26 v12=10 v13=6"},
  });
}

TEST(Sampling, FindsTheFaceOfACube) {
  const auto project = [](std::initializer_list<std::string_view> direction) {
    return at(direction) + "v_cubeid_f32 v0, v10, v11, v12; v_cubesc_f32 v1, v10, v11, v12; v_cubetc_f32 v2, v10, v11, v12; v_cubema_f32 v3, v10, v11, v12";
  };
  expect_examples("gfx90a", {
      {project({"4.0", "1.0", "2.0"}), "v0=0 v1=-2.0 v2=-1.0 v3=8.0"},
      {project({"-4.0", "1.0", "2.0"}), "v0=1.0 v1=2.0 v2=-1.0 v3=-8.0"},
      {project({"1.0", "4.0", "2.0"}), "v0=2.0 v1=1.0 v2=2.0 v3=8.0"},
      {project({"4.0", "-4.0", "2.0"}), "v0=3.0 v1=4.0 v2=-2.0 v3=-8.0"},
      {project({"1.0", "4.0", "4.0"}), "v0=4.0 v1=1.0 v2=-4.0 v3=8.0"},
      {project({"1.0", "2.0", "-4.0"}), "v0=5.0 v1=-1.0 v2=-2.0 v3=-8.0"},
  });
}

TEST(Sampling, StopsAtWhatItDoesNotKnow) {
  const std::string sample = "image_sample_lz v0, v[10:11], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D";
  const std::string image = rdna_image(kUnorm8, k2d | kX001);
  const struct {
    std::string program;
    const char* gap;
  } rows[] = {
      {rdna_image(68, k2d | kX001) + sampler_of(kClampAll) + sample, "texel format"},
      {rdna_image(kUnorm8, k2d | kXyzw) + sampler_of(kClampAll) + sample, "swizzle"},
      {rdna_image(kUnorm8, k2d | kX001 | 1 << 16) + sampler_of(kClampAll) + sample, "mipmap levels"},
      {rdna_image(kUnorm8, kCube | kX001) + sampler_of(kClampAll) + sample, "cubemap"},
      {rdna_image(kUnorm8, k3d | kX001) + sampler_of(kClampAll) + sample, "fewer coordinates"},
      {counting_image(k2d) + sampler_of(kClampAll, kBilinear) + sample, "filtering of integers"},
      {image + sampler_of(kClampAll | 1 << 9) + sample, "anisotropic"},
      {image + sampler_of(kClampAll, 1 << 20) + sample, "minifying"},
      {image + sampler_of(kClampAll, 0, 3U << 30) + sample, "border"},
      {image + sampler_of(kInTexels) + sample, "unnormalised"},
      {rdna_image(kHalf, k1d | kX001) + at({"0.1"}) + "image_store v10, v9, s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm", "must round"},
  };
  for (const auto& row : rows) {
    EXPECT_EXIT(expect_examples("gfx1100", {{row.program, ""}}), testing::ExitedWithCode(kGapExitStatus), row.gap);
  }
}
// clang-format on

}  // namespace
}  // namespace hipsim
