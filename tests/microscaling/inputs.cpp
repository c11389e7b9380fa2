#include "tests/microscaling/inputs.h"

#include "common/harness.h"

namespace hipcts::mx {
namespace {

using namespace reference;

Bits every_value(const Format& format) {
  Bits values(format.mask() + 1);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

Bits shuffled(Bits values, Random& random) {
  for (std::size_t i = values.size(); i > 1; --i) std::swap(values[i - 1], values[random.below(i)]);
  return values;
}

// `value` as nearly as the format has it, and the values on both sides.
void add_around(Bits& values, const Format& format, Number value) {
  const bool is_in_range = lowest(format) <= value && value <= largest(format);
  if (!is_in_range) return;
  const std::uint64_t bits = encode(format, *round_to(format, value, Rounding::toward_zero));
  values.insert(values.end(), {(bits - 1) & format.mask(), bits, (bits + 1) & format.mask()});
}

Bits wide_values(const Conversion& conversion, int scale, Random& random) {
  const Format& from = conversion.from;
  const Format& to = conversion.to;
  const Number factor = scale_factor(scale);
  Bits values;
  // A result of 16 bits has too many values for the standard level.
  const std::uint64_t stride = to.bits > 8 ? by_level(61, 61, 1) : 1;
  for (std::uint64_t bits = 0; bits <= to.mask(); bits += stride) {
    const Number value = decode(to, bits);
    if (!std::isfinite(value)) continue;
    const Number step = std::copysign(spacing(to, value), value);
    for (const Number part : {0.0, 0.5}) add_around(values, from, (value + part * step) * factor);
    const Number between = (value + random.between(0, 1) * step) * factor;
    if (lowest(from) <= between && between <= largest(from)) {
      values.push_back(encode(from, *round_to(from, between, Rounding::toward_zero)));
    }
  }
  // The bits after those of the largest value are infinity's.
  for (const Number edge : {Number{0}, smallest_normal(from), largest(from), lowest(from)}) {
    add_around(values, from, edge);
  }
  for (int i = by_level(32, 64, 1 << 16) >> (scale == 0 ? 0 : 4); i > 0; --i) {
    values.push_back(random.bits() & from.mask());
  }
  return values;
}

std::vector<int> other_scales(const Conversion& conversion, Random& random) {
  // Near 2^-20 and 2^14 a half becomes subnormal or overflows, and near the ends a float does.
  std::vector<int> scales{-127, -20, -1, 3, 14, 127, 1 + static_cast<int>(random.below(126))};
  if (by_level(false, false, true)) {
    scales.resize(255);
    std::iota(scales.begin(), scales.end(), -127);
    std::erase(scales, 0);
  }
  // No document says what dividing by a scale of NaN gives.
  if (!conversion.narrows()) scales.push_back(kNanScale);
  return scales;
}

}  // namespace

Calls unscaled_calls(const Conversion& conversion) {
  Random random;
  Bits values =
      conversion.narrows() ? wide_values(conversion, 0, random) : every_value(conversion.from);
  // The classes and the forms for vectors are too many to sweep at the standard level.
  const bool is_lone_function = conversion.lanes == 1 && conversion.kernel.starts_with("__hip_cvt");
  if (conversion.from.bits == 16 && by_level(false, is_lone_function, true)) {
    values = every_value(conversion.from);
  }
  values = shuffled(values, random);

  Calls calls;
  const int turns = conversion.narrows() ? by_level(1, 1, conversion.lanes) : conversion.lanes;
  for (int turn = 0; turn < turns; ++turn) {
    calls.add(conversion, values, 0, random);
    std::rotate(values.begin(), values.begin() + 1, values.end());
  }
  return calls;
}

Calls scaled_calls(const Conversion& conversion) {
  constexpr std::size_t kSample = 64;  // every value of fp4 and fp6
  Random random;
  Calls calls;
  for (const int scale : other_scales(conversion, random)) {
    Bits values = shuffled(conversion.narrows() ? wide_values(conversion, scale, random)
                                                : every_value(conversion.from),
                           random);
    values.resize(std::min(values.size(), by_level<std::size_t>(kSample, kSample, values.size())));
    calls.add(conversion, values, scale, random);
  }
  return calls;
}

Calls calls_between_values(const Conversion& conversion, double fraction, int count,
                           Random& random) {
  const Format& to = conversion.to;
  const std::uint64_t first = encode(to, smallest_normal(to));
  const std::uint64_t last = encode(to, largest(to));
  Bits choices(64);
  for (std::uint64_t& bits : choices) {
    const Number below = decode(to, first + random.below(last - first));
    const Number value = below + fraction * spacing(to, below);
    bits = encode(conversion.from, random.below(2) == 0 ? value : -value);
  }
  Bits values(static_cast<std::size_t>(count) * conversion.lanes);
  for (std::uint64_t& bits : values) bits = random.pick(choices);
  Calls calls;
  calls.add(conversion, values, 0, random);
  return calls;
}

}  // namespace hipcts::mx
