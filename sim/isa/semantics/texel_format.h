#pragma once

#include "sim/isa/types.h"

namespace hipsim {

// How a texel lies in memory. All its channels have one size and one kind of number.
struct TexelFormat {
  enum class Number : u8 { unorm, snorm, uint, sint, real, srgb };

  unsigned bytes() const { return channels * channel_bytes; }
  bool is_integer() const { return number == Number::uint || number == Number::sint; }

  unsigned channels;
  unsigned channel_bytes;
  Number number;
};

// From a channel's bits to what a register gets: an integer of an integer format, or a float.
u32 unpack_channel(const TexelFormat& format, unsigned channel, u32 bits);

// The other way. A value that does not fit saturates.
u32 pack_channel(const TexelFormat& format, u32 value);

}  // namespace hipsim
