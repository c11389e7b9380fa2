#pragma once

#include <optional>

#include "sim/isa/units/image_descriptors.h"

// Moves one lane's texel between memory and registers.
namespace hipsim {

// Four channels as registers hold them, after the swizzle.
using Texel = std::array<u32, 4>;

// All channels of the format are 0, or all are 1.
Texel constant_texel(const TexelView& view, bool ones);

Texel read_texel(const TexelView& view, u64 address, CachePolicy policy, Wave& wave);

// To the registers of the channels that the instruction asks for.
void deliver_texel(const TexelTransfer& transfer, const Texel& texel, Wave& wave, unsigned lane);

// A load or a store. Without an address the texel is out of range: it reads as zero and is not
// written.
void move_texel(const TexelTransfer& transfer, const TexelView& view, std::optional<u64> address,
                Wave& wave, unsigned lane);

}  // namespace hipsim
