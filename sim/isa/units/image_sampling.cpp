#include "sim/isa/units/image_sampling.h"

#include <algorithm>
#include <cmath>

#include "sim/isa/units/texels.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

using Edge = ImageSampler::Edge;

// The texture unit rounds a coordinate to the nearest 256th of a texel, before it picks one. AMD's
// device library counts on that: for point sampling it passes the very edge of the texel.
constexpr int kFractionBits = 8;
constexpr i64 kWholeTexel = 1 << kFractionBits;

i64 fixed_point(double texels) {
  return std::isnan(texels) ? 0 : std::llrint(std::clamp(texels, -0x1p40, 0x1p40) * kWholeTexel);
}

// Nothing for the border.
std::optional<u32> inside(i64 index, i64 size, Edge edge) {
  const i64 reflected = index < 0 ? ~index : index;
  switch (edge) {
    case Edge::wrap:
      return index < 0 ? size - 1 - reflected % size : index % size;
    case Edge::mirror:
      return reflected / size % 2 == 0 ? reflected % size : size - 1 - reflected % size;
    case Edge::clamp:
      return std::clamp<i64>(index, 0, size - 1);
    case Edge::mirror_once_then_clamp:
      return std::min(reflected, size - 1);
    case Edge::border:
      if (index >= 0 && index < size) return index;
      break;
    case Edge::mirror_once_then_border:
      if (reflected < size) return reflected;
      break;
  }
  return std::nullopt;
}

// Along one axis: two texels, and the second's share of the result.
struct Neighbours {
  std::array<std::optional<u32>, 2> texels{0, 0};
  i64 weight = 0;
};

// One lane's texels. Bit n of a corner's number picks the second texel along axis n.
class Footprint {
 public:
  Footprint(const ImageAccess& access, const Image& image, const ImageSampler& sampler, Wave& wave,
            unsigned lane)
      : access_(access), image_(image), sampler_(sampler), wave_(wave) {
    const unsigned gradients = access.gradients_lead ? 2 * image.axes : 0;
    const auto coordinate = [&](unsigned index) -> double {
      return std::bit_cast<float>(wave.row(access.coordinates[gradients + index])[lane]);
    };
    const bool between = sampler.linear || access.kind == ImageAccess::Kind::gather;
    for (unsigned axis = 0; axis < image.axes; ++axis) {
      const u32 size = image.extent[axis];
      const i64 place = fixed_point(coordinate(axis) * (sampler.unnormalised ? 1 : size)) -
                        (between ? kWholeTexel / 2 : 0);
      const i64 first = place >> kFractionBits;
      const Edge edge = sampler.edges[axis];
      axes_[axis] = {{inside(first, size, edge), inside(first + 1, size, edge)},
                     place & (kWholeTexel - 1)};
    }
    if (image.has_layers && access.has_layer) {
      const double layer = std::nearbyint(coordinate(access.axes != 0 ? access.axes : image.axes));
      axes_[2].texels[0] = inside(fixed_point(layer) / kWholeTexel, image.extent[2], Edge::clamp);
    }
  }

  Texel corner(unsigned number) const {
    TexelPlace place{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      const std::optional<u32> index = axes_[axis].texels[field(number, axis, 1)];
      if (!index) return constant_texel(image_.view, sampler_.white_border);
      place[axis] = *index;
    }
    return read_texel(image_.view, image_.address_of(place), access_.transfer.policy, wave_);
  }

  Texel blend() const {
    std::array<double, 4> sums{};
    for (unsigned number = 0; number < 1U << image_.axes; ++number) {
      double share = 1;
      for (unsigned axis = 0; axis < image_.axes; ++axis) {
        const i64 weight = axes_[axis].weight;
        share *= field(number, axis, 1) != 0 ? weight : kWholeTexel - weight;
        share /= kWholeTexel;
      }
      if (share == 0) continue;
      const Texel texel = corner(number);
      for (unsigned i = 0; i < 4; ++i) sums[i] += share * std::bit_cast<float>(texel[i]);
    }
    Texel texel{};
    for (unsigned i = 0; i < 4; ++i) texel[i] = std::bit_cast<u32>(static_cast<float>(sums[i]));
    return texel;
  }

 private:
  const ImageAccess& access_;
  const Image& image_;
  const ImageSampler& sampler_;
  Wave& wave_;
  std::array<Neighbours, 3> axes_;
};

void expect_simulated(const ImageAccess& access, const Image& image, const ImageSampler& sampler) {
  if (access.is_cube || image.is_cube) stop_at_gap("sampling a cubemap");
  if (access.axes != 0 && access.axes < image.axes) {
    stop_at_gap("sampling with fewer coordinates than the image has axes");
  }
  if (access.kind == ImageAccess::Kind::gather) {
    if (image.axes != 2) stop_at_gap("gathering from an image that is not 2D");
  } else if (sampler.linear && image.view.format.is_integer()) {
    stop_at_gap("linear filtering of integers");
  }
  for (unsigned axis = 0; axis < image.axes && sampler.unnormalised; ++axis) {
    if (sampler.edges[axis] != Edge::clamp && sampler.edges[axis] != Edge::border) {
      stop_at_gap("wrapping or mirroring unnormalised coordinates");
    }
  }
}

}  // namespace

void sample_image(const ImageAccess& access, const Image& image, Wave& wave) {
  ImageSampler sampler = read_sampler(&wave.scalars[access.sampler]);
  sampler.unnormalised |= access.unnormalised;
  expect_simulated(access, image, sampler);
  for (const unsigned lane : Lanes(wave.exec())) {
    const Footprint footprint(access, image, sampler, wave, lane);
    if (access.kind == ImageAccess::Kind::sample) {
      const Texel texel = sampler.linear ? footprint.blend() : footprint.corner(0);
      deliver_texel(access.transfer, texel, wave, lane);
      continue;
    }
    // Anticlockwise from the lower left, with y pointing down.
    const unsigned channel = std::countr_zero(access.transfer.channels);
    u16 row = access.transfer.data;
    for (const unsigned number : {2, 3, 1, 0}) {
      wave.row(row++)[lane] = footprint.corner(number)[channel];
    }
  }
}

}  // namespace hipsim
