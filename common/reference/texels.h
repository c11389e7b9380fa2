#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// What the bytes of a texture element mean.
namespace hipcts::reference {

enum class ChannelKind { unsigned_integer, signed_integer, real };

struct TexelFormat {
  ChannelKind kind = ChannelKind::real;
  int bits = 32;  // of each channel
  int channels = 4;

  std::size_t size() const { return bits / 8 * channels; }
};

enum class ReadMode {
  element,
  normalized,  // integers become [0, 1] or [-1, 1]
  srgb,        // as normalized, and then all but the fourth channel from sRGB to linear
};

// Channels that the format lacks are zero.
using Texel = std::array<double, 4>;

// Halves must be finite.
Texel decode(const std::uint8_t* bytes, TexelFormat format, ReadMode mode);

}  // namespace hipcts::reference
