#pragma once

#include <array>
#include <span>
#include <string_view>

#include "sim/isa/types.h"
#include "sim/machine/architecture.h"

namespace hipsim {

// What a source or a result holds. A flag is one bit: of a lane mask, or SCC.
enum class Type : u8 { none, flag, int16, int32, int64, signed64, float16, float32, float64 };

constexpr bool is_float(Type type) { return type >= Type::float16; }

constexpr unsigned width_of(Type type) {
  constexpr std::array<u8, 9> kWidths{0, 1, 16, 32, 64, 64, 16, 32, 64};
  return kWidths[static_cast<u8>(type)];
}

inline constexpr unsigned kMaxSources = 4;

struct LaneResult {
  u64 value;
  bool flag;
};

// Where a wave has a source: in rows of its vector registers, or as one value for all lanes. The
// value of a flag is a lane mask.
struct LaneSource {
  enum class Kind : u8 { rows, scalar, constant };

  Kind kind = Kind::rows;
  u32 word = 0;  // from the start of the vector registers, or of the scalar ones
  std::array<u32, 2> value{};
};

using LaneSources = std::array<LaneSource, kMaxSources>;

// Evaluates 32 or 64 lanes into the rows at `values`, and returns their flags.
using LaneLoop = u64 (*)(const LaneSources& sources, const u32* vectors, const u32* scalars,
                         u32* values, u32 lanes);

using LaneFunction = LaneResult (*)(u64, u64, u64, u64);

// The meaning of an instruction for one lane, free of encodings and modifiers. The scalar unit, the
// vector unit and the atomics all run these.
struct Operation {
  std::string_view name;
  Type result = Type::none;
  bool sets_flag = false;
  u8 arity = 0;
  std::array<Type, kMaxSources> sources{};
  LaneFunction lane = nullptr;
  LaneFunction saturating = nullptr;  // an integer operation with `clamp`
  LaneLoop all_lanes = nullptr;       // needs AVX2 and FMA
  Generations generations = kEveryGeneration;
};

// The first row of that name that holds for the generation. Null if there is none.
const Operation* find_operation(std::string_view name, Generation generation);

// The relations of which exactly one holds between two values. A comparison takes the set that it
// accepts as its third source, which is a constant.
enum Relation : u32 { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

std::span<const Operation> atomic_operations();
std::span<const Operation> comparison_operations();
std::span<const Operation> conversion_operations();
std::span<const Operation> division_operations();
std::span<const Operation> float_operations();
std::span<const Operation> fp8_operations();
std::span<const Operation> ieee_extreme_operations();
std::span<const Operation> integer_operations();
std::span<const Operation> packed_operations();
std::span<const Operation> scalar_operations();

}  // namespace hipsim
