#include "common/inputs/patterns.h"

#include <bit>
#include <cmath>
#include <limits>

#include "common/program/settings.h"

namespace hipcts {
namespace detail {
namespace {

using Bits = std::vector<std::uint64_t>;

Bits integer_edges(int width, Edges edges) {
  const std::uint64_t ones = low_bits(width);
  const std::uint64_t top = ones / 2 + 1;
  Bits values{0,       1,   2,       3,        ones,         ones - 1,
              top - 1, top, top + 1, ones / 3, ones / 3 * 2, low_bits(width / 2) + 1};
  if (edges == Edges::few) return values;
  for (int bit = 0; bit < width; ++bit) {
    const std::uint64_t single = std::uint64_t{1} << bit;
    for (const std::uint64_t value : {single, single - 1, single + 1}) {
      values.push_back(value & ones);
      values.push_back(~value & ones);
    }
  }
  return values;
}

template <typename Real>
std::uint64_t bits_of(Real value) {
  return std::bit_cast<std::conditional_t<sizeof value == 4, std::uint32_t, std::uint64_t>>(value);
}

template <typename Real>
Bits real_edges(Edges edges) {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> magnitudes{
      0, 1, 0.5, 3, Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity()};
  if (edges == Edges::all) {
    std::vector<Real> centres{1.5, 2.5, 3.5, 10, 65504, 65520, Limits::min(), Limits::max() / 2};
    for (const int exponent : {-127, -126, -53, -25, -24, -23, -15, -14, -2, -1, 0,  1,  7,  8,  10,
                               11,   15,   16,  22,  23,  24,  31,  32,  51, 52, 53, 63, 64, 127}) {
      centres.push_back(std::ldexp(Real{1}, exponent));
    }
    for (const Real centre : centres) {
      magnitudes.insert(magnitudes.end(), {std::nextafter(centre, Real{0}), centre,
                                           std::nextafter(centre, Limits::infinity())});
    }
  }
  Bits values{bits_of(Limits::quiet_NaN())};
  for (const Real magnitude : magnitudes) {
    values.insert(values.end(), {bits_of(magnitude), bits_of(-magnitude)});
  }
  return values;
}

template <typename Real>
std::uint64_t random_real(Random& random) {
  constexpr int kDigits = std::numeric_limits<Real>::digits;
  const std::uint64_t style = random.below(4);
  if (style == 0) {
    const Real any = from_bits<Real>(random.bits());
    // C does not define what becomes of a signalling NaN.
    return bits_of(std::isnan(any) ? std::numeric_limits<Real>::quiet_NaN() : any);
  }
  const int exponent = static_cast<int>(random.below(style == 1 ? 8 : 80)) - (style == 1 ? 3 : 30);
  const std::uint64_t bits =
      bits_of(static_cast<Real>(std::ldexp(random.between(-1, 1), exponent)));
  // Short significands bring rounding ties and exact results.
  return style == 3 ? bits & ~low_bits(static_cast<int>(random.below(kDigits))) : bits;
}

std::uint64_t random_integer(int width, Random& random) {
  const std::uint64_t bits = random.bits() & low_bits(width);
  const std::uint64_t shift = random.below(width);
  switch (random.below(5)) {
    case 0:
      return bits >> shift;
    case 1:
      return ~(bits >> shift) & low_bits(width);
    case 2:
      return (bits << shift) & low_bits(width);
    default:
      return bits;
  }
}

}  // namespace

Bits edge_bits(Family family, int width, Edges edges) {
  if (family == Family::integer) return integer_edges(width, edges);
  return width == 32 ? real_edges<float>(edges) : real_edges<double>(edges);
}

std::uint64_t random_bits(Family family, int width, Random& random) {
  if (family == Family::integer) return random_integer(width, random);
  return width == 32 ? random_real<float>(random) : random_real<double>(random);
}

}  // namespace detail

std::size_t random_count() { return by_level<std::size_t>(512, 16384, 1 << 20); }

std::size_t whole_range_size(std::size_t bytes) {
  const std::size_t most_bytes = by_level(1, 2, 2);
  return bytes <= most_bytes ? std::size_t{1} << (8 * bytes) : 0;
}

}  // namespace hipcts
