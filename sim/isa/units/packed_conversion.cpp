#include <cmath>

#include "sim/isa/semantics/bits.h"
#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

constexpr unsigned kMostValues = 32;

u32 word_in_lane(const Operand& operand, Wave& wave, unsigned lane, unsigned word = 0) {
  if (operand.kind == Operand::Kind::vector) return wave.row(operand.index + word)[lane];
  return operand.kind == Operand::Kind::scalar ? wave.scalars[operand.index + word] : operand.value;
}

double source_value(const PackedConversion& conversion, Wave& wave, unsigned lane, unsigned index) {
  const Operand& source = conversion.sources[index % conversion.sources.size()];
  const unsigned bits = conversion.from.bits();
  const unsigned first = source.offset + index / conversion.sources.size() * bits;
  u64 words = word_in_lane(source, wave, lane, first / 32);
  if (first % 32 + bits > 32) words = join(words, word_in_lane(source, wave, lane, first / 32 + 1));
  double value = widen(conversion.from, words >> first % 32);
  const bool flushes = bits == 32 && field(wave.mode, 4, 1) == 0;
  if (flushes && std::fabs(value) < 0x1p-126) value = std::copysign(0.0, value);
  if (source.absolute) value = std::fabs(value);
  return source.negate ? -value : value;
}

void write_bits(Wave& wave, u16 row, unsigned lane, unsigned first, unsigned bits, u32 value) {
  u64 mask = low_bits(bits) << first % 32;
  u64 placed = u64{value} << first % 32;
  for (row += first / 32; mask != 0; ++row, mask >>= 32, placed >>= 32) {
    u32& word = wave.row(row)[lane];
    word = (word & ~mask) | placed;
  }
}

void convert_lane(const PackedConversion& conversion, Wave& wave, unsigned lane) {
  Narrowing how{std::nullopt, (wave.mode & kSaturatingMode) != 0 && conversion.to.bits() < 32};
  if (conversion.random) how.random = word_in_lane(*conversion.random, wave, lane);
  double factor = 1;
  if (conversion.scale)
    factor = scale_factor(field(word_in_lane(*conversion.scale, wave, lane), 23, 8));
  // The small format holds its value divided by the scale.
  if (conversion.to.bits() < conversion.from.bits()) factor = 1 / factor;

  // The target may be a source too.
  std::array<u32, kMostValues> results{};
  for (unsigned i = 0; i < conversion.count; ++i) {
    results[i] = narrow(conversion.to, source_value(conversion, wave, lane, i) * factor, how);
    if (how.random) how.random = next_random(*how.random);
  }
  const unsigned bits = conversion.to.bits();
  for (unsigned i = 0; i < conversion.count; ++i) {
    write_bits(wave, conversion.target, lane, conversion.target_offset + i * bits, bits,
               results[i]);
  }
}

}  // namespace

void execute(const PackedConversion& conversion, Wave& wave) {
  for (const unsigned lane : Lanes(wave.exec())) convert_lane(conversion, wave, lane);
}

}  // namespace hipsim
