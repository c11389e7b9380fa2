#pragma once

#include <array>
#include <optional>

#include "sim/isa/decode/syntax.h"

namespace hipsim {

// Data-parallel primitives: each lane takes its first source from another lane.
struct Dpp {
  static constexpr int kNoLane = -1;

  // Moves `rows` rows, and returns those of the `active` lanes that are to be written.
  u64 apply(const u32* from, u32* to, unsigned rows, u64 active) const;

  std::array<i8, kRow> source_of{};
  u64 enabled = 0;
  bool zero_if_missing = false;
  bool reads_inactive = false;
};

std::optional<Dpp> take_dpp(Syntax& syntax);

}  // namespace hipsim
