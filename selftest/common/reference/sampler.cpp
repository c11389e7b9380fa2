#include "common/reference/sampler.h"

#include <gtest/gtest.h>

#include <cmath>

namespace hipcts::reference {
namespace {

using Values = std::vector<double>;

// The values go in the first channel, and their negatives in the second.
Image image_of(Extent extent, const Values& values) {
  Image image{extent, {}};
  for (const double value : values) image.texels.push_back({value, -value});
  return image;
}

Values sample_row(const Sampler& sampler, const Values& xs) {
  const Texture row{1, {image_of({4}, {10, 20, 30, 40})}, sampler};
  Values results;
  for (const double x : xs) results.push_back(sample(row, {{x}})[0]);
  return results;
}

TEST(Texels, DecodesElements) {
  const std::uint8_t bytes[]{0x00, 0x3C, 0x01, 0x80};
  const auto as = [&](ChannelKind kind, int bits) {
    return decode(bytes, {kind, bits, 32 / bits}, ReadMode::element);
  };
  EXPECT_EQ(as(ChannelKind::unsigned_integer, 8), (Texel{0, 60, 1, 128}));
  EXPECT_EQ(as(ChannelKind::signed_integer, 16), (Texel{15360, -32767}));
  EXPECT_EQ(as(ChannelKind::unsigned_integer, 32), (Texel{0x80013C00}));
  EXPECT_EQ(as(ChannelKind::real, 16), (Texel{1, -0x1p-24}));
  EXPECT_EQ(as(ChannelKind::real, 32), (Texel{-0x13C00p-149}));
}

TEST(Texels, NormalizesToTheEndsOfTheRange) {
  const std::uint8_t bytes[]{0xFF, 0x7F, 0x80, 0x80};
  const TexelFormat colour{ChannelKind::unsigned_integer, 8, 4};
  EXPECT_EQ(decode(bytes, colour, ReadMode::normalized)[0], 1);
  EXPECT_EQ(decode(bytes, {ChannelKind::signed_integer, 8, 3}, ReadMode::normalized),
            (Texel{-1.0 / 127, 1, -1}));
  EXPECT_NEAR(decode(bytes, colour, ReadMode::srgb)[2], 0.21586, 1e-5);
  EXPECT_EQ(decode(bytes, colour, ReadMode::srgb)[3], 128.0 / 255);
}

TEST(Sampler, AddressesOutsideTheImage) {
  const Values xs{-1.1, -0.3, 0.3, 1.1, 1.9, 2.3};
  const auto with = [&](Addressing mode) {
    return sample_row({.addressing = {mode}, .normalized_coordinates = true, .border = {7}}, xs);
  };
  EXPECT_EQ(with(Addressing::clamp), (Values{10, 10, 20, 40, 40, 40}));
  EXPECT_EQ(with(Addressing::border), (Values{7, 7, 20, 7, 7, 7}));
  EXPECT_EQ(with(Addressing::wrap), (Values{40, 30, 20, 10, 40, 20}));
  EXPECT_EQ(with(Addressing::mirror), (Values{40, 20, 20, 40, 10, 20}));
  EXPECT_EQ(sample_row({.addressing = {Addressing::wrap}}, {-1, 2.9, 4}), (Values{10, 30, 40}));
}

TEST(Sampler, BlendsBetweenTexelCentres) {
  EXPECT_EQ(sample_row({.filter = Filter::linear}, {0, 0.5, 0.75, 2, 4}),
            (Values{10, 10, 12.5, 25, 40}));
  EXPECT_EQ(sample_row({.addressing = {Addressing::border}, .filter = Filter::linear}, {0, 4.25}),
            (Values{5, 10}));
}

TEST(Sampler, BlendsSlicesButNotLayers) {
  Texture box{3, {image_of({2, 2, 2}, {0, 1, 8, 9, 64, 65, 72, 73})}, {.filter = Filter::linear}};
  EXPECT_EQ(sample(box, {{1, 0.75, 1.25}}), (Texel{50.5, -50.5}));
  box.rank = 2;
  EXPECT_EQ(sample(box, {{1, 0.75}, 1}), (Texel{66.5, -66.5}));
  EXPECT_EQ(gather(box, {{1, 1}}, 1), (Texel{-8, -9, -1, 0}));
}

TEST(Sampler, ChoosesAndBlendsLevels) {
  Texture mipmaps{2,
                  {image_of({4, 1}, {1, 2, 3, 4}), image_of({2, 1}, {10, 20}), image_of({}, {100})},
                  {.normalized_coordinates = true, .max_level = 2}};
  const auto at = [&](double level) { return sample(mipmaps, {{0.6, 0.5}}, level)[0]; };
  EXPECT_EQ((Values{at(-1), at(0.4), at(0.6), at(9)}), (Values{3, 3, 20, 100}));
  mipmaps.sampler.level_filter = Filter::linear;
  mipmaps.sampler.level_bias = 1;
  EXPECT_EQ(at(0.25), 40);
  EXPECT_EQ(level_for(mipmaps, {0.25, 0}, {0.75, 4}), std::log2(5));
}

TEST(Sampler, FindsTheFacesOfACube) {
  const Vector directions[]{{4, 1, 2}, {-4, 1, 2}, {1, 4, 2}, {1, -4, 2}, {1, 2, 4}, {1, 2, -4}};
  const Vector eighths[]{{2, 3}, {6, 3}, {5, 6}, {5, 2}, {5, 2}, {3, 2}};
  for (int face = 0; face < 6; ++face) {
    const TexturePoint point = point_on_cube(directions[face], 1);
    EXPECT_EQ(point.layer, 6 + face);
    EXPECT_EQ(point.coordinates, (Vector{eighths[face][0] / 8, eighths[face][1] / 8})) << face;
  }
}

}  // namespace
}  // namespace hipcts::reference
