#include "common/reference/sampler.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "common/reference/number_format.h"

namespace hipcts::reference {
namespace {

using Index = std::array<long, 3>;

double real_value(std::uint32_t bits, int width) {
  return static_cast<double>(decode(width == 32 ? kFloat : kHalf, bits));
}

double integer_value(std::uint32_t bits, TexelFormat format, bool normalized) {
  const double count = std::ldexp(1, format.bits);
  if (format.kind == ChannelKind::unsigned_integer) return normalized ? bits / (count - 1) : bits;
  const double value = bits < count / 2 ? bits : bits - count;
  return normalized ? std::max(value / (count / 2 - 1), -1.0) : value;
}

double linear_from_srgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

long size_along(const Image& image, int axis) {
  return std::array{image.extent.width, image.extent.height, image.extent.depth}.at(axis);
}

// Nothing stands for the border.
std::optional<long> address(long index, long size, int axis, const Sampler& sampler) {
  if (index >= 0 && index < size) return index;
  const Addressing mode = sampler.addressing.at(axis);
  if (mode == Addressing::border) return std::nullopt;
  if (mode == Addressing::clamp || !sampler.normalized_coordinates) return index < 0 ? 0 : size - 1;
  const long period = mode == Addressing::wrap ? size : 2 * size;
  const long phase = (index % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

Texel texel_at(const Texture& texture, const Image& image, const Index& index, int layer) {
  std::array<std::size_t, 3> at{0, 0, static_cast<std::size_t>(layer)};
  for (int axis = 0; axis < texture.rank; ++axis) {
    const auto inside = address(index.at(axis), size_along(image, axis), axis, texture.sampler);
    if (!inside) return texture.sampler.border;
    at.at(axis) = *inside;
  }
  return image.texels.at(image.extent.offset_of({at[0], at[1], at[2]}));
}

// The first texel of a footprint, and how far the point lies towards the next along each axis.
struct Footprint {
  Index first{};
  Vector fraction{};
};

Footprint footprint(const Texture& texture, const Image& image, const Vector& coordinates,
                    Filter filter) {
  Footprint result;
  for (int axis = 0; axis < texture.rank; ++axis) {
    const double scale = texture.sampler.normalized_coordinates ? size_along(image, axis) : 1;
    const double x = coordinates.at(axis) * scale - (filter == Filter::linear ? 0.5 : 0);
    result.first.at(axis) = static_cast<long>(std::floor(x));
    result.fraction.at(axis) = filter == Filter::linear ? x - std::floor(x) : 0;
  }
  return result;
}

void add_weighted(Texel& sum, const Texel& texel, double weight) {
  for (std::size_t channel = 0; channel < sum.size(); ++channel) {
    sum[channel] += weight * texel[channel];
  }
}

Texel sample_level(const Texture& texture, const TexturePoint& point, double level) {
  const Image& image = texture.levels.at(static_cast<std::size_t>(level));
  const auto [first, fraction] =
      footprint(texture, image, point.coordinates, texture.sampler.filter);
  Texel sum{};
  for (int corner = 0; corner < 1 << texture.rank; ++corner) {
    Index index = first;
    double weight = 1;
    for (int axis = 0; axis < texture.rank; ++axis) {
      const int step = (corner >> axis) & 1;
      index.at(axis) += step;
      weight *= step == 1 ? fraction.at(axis) : 1 - fraction.at(axis);
    }
    add_weighted(sum, texel_at(texture, image, index, point.layer), weight);
  }
  return sum;
}

}  // namespace

Texel decode(const std::uint8_t* bytes, TexelFormat format, ReadMode mode) {
  Texel texel{};
  for (int channel = 0; channel < format.channels; ++channel) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes + channel * format.bits / 8, format.bits / 8);
    const double value = format.kind == ChannelKind::real
                             ? real_value(bits, format.bits)
                             : integer_value(bits, format, mode != ReadMode::element);
    texel.at(channel) = mode == ReadMode::srgb && channel < 3 ? linear_from_srgb(value) : value;
  }
  return texel;
}

Texel sample(const Texture& texture, const TexturePoint& point, double level) {
  const Sampler& sampler = texture.sampler;
  level = std::clamp(level + sampler.level_bias, sampler.min_level, sampler.max_level);
  if (sampler.level_filter == Filter::point) return sample_level(texture, point, std::round(level));
  const double fraction = level - std::floor(level);
  Texel sum{};
  add_weighted(sum, sample_level(texture, point, std::floor(level)), 1 - fraction);
  add_weighted(sum, sample_level(texture, point, std::ceil(level)), fraction);
  return sum;
}

Texel gather(const Texture& texture, const TexturePoint& point, int channel) {
  const Image& image = texture.levels.front();
  const Index first = footprint(texture, image, point.coordinates, Filter::linear).first;
  const auto at = [&](long x, long y) {
    return texel_at(texture, image, {first[0] + x, first[1] + y}, point.layer).at(channel);
  };
  return {at(0, 1), at(1, 1), at(1, 0), at(0, 0)};
}

TexturePoint point_on_cube(const Vector& direction, int cube) {
  const auto [x, y, z] = direction;
  // For each face, the distance towards it and the two coordinates across it.
  const std::array<Vector, 6> faces{
      {{x, -z, -y}, {-x, z, -y}, {y, x, z}, {-y, x, -z}, {z, x, -y}, {-z, -x, -y}}};
  const auto nearest = std::ranges::max_element(faces);
  const auto [m, s, t] = *nearest;
  return {{(s / m + 1) / 2, (t / m + 1) / 2}, 6 * cube + static_cast<int>(nearest - faces.begin())};
}

double level_for(const Texture& texture, const Vector& dx, const Vector& dy) {
  const auto length = [&](const Vector& gradient) {
    double sum = 0;
    for (int axis = 0; axis < texture.rank; ++axis) {
      sum += std::pow(gradient.at(axis) * size_along(texture.levels.front(), axis), 2);
    }
    return std::sqrt(sum);
  };
  return std::log2(std::max(length(dx), length(dy)));
}

}  // namespace hipcts::reference
