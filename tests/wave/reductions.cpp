#include "common/check/lanes.h"
#include "common/harness.h"
#include "common/reference/number_format.h"

namespace hipcts {
namespace {

using reference::Format;
using reference::Number;

// Values are the bits of a `type`.
using Combine = std::uint64_t (*)(const Format& type, std::uint64_t x, std::uint64_t y);
using DrawValue = std::uint64_t (*)(const Format& type, Random& random);

std::uint64_t sum_of(const Format& type, std::uint64_t x, std::uint64_t y) {
  if (type.is_integer()) return (x + y) & type.mask();
  return encode(type, decode(type, x) + decode(type, y));
}

std::uint64_t least_of(const Format& type, std::uint64_t x, std::uint64_t y) {
  return decode(type, y) < decode(type, x) ? y : x;
}

std::uint64_t greatest_of(const Format& type, std::uint64_t x, std::uint64_t y) {
  return decode(type, y) > decode(type, x) ? y : x;
}

template <typename Operator>
std::uint64_t bits_combined(const Format& /*type*/, std::uint64_t x, std::uint64_t y) {
  return Operator{}(x, y);
}

std::uint64_t any_bits(const Format& type, Random& random) { return random.bits() & type.mask(); }

// In any order, 64 of these add up exactly, and without overflow unless they are unsigned.
std::uint64_t summand(const Format& type, Random& random) {
  if (type.kind == Format::kUnsigned) return any_bits(type, random);
  const int digits = (type.is_integer() ? type.bits - 1 : type.fraction_bits + 1) - 6;
  const Number magnitude = 1 + random.below(low_bits(digits));
  return encode(type, random.below(2) == 0 ? magnitude : -magnitude);
}

// No document orders NaN or the two zeros.
std::uint64_t comparable(const Format& type, Random& random) {
  for (;;) {
    const std::uint64_t bits = any_bits(type, random);
    if (type.is_integer() || std::abs(decode(type, bits)) >= smallest_normal(type)) return bits;
  }
}

// Few enough that a whole wave does not set every bit.
std::uint64_t few_ones(const Format& type, Random& random) {
  return random.below(2) << random.below(type.bits);
}

std::uint64_t few_zeros(const Format& type, Random& random) {
  return few_ones(type, random) ^ type.mask();
}

struct ReducedType {
  const char* name;
  Format format;
};

constexpr ReducedType kReducedTypes[]{
    {"Int", reference::kInt32},      {"Unsigned", reference::kUint32},
    {"LongLong", reference::kInt64}, {"UnsignedLongLong", reference::kUint64},
    {"Half", reference::kHalf},      {"Float", reference::kFloat},
    {"Double", reference::kDouble},
};

struct Reduction {
  RowName function;
  const char* suite;
  const char* gives;
  Combine combine;
  DrawValue draw;
  bool is_bitwise = false;
};

const Reduction kReductions[]{
    {"__reduce_add_sync", "ReduceAddSync", "the sum", sum_of, summand},
    {"__reduce_min_sync", "ReduceMinSync", "the minimum", least_of, comparable},
    {"__reduce_max_sync", "ReduceMaxSync", "the maximum", greatest_of, comparable},
    {"__reduce_and_sync", "ReduceAndSync", "the bitwise AND", bits_combined<std::bit_and<>>,
     few_zeros, true},
    {"__reduce_or_sync", "ReduceOrSync", "the bitwise OR", bits_combined<std::bit_or<>>, few_ones,
     true},
    {"__reduce_xor_sync", "ReduceXorSync", "the bitwise XOR", bits_combined<std::bit_xor<>>,
     any_bits, true},
};

void expect_reduces(const Reduction& reduction, const ReducedType& type, Callers callers,
                    const DrawInputs& draw_inputs) {
  const auto reduce = [&](const Wave& wave, std::uint64_t group) {
    std::uint64_t result = wave.lanes[std::countr_zero(group)].value;
    for (std::uint64_t rest = group & (group - 1); rest != 0; rest &= rest - 1) {
      result = reduction.combine(type.format, result, wave.lanes[std::countr_zero(rest)].value);
    }
    return result;
  };
  // Lanes are asked for in order, so each group's result is worked out at its first.
  std::array<std::uint64_t, 64> by_first_lane{};
  expect_lanes(reduction.function + " " + type.name, callers, draw_inputs,
               [&](const Wave& wave, int lane) -> LaneResult {
                 const std::uint64_t group = wave.lanes[lane].group;
                 if (lane == std::countr_zero(group)) by_first_lane[lane] = reduce(wave, group);
                 return by_first_lane[std::countr_zero(group)];
               });
}

void draw_zeros_and_ones(const Wave& wave, Random& random) {
  draw_predicates(wave, random);
  for (Lane& lane : wave.lanes) lane.value = lane.value != 0;
}

// HIP's manual says that masks which start at lane 0 and have no holes take another way.
CONFORMANCE_TABLE(WaveReduce) {
  const Citation written_in = hip_manual("HIP C++ language extensions, Warp reduction functions") +
                              cuda_guide("Warp Reduce Functions");
  for (const Reduction& reduction : kReductions) {
    for (const ReducedType& type : kReducedTypes) {
      if (reduction.is_bitwise && !type.format.is_integer()) continue;
      const auto add = [&](const std::string& name, const char* of, Callers callers,
                           const DrawInputs& draw) {
        const bool smoke = type.format == reference::kUint32 && callers == Callers::partial_wave;
        add_test(
            reduction.suite, name + "_" + type.name,
            {covers(reduction.function), from_row(reduction.function),
             from_level(smoke ? Level::smoke : Level::standard),
             promises(fmt::format("{} gives each caller {} of {}.", reduction.function.c_str(),
                                  reduction.gives, of),
                      written_in)},
            [&reduction, &type, callers, draw] { expect_reduces(reduction, type, callers, draw); });
      };
      const auto draw_values = [&reduction, &type](const Wave& wave, Random& random) {
        for (Lane& lane : wave.lanes) lane.value = reduction.draw(type.format, random);
      };
      add("CombinesTheFirstLanes", "the values in a mask that starts at lane 0 and has no holes",
          Callers::partial_wave, draw_values);
      add("CombinesAnyMask", "the values in its mask", Callers::several_groups, draw_values);
      if (!reduction.is_bitwise) continue;
      add("CombinesZerosAndOnes", "the zeros and ones in its mask", Callers::several_groups,
          draw_zeros_and_ones);
    }
  }
}

}  // namespace
}  // namespace hipcts
