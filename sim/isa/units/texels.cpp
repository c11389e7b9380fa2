#include "sim/isa/units/texels.h"

#include <algorithm>

namespace hipsim {
namespace {

using TexelBytes = std::array<std::byte, 16>;

u32 one_of(const TexelFormat& format) { return format.is_integer() ? 1 : std::bit_cast<u32>(1.0F); }

Texel swizzled(const TexelView& view, const Texel& channels) {
  Texel texel{};
  for (unsigned i = 0; i < 4; ++i) {
    const u8 selector = view.selectors[i];
    if (selector == TexelView::kOne) texel[i] = one_of(view.format);
    if (selector >= TexelView::kFirstChannel) {
      texel[i] = channels[selector - TexelView::kFirstChannel];
    }
  }
  return texel;
}

// A store undoes the swizzle, and writes zero to a channel for which it has no register.
void write_texel(const TexelTransfer& transfer, const TexelView& view, u64 address, Wave& wave,
                 unsigned lane) {
  Texel texel{};
  u16 row = transfer.data;
  for (const unsigned i : Lanes(transfer.channels)) texel[i] = wave.row(row++)[lane];
  const TexelFormat& format = view.format;
  TexelBytes bytes{};
  for (std::size_t channel = 0; channel < format.channels; ++channel) {
    const auto* source = std::ranges::find(view.selectors, TexelView::kFirstChannel + channel);
    if (source == view.selectors.end()) continue;
    const u32 bits = pack_channel(format, texel[source - view.selectors.begin()]);
    std::memcpy(&bytes[channel * format.channel_bytes], &bits, format.channel_bytes);
  }
  wave.host_thread->memory.write(address, std::span(bytes).first(format.bytes()), transfer.policy);
}

}  // namespace

Texel constant_texel(const TexelView& view, bool ones) {
  const u32 value = ones ? one_of(view.format) : 0;
  return swizzled(view, {value, value, value, value});
}

Texel read_texel(const TexelView& view, u64 address, CachePolicy policy, Wave& wave) {
  const TexelFormat& format = view.format;
  TexelBytes bytes{};
  wave.host_thread->memory.read(address, std::span(bytes).first(format.bytes()), policy);
  Texel channels{};
  for (std::size_t channel = 0; channel < format.channels; ++channel) {
    u32 bits = 0;
    std::memcpy(&bits, &bytes[channel * format.channel_bytes], format.channel_bytes);
    channels[channel] = unpack_channel(format, channel, bits);
  }
  return swizzled(view, channels);
}

void deliver_texel(const TexelTransfer& transfer, const Texel& texel, Wave& wave, unsigned lane) {
  u16 row = transfer.data;
  for (const unsigned i : Lanes(transfer.channels)) wave.row(row++)[lane] = texel[i];
}

void move_texel(const TexelTransfer& transfer, const TexelView& view, std::optional<u64> address,
                Wave& wave, unsigned lane) {
  if (!transfer.stores) {
    const Texel texel =
        address ? read_texel(view, *address, transfer.policy, wave) : constant_texel(view, false);
    deliver_texel(transfer, texel, wave, lane);
  } else if (address) {
    write_texel(transfer, view, *address, wave, lane);
  }
}

}  // namespace hipsim
