#include <gtest/gtest.h>

#include "sim/isa/semantics/floats.h"
#include "sim/isa/state/junk.h"

namespace hipsim {
namespace {

// Half are words at which integers or floats turn, so that they often meet each other.
u32 testing_word(Junk& junk) {
  constexpr u32 kEdges[] = {0,          1,          31,         0x7c00,     0x00800000, 0x3f800000,
                            0x7f800000, 0x7fa00000, 0x7ff00000, 0x7fffffff, 0x80000000, 0xffffffff};
  const u64 bits = junk.next();
  return bits % 2 == 0 ? kEdges[bits / 2 % std::size(kEdges)] : bits >> 32;
}

// Which of several NaNs comes out depends on the order in which the compiler takes them.
u64 with_one_nan(Type type, u64 bits) {
  if (type == Type::float32 && std::isnan(std::bit_cast<float>(static_cast<u32>(bits)))) return ~0U;
  if (type == Type::float64 && std::isnan(std::bit_cast<double>(bits))) return ~0U;
  return bits & low_bits(width_of(type));
}

void expect_loop_to_agree_with_lanes(const Operation& operation, u32 lanes, Junk& junk) {
  alignas(64) u32 vectors[2 * (kMaxSources + 1) * kRow];
  u32 scalars[2 * kMaxSources];
  for (u32& word : vectors) word = testing_word(junk);
  for (u32& word : scalars) word = testing_word(junk);

  using enum LaneSource::Kind;
  LaneSources sources;
  for (u32 i = 0; i < operation.arity; ++i) {
    const u64 choice = junk.next() % (operation.sources[i] == Type::flag ? 2 : 6);
    sources[i] = choice == 0   ? LaneSource{scalar, 2 * i}
                 : choice == 1 ? LaneSource{constant, 0, {testing_word(junk), testing_word(junk)}}
                               : LaneSource{rows, 2 * i * u32{kRow}};
  }
  if (operation.name.starts_with("cmp_")) sources[2] = {constant, 0, {field(junk.next(), 0, 4)}};
  const auto source = [&](unsigned i, unsigned lane) -> u64 {
    const auto& [kind, word, value] = sources[i];
    const u64 bits = kind == constant ? join(value[0], value[1])
                     : kind == scalar ? join(scalars[word], scalars[word + 1])
                                      : join(vectors[word + lane], vectors[word + lane + kRow]);
    return operation.sources[i] == Type::flag ? field(bits, lane, 1) : bits;
  };

  u32* const values = &vectors[2 * kMaxSources * kRow];
  const u64 flags = operation.all_lanes(sources, vectors, scalars, values, lanes);
  u64 wanted_flags = 0;
  for (unsigned lane = 0; lane < lanes; ++lane) {
    const LaneResult want =
        operation.lane(source(0, lane), source(1, lane), source(2, lane), source(3, lane));
    wanted_flags |= u64{want.flag} << lane;
    ASSERT_EQ(with_one_nan(operation.result, join(values[lane], values[lane + kRow])),
              with_one_nan(operation.result, want.value))
        << "in lane " << lane;
  }
  ASSERT_EQ(flags, wanted_flags);
}

TEST(LaneLoop, GivesWhatEachLaneGivesAlone) {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
    GTEST_SKIP() << "the loops need AVX2 and FMA";
  }
  Junk junk(1);
  for (const auto table : {comparison_operations(), conversion_operations(), division_operations(),
                           float_operations(), integer_operations(), packed_operations()}) {
    for (const Operation& operation : table) {
      SCOPED_TRACE(operation.name);
      for (int round = 0; round < 200 && operation.all_lanes != nullptr; ++round) {
        ASSERT_NO_FATAL_FAILURE(expect_loop_to_agree_with_lanes(operation, 32 << round % 2, junk));
      }
    }
  }
}

TEST(LaneLoop, ScalesADoubleWithOneRounding) {
  const Operation& operation = *find_operation("v_ldexp_f64", Generation::cdna2);
  Junk junk(1);
  for (int round = 0; round < 100'000; ++round) {
    const u64 bits = join(testing_word(junk), testing_word(junk));
    const i32 power = round % 8 == 0 ? testing_word(junk) : junk.next() % 4400 - 2200;
    ASSERT_EQ(operation.lane(bits, power, 0, 0).value,
              bits_of(std::ldexp(std::bit_cast<double>(bits), power)))
        << std::bit_cast<double>(bits) << " and " << power;
  }
}

}  // namespace
}  // namespace hipsim
