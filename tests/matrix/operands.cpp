#include "tests/matrix/operands.h"

#include "common/harness.h"

namespace hipcts::matrix {
namespace {

// Within a wave, the scales of A differ by up to this power of two, as do those of B.
constexpr int kScaleSpread = 2;

std::int64_t from_to(std::int64_t least, std::int64_t most, Random& random) {
  return least + static_cast<std::int64_t>(random.below(most - least + 1));
}

double any_sign(Random& random) { return random.below(2) == 0 ? 1 : -1; }

template <typename Draw>
void fill_with(Matrices& matrices, const Draw& draw) {
  matrices = matrices.with([&](int, int, int) { return draw(); });
}

// The two indices of a pair must rise.
void draw_indices(Matrices& indices, Random& random) {
  constexpr int kPairs[6][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
  std::uint64_t pair = 0;
  indices.for_each([&](int block, int row, int column) {
    if (column % 2 == 0) pair = random.below(std::size(kPairs));
    indices(block, row, column) = kPairs[pair][column % 2];
  });
}

Operands zeros(const Call& call, Random& random) {
  const auto [m, n, k, blocks] = call.layout.shape;
  const Matrices a(blocks, m, call.layout.stored_columns_of_a());
  const Matrices scales(blocks, m, k / reference::kValuesOfAScale);
  const Factors factors{a, Matrices(blocks, k, n), a, scales, scales};
  Operands operands{std::vector<Factors>(steps_of(call.variant), factors), Matrices(blocks, m, n)};
  if (call.layout.sparse) {
    for (Factors& step : operands.steps) draw_indices(step.indices, random);
  }
  return operands;
}

double any_integer(const Format& format, Random& random) {
  return static_cast<double>(decode(format, random.bits()));
}

Operands integers(const Call& call, Random& random) {
  Operands operands = zeros(call, random);
  for (Factors& step : operands.steps) {
    fill_with(step.a, [&] { return any_integer(call.a, random); });
    fill_with(step.b, [&] { return any_integer(call.b, random); });
  }
  fill_with(operands.c, [&] { return from_to(-(1 << 30), 1 << 30, random); });
  return operands;
}

// No document says how wide the adder is, so sums leave a float or a double four bits to spare.
double most_for_half_a_sum(const Format& d) {
  return std::exp2(d.bits > 16 ? d.fraction_bits - 4 : d.fraction_bits);
}

// C gets one half of the exact range, and the products the other, after scales of `most_scale`.
Operands small_numbers(const Call& call, bool either_sign, double most_scale, Random& random) {
  Operands operands = zeros(call, random);
  const auto draw = [&](const Format& format, double most) {
    const auto whole = from_to(0, static_cast<std::int64_t>(most), random);
    const double value = rounded(format, whole, reference::Rounding::toward_zero);
    return either_sign && value != 0 ? value * any_sign(random) : value;
  };

  const int products = steps_of(call.variant) * call.layout.stored_columns_of_a();
  const double most_c = most_for_half_a_sum(call.d);
  const double most_factor = std::sqrt(most_c / products / most_scale);
  const auto draw_factor = [&](const Format& format) {
    const double most_held = format.bits > 8 ? most_factor : std::min<double>(largest(format), 15);
    return draw(format, std::min(most_factor, most_held));
  };
  for (Factors& step : operands.steps) {
    fill_with(step.a, [&] { return draw_factor(call.a); });
    fill_with(step.b, [&] { return draw_factor(call.b); });
  }
  fill_with(operands.c, [&] { return draw(call.d, most_c); });
  return operands;
}

int significant_bits(Type type, const Format& format) {
  return type == kXf32 ? 11 : format.fraction_bits + 1;
}

// A normal number whose square is normal in D, with at most so many significant bits.
double wide_value(const Format& format, int bits, const Format& d, Random& random) {
  const int least =
      std::max(std::ilogb(smallest_normal(format)), std::ilogb(smallest_normal(d)) / 2);
  const int most = std::min(std::ilogb(largest(format)), (std::ilogb(largest(d)) - 1) / 2);
  const std::int64_t one = std::int64_t{1} << (bits - 1);
  const double significand = static_cast<double>(from_to(one, 2 * one - 1, random)) / one;
  const int exponent = static_cast<int>(from_to(least, most, random));
  return any_sign(random) * std::ldexp(significand, exponent);
}

double numbered_value(const Format& format, int number) {
  const auto value = static_cast<double>(decode(format, number));
  return std::isfinite(value) ? value : 1;
}

// Makes column `k` one of the two that a row stores, and gives its place among the stored ones.
int make_room_for(int k, Matrices& indices, int row, Random& random) {
  const int index = k % 4;
  const int other = (index + static_cast<int>(from_to(1, 3, random))) % 4;
  const int first = k / 4 * 2;
  indices(0, row, first) = std::min(index, other);
  indices(0, row, first + 1) = std::max(index, other);
  return index < other ? first : first + 1;
}

}  // namespace

Operands whole_numbers(const Call& call, int, Random& random) {
  return call.d.is_integer() ? integers(call, random) : small_numbers(call, false, 1, random);
}

Operands whole_numbers_of_either_sign(const Call& call, int, Random& random) {
  return small_numbers(call, true, 1, random);
}

Operands scaled_whole_numbers(const Call& call, int, Random& random) {
  Operands operands = small_numbers(call, false, std::exp2(2 * kScaleSpread), random);
  const std::int64_t least_of_a = from_to(-100, 100, random);
  const std::int64_t unit = from_to(-20, 20, random);
  for (Factors& step : operands.steps) {
    fill_with(step.scales_a, [&] { return least_of_a + from_to(0, kScaleSpread, random); });
    fill_with(step.scales_b, [&] { return unit - least_of_a + from_to(0, kScaleSpread, random); });
  }
  operands.c = operands.c.with([&](int block, int row, int column) {
    return operands.c(block, row, column) * std::exp2(unit);
  });
  return operands;
}

Operands single_products(const Call& call, int wave, Random& random) {
  // Where D cannot hold a whole product, A and B take turns at being powers of two.
  int bits_of_a = significant_bits(call.builtin.a, call.a);
  int bits_of_b = significant_bits(call.builtin.b, call.b);
  if (bits_of_a + bits_of_b > call.d.fraction_bits + 1) (wave % 2 == 0 ? bits_of_a : bits_of_b) = 1;

  const reference::MatrixShape& shape = call.layout.shape;
  const auto draw = [&](const Format& format, int bits, int line) {
    if (format.bits > 8) return wide_value(format, bits, call.d, random);
    return numbered_value(format, wave * shape.m + line);
  };
  Operands operands = zeros(call, random);
  Factors& factors = operands.steps.front();
  const int k = static_cast<int>(random.below(shape.k));
  for (int block = 0; block < shape.blocks; ++block) {
    for (int line = 0; line < shape.m; ++line) {
      const int stored = call.layout.sparse ? make_room_for(k, factors.indices, line, random) : k;
      factors.a(block, line, stored) = draw(call.a, bits_of_a, line);
      factors.b(block, k, line) = draw(call.b, bits_of_b, line);
    }
  }
  return operands;
}

Operands overflowing_sums(const Call& call, int, Random& random) {
  const auto of_one_sign = [&](const Format& format, int line) -> double {
    if (format.kind == Format::kSigned && line % 2 != 0) return from_to(lowest(format), 0, random);
    return from_to(0, largest(format), random);
  };
  Operands operands = zeros(call, random);
  Factors& factors = operands.steps.front();
  factors.a = factors.a.with([&](int, int row, int) { return of_one_sign(call.a, row); });
  factors.b = factors.b.with([&](int, int, int column) { return of_one_sign(call.b, column); });

  const Matrices products = expected_d(call, operands);
  operands.c = products.with([&](int block, int row, int column) {
    const auto sum = static_cast<std::int64_t>(products(block, row, column));
    const std::int64_t room = from_to(0, 2 * std::abs(sum), random);
    return sum < 0 ? INT32_MIN + room : INT32_MAX - room;
  });
  return operands;
}

}  // namespace hipcts::matrix
