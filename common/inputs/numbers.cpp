#include "common/inputs/numbers.h"

#include <cmath>
#include <numeric>

#include "common/inputs/patterns.h"

namespace hipcts {
namespace {

using reference::Format;
using reference::Number;
using Bits = std::vector<std::uint64_t>;

Bits all_values(std::size_t count) {
  Bits values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

void shuffle(Bits& values, Random& random) {
  for (std::size_t i = values.size(); i > 1; --i) std::swap(values[i - 1], values[random.below(i)]);
}

// Of a float: both ends of each binade, leaving out most of those that only a double has.
Bits edges_of(const Format& format) {
  if (format.bits == 8) return all_values(256);
  if (format.is_integer()) {
    return detail::edge_bits(detail::Family::integer, format.bits, detail::Edges::all);
  }
  const std::uint64_t binade = std::uint64_t{1} << format.fraction_bits;
  const int last = static_cast<int>(format.mask() / binade / 2);
  Bits values;
  for (int field = 0; field <= last; ++field) {
    if (1 < field && field < last - 1 && std::abs(field - last / 2) > 160) continue;
    for (const std::uint64_t fraction : {std::uint64_t{0}, std::uint64_t{1}, binade - 1}) {
      values.insert(values.end(),
                    {field * binade + fraction, (last + 1 + field) * binade + fraction});
    }
  }
  return values;
}

Bits keys_of(const Shape& shape) {
  const Format& format = shape.format;
  Bits values;
  if (shape.range) {
    for (int value = shape.range->first; value <= shape.range->last; ++value) {
      values.push_back(encode(format, value));
    }
    return values;
  }
  if (format.is_integer()) {
    return detail::edge_bits(detail::Family::integer, format.bits, detail::Edges::few);
  }
  // 1.5 times the value after 1 is a tie, and the bits after the largest value's are infinity's.
  const std::uint64_t one = encode(format, 1);
  const std::uint64_t most = encode(format, largest(format));
  const std::uint64_t sign = format.mask() / 2 + 1;
  for (const std::uint64_t magnitude :
       {std::uint64_t{0}, std::uint64_t{1}, encode(format, smallest_normal(format)),
        encode(format, 0.5), one, one + 1, encode(format, 1.5), most, most + 1, sign - 1}) {
    values.insert(values.end(), {magnitude, sign | magnitude});
  }
  return values;
}

std::uint64_t random_of(const Format& format, Random& random) {
  if (format.is_integer()) return detail::random_bits(detail::Family::integer, format.bits, random);
  if (format.bits >= 32) return detail::random_bits(detail::Family::real, format.bits, random);
  if (random.below(2) == 0) return random.bits() & format.mask();
  return encode(format, *round_to(format, random.between(-4, 4), reference::Rounding::toward_zero));
}

// Adds the values of `source` on and beside `target`, and on and beside the ties next to it.
void add_neighbours(Bits& values, const Format& source, const Format& result, Number target) {
  if (!std::isfinite(target)) return;
  const Number half_step = spacing(result, target) / 2;
  for (const Number centre : {target - half_step, target, target + half_step}) {
    if (centre < lowest(source) || centre > largest(source)) continue;
    const std::uint64_t bits =
        encode(source, *round_to(source, centre, reference::Rounding::toward_zero));
    if (bits == 0) continue;
    values.insert(values.end(), {bits - 1, bits, (bits + 1) & source.mask()});
  }
}

Bits conversion_values(const Format& source, const Format& result, Random& random) {
  if (const std::size_t count = whole_range_size(source.bits / 8)) return all_values(count);
  Bits values = edges_of(source);
  for (const std::uint64_t bits : edges_of(result)) {
    add_neighbours(values, source, result, decode(result, bits));
  }
  for (std::size_t i = 0; i < random_count(); ++i) {
    values.push_back(random_of(source, random));
    if (i % 16 != 0) continue;
    add_neighbours(values, source, result, decode(result, random_of(result, random)));
  }
  return values;
}

std::size_t lanes_of(const std::vector<Shape>& arguments) {
  std::size_t lanes = 0;
  for (const Shape& argument : arguments) lanes += argument.lanes;
  return lanes;
}

// Gives each lane all of `values`, in an order of its own.
void add_in_each_lane(Calls& calls, std::size_t lanes, Bits values, Random& random) {
  const std::size_t start = calls.size();
  calls.resize(start + lanes * values.size());
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (lane > 0) shuffle(values, random);
    for (std::size_t i = 0; i < values.size(); ++i) calls[start + i * lanes + lane] = values[i];
  }
}

void add_key_combinations(Calls& calls, const std::vector<Shape>& arguments,
                          const std::vector<Bits>& keys) {
  std::size_t count = 1;
  for (const Bits& list : keys) count *= list.size();
  for (std::size_t call = 0; call < count; ++call) {
    std::size_t rest = call;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      calls.insert(calls.end(), arguments[i].lanes, keys[i][rest % keys[i].size()]);
      rest /= keys[i].size();
    }
  }
}

// Only a subnormal quotient can be a tie, and random operands hardly ever give one.
void add_tied_quotients(Calls& calls, const std::vector<Shape>& arguments) {
  const Format& format = arguments[0].format;
  // Up to here a value's bits count it in the smallest subnormals.
  const std::uint64_t end = std::uint64_t{2} << format.fraction_bits;
  for (std::uint64_t divisor = 2; divisor < end; divisor += 2) {
    for (std::uint64_t dividend = divisor / 2; dividend < end; dividend += divisor) {
      calls.insert(calls.end(), arguments[0].lanes, dividend);
      calls.insert(calls.end(), arguments[1].lanes, encode(format, divisor));
    }
  }
}

}  // namespace

