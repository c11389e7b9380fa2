// Works out which texel each lane loads or stores, in an image or in a buffer.

#include "sim/isa/units/image_sampling.h"
#include "sim/isa/units/texels.h"
#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

// A coordinate that the image lacks is ignored, and one that the instruction lacks is zero. The
// runtime copies arrays of every geometry with instructions for layered 2D images.
std::optional<u64> texel_address(const ImageAccess& access, const Image& image, Wave& wave,
                                 unsigned lane) {
  auto row = access.coordinates.begin();
  const unsigned axes = access.axes != 0 ? access.axes : image.axes;
  TexelPlace place{};
  for (unsigned axis = 0; axis < axes; ++axis) place[axis] = wave.row(*row++)[lane];
  if (access.has_layer && axes < 3) place[2] = wave.row(*row++)[lane];
  if (access.has_level && wave.row(*row)[lane] != 0) return std::nullopt;
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (axis >= image.axes && !image.has_layers) place[axis] = 0;
    if (place[axis] >= image.extent[axis]) return std::nullopt;
  }
  return image.address_of(place);
}

}  // namespace

void execute(const ImageAccess& access, Wave& wave) {
  // The descriptor of a branch that no lane takes may be of another kind.
  if (wave.exec() == 0) return;
  const TexelTransfer& transfer = access.transfer;
  const Image image = read_image(&wave.scalars[transfer.resource], transfer.layout);
  if (access.kind != ImageAccess::Kind::texel) return sample_image(access, image, wave);
  for (const unsigned lane : Lanes(wave.exec())) {
    move_texel(transfer, image.view, texel_address(access, image, wave, lane), wave, lane);
  }
}

void execute(const FormattedAccess& access, Wave& wave) {
  if (wave.exec() == 0) return;
  const TexelTransfer& transfer = access.transfer;
  const TexelBuffer buffer = read_texel_buffer(&wave.scalars[transfer.resource], transfer.layout);
  const u64 first = buffer.address + static_cast<u32>(access.base.read(wave));
  for (const unsigned lane : Lanes(wave.exec())) {
    const u64 index = wave.row(access.index)[lane];
    const u32 offset =
        access.offset + (access.has_lane_offsets ? wave.row(access.index + 1)[lane] : 0);
    const bool fits = !buffer.bounds_offsets || offset < buffer.stride;
    std::optional<u64> address;
    if (fits && index < buffer.records) address = first + index * buffer.stride + offset;
    move_texel(transfer, buffer.view, address, wave, lane);
  }
}

}  // namespace hipsim
