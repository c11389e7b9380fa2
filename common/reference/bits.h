#pragma once

#include <cstdint>

namespace hipcts::reference {

// Adds neighbouring counts of 1, 2, 4... bits, which is quick enough for 2^32 inputs.
inline unsigned popcount(std::uint64_t value) {
  value = (value & 0x5555555555555555) + (value >> 1 & 0x5555555555555555);
  value = (value & 0x3333333333333333) + (value >> 2 & 0x3333333333333333);
  value = (value & 0x0F0F0F0F0F0F0F0F) + (value >> 4 & 0x0F0F0F0F0F0F0F0F);
  return static_cast<unsigned>(value * 0x0101010101010101 >> 56);
}

// Bits offset to offset + width - 1 of `source`, moved to the low end.
template <typename Word>
Word extract_bits(Word source, unsigned offset, unsigned width) {
  Word field = 0;
  for (unsigned bit = 0; bit < width; ++bit) field |= (source >> (offset + bit) & 1) << bit;
  return field;
}

// `target` with bits offset to offset + width - 1 replaced by the low bits of `field`.
template <typename Word>
Word insert_bits(Word target, Word field, unsigned offset, unsigned width) {
  for (unsigned bit = 0; bit < width; ++bit) {
    target &= ~(Word{1} << (offset + bit));
    target |= (field >> bit & 1) << (offset + bit);
  }
  return target;
}

}  // namespace hipcts::reference