Shape Shape::within(int first, int last) const {
  Shape narrowed = *this;
  narrowed.range = {first, last};
  return narrowed;
}

std::string Shape::name() const {
  return std::string(format.name) + (lanes == 1 ? "" : std::to_string(lanes));
}

Calls conversion_inputs(const std::vector<Shape>& arguments, const Format& result) {
  Random random;
  Calls calls;
  add_in_each_lane(calls, lanes_of(arguments),
                   conversion_values(arguments[0].format, result, random), random);
  return calls;
}

Calls operation_inputs(const std::vector<Shape>& arguments) {
  std::vector<Bits> keys;
  std::vector<Bits> edges;
  bool narrow_floats = true;
  for (const Shape& argument : arguments) {
    keys.push_back(keys_of(argument));
    edges.push_back(edges_of(argument.format));
    narrow_floats &= !argument.range && !argument.format.is_integer() && argument.format.bits == 16;
  }
  Calls calls;
  add_key_combinations(calls, arguments, keys);

  Random random;
  const auto draw = [&](std::size_t i) {
    const Shape& argument = arguments[i];
    const std::uint64_t style = random.below(8);
    if (argument.range || style < 2) return random.pick(keys[i]);
    if (style == 2) return random.pick(edges[i]);
    if (style > 3 || i == 0) return random_of(argument.format, random);
    // Equal to the argument before, or next to it.
    return (calls[calls.size() - argument.lanes] + random.below(3) - 1) & argument.format.mask();
  };
  for (std::size_t call = 0; call < random_count(); ++call) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      for (int lane = 0; lane < arguments[i].lanes; ++lane) calls.push_back(draw(i));
    }
  }
  if (narrow_floats) {
    if (arguments.size() == 2) add_tied_quotients(calls, arguments);
    add_in_each_lane(calls, lanes_of(arguments), all_values(whole_range_size(2)), random);
  }
  return calls;
}

Calls consecutive_inputs(const std::vector<Shape>& arguments, std::uint64_t first,
                         std::size_t count) {
  Calls calls(count * arguments.size());
  std::uint64_t* next = calls.data();
  for (std::uint64_t call = first; call < first + count; ++call) {
    std::uint64_t rest = call;
    for (const Shape& argument : arguments) {
      *next++ = rest & argument.format.mask();
      rest >>= argument.format.bits;
    }
  }
  return calls;
}

}  // namespace hipcts
