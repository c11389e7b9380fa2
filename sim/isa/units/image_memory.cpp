// Loads and stores of whole texels as unsigned integers, with which the runtime copies arrays.
// Nothing else may see how an array is laid out, so here its texels simply follow each other.

#include "sim/isa/units/units.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

struct TexelFormat {
  unsigned channels;
  unsigned channel_bytes;
  std::array<u32, 3> codes;  // in the order of ImageDescriptor
};

constexpr TexelFormat kTexelFormats[] = {
    {1, 1, {0x101, 5, 5}},   {2, 1, {0x103, 18, 18}}, {4, 1, {0x10a, 60, 46}},
    {1, 2, {0x102, 11, 11}}, {2, 2, {0x105, 27, 27}}, {4, 2, {0x10c, 69, 55}},
    {1, 4, {0x104, 20, 20}}, {2, 4, {0x10b, 62, 48}}, {4, 4, {0x10e, 75, 61}},
};

const TexelFormat& texel_format(u32 code, ImageDescriptor layout) {
  for (const TexelFormat& format : kTexelFormats) {
    if (format.codes[static_cast<int>(layout)] == code) return format;
  }
  stop_at_gap("an image whose texels are not unsigned integers");
}

struct Image {
  u64 address;
  const TexelFormat& format;
  std::vector<u64> extents;  // one for each coordinate
};

Image read_image(const u32* words, ImageDescriptor layout, bool layer_is_third) {
  const bool gcn = layout == ImageDescriptor::gcn;
  const u64 width =
      1 + (gcn ? field(words[2], 0, 14) : field(words[2], 0, 12) << 2 | words[1] >> 30);
  const u64 height = 1 + field(words[2], 14, 14);
  const u64 depth = 1 + field(words[4], 0, 13);
  Image image{join(words[0], words[1] & 0xff) << 8,
              texel_format(field(words[1], 20, gcn ? 10 : 8), layout),
              {}};
  enum Geometry { k1d = 8, k2d = 9, k3d = 10, kLayered1d = 12, kLayered2d = 13 };
  switch (words[3] >> 28) {
    case k1d:
      image.extents = {width};
      break;
    case k2d:
      image.extents = {width, height};
      break;
    case kLayered1d:
      image.extents =
          layer_is_third ? std::vector<u64>{width, 1, depth} : std::vector<u64>{width, depth};
      break;
    case k3d:
    case kLayered2d:
      image.extents = {width, height, depth};
      break;
    default:
      stop_at_gap("an image of this geometry");
  }
  return image;
}

// Nothing for a texel outside the image, which reads as zero and is not written.
std::optional<u64> texel_address(const Image& image, const std::vector<u16>& rows, Wave& wave,
                                 unsigned lane) {
  u64 index = 0;
  for (std::size_t axis = image.extents.size(); axis-- > 0;) {
    const u32 coordinate = axis < rows.size() ? wave.row(rows[axis])[lane] : 0;
    if (coordinate >= image.extents[axis]) return std::nullopt;
    index = index * image.extents[axis] + coordinate;
  }
  return image.address + index * image.format.channels * image.format.channel_bytes;
}

}  // namespace

void execute(const ImageAccess& access, Wave& wave) {
  const Image image =
      read_image(&wave.scalars[access.resource], access.layout, access.layer_is_third);
  MemoryPort& memory = wave.host_thread->memory;
  for (const unsigned lane : Lanes(wave.exec())) {
    const std::optional<u64> address = texel_address(image, access.coordinates, wave, lane);
    u16 row = access.data;
    for (const unsigned channel : Lanes(access.channels)) {
      u32& value = wave.row(row++)[lane];
      if (!access.stores) value = channel == 3 && image.format.channels < 4 ? 1 : 0;
      if (!address || channel >= image.format.channels) continue;
      const auto bytes =
          std::as_writable_bytes(std::span(&value, 1)).first(image.format.channel_bytes);
      const u64 place = *address + channel * bytes.size();
      access.stores ? memory.write(place, bytes, access.policy)
                    : memory.read(place, bytes, access.policy);
    }
  }
}

}  // namespace hipsim
