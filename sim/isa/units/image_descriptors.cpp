// The fields are those of ROCr's image/resource_ai.h, resource_nv.h, resource_gfx11.h and
// resource_gfx12.h.

#include "sim/isa/units/image_descriptors.h"

#include <algorithm>
#include <span>
#include <string_view>

#include "sim/machine/gap.h"

namespace hipsim {
namespace {

using Number = TexelFormat::Number;

struct ChannelLayout {
  unsigned channels;
  unsigned channel_bytes;
  std::array<u32, 3> uint_codes;  // in the order of ImageDescriptor; RDNA 4 has those of RDNA 3
};

constexpr ChannelLayout kChannelLayouts[] = {
    {1, 1, {0x101, 5, 5}},   {2, 1, {0x103, 18, 18}}, {4, 1, {0x10a, 60, 46}},
    {1, 2, {0x102, 11, 11}}, {2, 2, {0x105, 27, 27}}, {4, 2, {0x10c, 69, 55}},
    {1, 4, {0x104, 20, 20}}, {2, 4, {0x10b, 62, 48}}, {4, 4, {0x10e, 75, 61}},
};

// How far a format's code is from that of unsigned integers in the same layout.
struct NumberCode {
  Number number;
  std::array<i32, 3> distances;
  unsigned narrowest;  // of its channels, in bytes
  unsigned widest;
};

constexpr NumberCode kNumberCodes[] = {
    {Number::uint, {0, 0, 0}, 1, 4},         {Number::sint, {0x40, 1, 1}, 1, 4},
    {Number::unorm, {-0x100, -4, -4}, 1, 2}, {Number::snorm, {-0xc0, -3, -3}, 1, 2},
    {Number::real, {0xc0, 2, 2}, 2, 4},
};

constexpr std::array<u32, 3> kSrgbaCodes{0x24a, 130, 66};

// Before RDNA, a code is the number format above the six bits of the data format.
TexelFormat texel_format(u32 code, ImageDescriptor layout) {
  const auto column = static_cast<std::size_t>(std::min(layout, ImageDescriptor::rdna3));
  if (code == kSrgbaCodes[column]) return {4, 1, Number::srgb};
  for (const auto& [channels, bytes, uint_codes] : kChannelLayouts) {
    for (const auto& [number, distances, narrowest, widest] : kNumberCodes) {
      if (bytes >= narrowest && bytes <= widest && uint_codes[column] + distances[column] == code) {
        return {channels, bytes, number};
      }
    }
  }
  stop_at_gap("texel format", code);
}

TexelView texel_view(u32 code, u32 selectors, ImageDescriptor layout) {
  TexelView view{texel_format(code, layout), {}};
  for (unsigned i = 0; i < 4; ++i) {
    const u32 selector = field(selectors, 3 * i, 3);
    if (selector > TexelView::kOne && selector - TexelView::kFirstChannel >= view.format.channels) {
      stop_at_gap("a swizzle that names a channel which its format lacks");
    }
    view.selectors[i] = selector;
  }
  return view;
}

// One that must be zero.
struct Setting {
  std::string_view name;
  unsigned word;
  unsigned offset;
  unsigned width;
};

constexpr Setting kGcnImageSettings[] = {{"an image with mipmap levels", 3, 12, 8},
                                         {"an image with mipmap levels", 5, 28, 4},
                                         {"an image with a first layer", 5, 0, 13},
                                         {"a compressed image", 6, 21, 1}};
constexpr Setting kRdna2ImageSettings[] = {{"an image with mipmap levels", 3, 12, 8},
                                           {"an image with mipmap levels", 5, 4, 4},
                                           {"an image with a first layer", 4, 16, 13},
                                           {"an image sampled at its corners", 5, 23, 1},
                                           {"a compressed image", 6, 21, 1}};
constexpr Setting kRdna3ImageSettings[] = {{"an image with mipmap levels", 3, 12, 8},
                                           {"an image with mipmap levels", 1, 16, 4},
                                           {"an image with a first layer", 4, 16, 13},
                                           {"an image sampled at its corners", 5, 23, 1},
                                           {"a compressed image", 6, 21, 1}};
constexpr Setting kRdna4ImageSettings[] = {
    {"an image with mipmap levels", 3, 15, 5},     {"an image with mipmap levels", 1, 12, 5},
    {"an image with mipmap levels", 1, 25, 5},     {"an image with a first layer", 4, 16, 14},
    {"an image sampled at its corners", 5, 23, 1}, {"a compressed image", 6, 21, 1}};

struct ImageFields {
  std::span<const Setting> unset;
  unsigned format_offset;
  unsigned format_width;
  unsigned extent_width;  // of x and y
  unsigned slices_width;
};

// In the order of ImageDescriptor.
constexpr ImageFields kImageFields[] = {{kGcnImageSettings, 20, 10, 14, 13},
                                        {kRdna2ImageSettings, 20, 9, 14, 13},
                                        {kRdna3ImageSettings, 20, 8, 14, 13},
                                        {kRdna4ImageSettings, 17, 8, 16, 14}};

const ImageFields& fields_of(ImageDescriptor layout) {
  return kImageFields[static_cast<std::size_t>(layout)];
}

constexpr Setting kBufferSettings[] = {{"a swizzled buffer of texels", 1, 30, 2},
                                       {"a buffer of texels for each lane", 3, 23, 1}};

constexpr Setting kSamplerSettings[] = {{"an anisotropic sampler", 0, 9, 3},
                                        {"an anisotropic sampler", 2, 21, 1},
                                        {"a sampler that truncates coordinates", 0, 19, 1},
                                        {"a sampler that truncates coordinates", 0, 27, 1},
                                        {"a sampler that forces sRGB", 0, 20, 1},
                                        {"a sampler that takes a minimum or maximum", 0, 29, 2},
                                        {"a sampler that skips sRGB", 0, 31, 1},
                                        {"a sampler with a filter of its own for z", 2, 24, 2}};

void expect_unset(const u32* words, std::span<const Setting> settings) {
  for (const auto& [name, word, offset, width] : settings) {
    if (field(words[word], offset, width) != 0) stop_at_gap(name);
  }
}

struct Geometry {
  u32 type;
  unsigned axes;
  bool has_layers = false;
  bool is_cube = false;
};

constexpr Geometry kGeometries[] = {{8, 1},        {9, 2},       {10, 3}, {11, 2, true, true},
                                    {12, 1, true}, {13, 2, true}};

const Geometry& geometry_of(u32 type) {
  for (const Geometry& geometry : kGeometries) {
    if (geometry.type == type) return geometry;
  }
  stop_at_gap("image type", type);
}

// Nothing but image instructions may see how a tiled image is laid out, so here its texels simply
// follow each other. A linear one may be memory that the program has written.
u64 pitch_of(const Image& image, const u32* words, ImageDescriptor layout) {
  const u32 width = image.extent[0];
  if (field(words[3], 20, 5) != 0) return width;
  if (layout == ImageDescriptor::gcn) return 1 + field(words[4], 13, 16);
  // An image without slices may have its pitch where their number would be.
  const u32 given =
      image.axes == 3 || image.has_layers ? 0 : field(words[4], 0, fields_of(layout).extent_width);
  const u32 alignment = (layout == ImageDescriptor::rdna4 ? 128 : 256) / image.view.format.bytes();
  return given != 0 ? given + 1 : (width + alignment - 1) / alignment * alignment;
}

}  // namespace

Image read_image(const u32* words, ImageDescriptor layout) {
  const ImageFields& fields = fields_of(layout);
  const Geometry& geometry = geometry_of(words[3] >> 28);
  expect_unset(words, fields.unset);
  const u32 last_x = layout == ImageDescriptor::gcn
                         ? field(words[2], 0, 14)
                         : field(words[2], 0, fields.extent_width - 2) << 2 | words[1] >> 30;
  const u32 last_y = geometry.axes > 1 ? field(words[2], 14, fields.extent_width) : 0;
  const u32 last_slice =
      geometry.axes == 3 || geometry.has_layers ? field(words[4], 0, fields.slices_width) : 0;
  Image image{.address = join(words[0], words[1] & 0xff) << 8,
              .view = texel_view(field(words[1], fields.format_offset, fields.format_width),
                                 words[3], layout),
              .axes = geometry.axes,
              .has_layers = geometry.has_layers,
              .is_cube = geometry.is_cube,
              .extent = {last_x + 1, last_y + 1, last_slice + 1},
              .pitch = 0};
  image.pitch = pitch_of(image, words, layout);
  return image;
}

TexelBuffer read_texel_buffer(const u32* words, ImageDescriptor layout) {
  expect_unset(words, kBufferSettings);
  const bool gcn = layout == ImageDescriptor::gcn;
  const u32 code = gcn ? field(words[3], 12, 3) << 6 | field(words[3], 15, 4)
                       : field(words[3], 12, layout == ImageDescriptor::rdna2 ? 7 : 6);
  const u32 stride = field(words[1], 16, 14);
  // RDNA's OOB_SELECT: 0 checks the index and the offset, and 1 the index alone.
  const u32 check = gcn ? 1 : field(words[3], 28, 2);
  if (stride == 0 || check > 1) stop_at_gap("a buffer of texels that is not bounded by its index");
  return {.address = join(words[0], field(words[1], 0, 16)),
          .view = texel_view(code, words[3], layout),
          .stride = stride,
          .records = words[2],
          .bounds_offsets = check == 0};
}

ImageSampler read_sampler(const u32* words) {
  expect_unset(words, kSamplerSettings);
  // With one filter and one level, nothing depends on the level of detail, its bias or its clamps.
  const u32 filter = field(words[2], 20, 2);
  if (filter != field(words[2], 22, 2)) stop_at_gap("a sampler with another filter for minifying");
  const u32 border = field(words[3], 30, 2);
  if (border % 2 != 0) stop_at_gap("a border other than transparent black or white");
  ImageSampler sampler{.edges = {},
                       .unnormalised = field(words[0], 15, 1) != 0,
                       .linear = filter == 1,
                       .white_border = border == 2};
  for (unsigned axis = 0; axis < 3; ++axis) {
    const u32 edge = field(words[0], 3 * axis, 3);
    if (edge == 4 || edge == 5) stop_at_gap("a sampler that clamps to half of the border");
    sampler.edges[axis] = static_cast<ImageSampler::Edge>(edge);
  }
  return sampler;
}

}  // namespace hipsim
