#pragma once

#include <array>
#include <optional>

#include "sim/isa/instruction/operand.h"

namespace hipsim {

struct VectorSource {
  Operand operand;
  Type type = Type::none;
  bool widens_half = false;  // the register holds a half, and the operation takes a float
  bool whole = false;        // no modifiers but those of the sign
  bool plain = false;        // no modifiers
};

constexpr u16 staging_row(unsigned source) { return kFirstStagingRow + 2 * source; }

struct VectorTarget {
  enum class Rest : u8 { zero, sign, kept };

  u16 row = 0;
  u8 offset = 0;
  u8 width = 32;
  Rest rest = Rest::kept;  // what becomes of the other bits, if the width is below 32
};

// Data-parallel primitives: each lane takes its first source from another lane.
struct Dpp {
  static constexpr int kNoLane = -1;

  std::array<i8, kRow> source_of{};
  u64 enabled = 0;
  bool zero_if_missing = false;
  bool reads_inactive = false;
};

// Operands whose register number has M0 added. The three sources come first.
inline constexpr u32 kIndexedSource = 1;
inline constexpr u32 kIndexedTarget = 8;

// What a step would otherwise find out each time that it runs.
struct VectorPlan {
  LaneLoop all_lanes = nullptr;  // without it, lane by lane
  u8 staged = 0;                 // a bit for each source that goes through its staging rows
  bool sets_flag = false;
  bool uses_floats = false;
  bool ordinary = false;  // needs nothing of indexing, DPP and the output modifiers
  bool direct = false;    // ordinary, and `all_lanes` can go from registers to whole registers
  LaneSources sources{};
};

// One operation over a wave's lanes, with all its modifiers.
struct VectorStep {
  // Works out `plan` from the other fields.
  void prepare();

  VectorPlan plan;
  const Operation* operation = nullptr;
  std::array<VectorSource, kMaxSources> sources{};
  VectorTarget target;
  u16 flag_target = kDiscard;
  bool flag_sets_exec = false;
  bool clamp = false;
  float output_scale = 1;
  u32 indexed_operands = 0;
  std::optional<Dpp> dpp;
};

// Both read their sources before either writes.
struct VectorPair {
  std::array<VectorStep, 2> steps;
};

}  // namespace hipsim
