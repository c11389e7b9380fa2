#include "sim/isa/decode/dpp.h"

namespace hipsim {
namespace {

// A row is 16 lanes.
int within_row(int lane, int position) {
  return position < 0 || position > 15 ? Dpp::kNoLane : (lane & ~15) + position;
}

int broadcast_from_earlier_row(int lane, int last) {
  if (lane <= last) return Dpp::kNoLane;
  return last == 15 ? (lane & ~15) - 1 : last;
}

struct DppPattern {
  std::string_view name;
  int (*source_of)(int lane, int amount);
};

constexpr DppPattern kDppPatterns[] = {
    {"row_shl", [](int lane, int n) { return within_row(lane, lane % 16 + n); }},
    {"row_shr", [](int lane, int n) { return within_row(lane, lane % 16 - n); }},
    {"row_ror", [](int lane, int n) { return within_row(lane, (lane - n) & 15); }},
    {"row_share", within_row},
    {"row_newbcast", within_row},
    {"row_xmask", [](int lane, int n) { return lane ^ n; }},
    {"row_mirror", [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
    {"row_bcast", broadcast_from_earlier_row},
    {"wave_shl", [](int lane, int) { return lane == 63 ? Dpp::kNoLane : lane + 1; }},
    {"wave_shr", [](int lane, int) { return lane == 0 ? Dpp::kNoLane : lane - 1; }},
    {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }},
};

bool take_pattern(Syntax& syntax, Dpp& dpp) {
  for (const char* name : {"quad_perm", "dpp8"}) {
    const auto choices = syntax.take_list(name);
    if (!choices) continue;
    const std::size_t group = choices->size();
    for (std::size_t lane = 0; lane < kRow; ++lane) {
      dpp.source_of[lane] = lane / group * group + (*choices)[lane % group];
    }
    dpp.zero_if_missing = group == 8;
    return true;
  }
  for (const DppPattern& pattern : kDppPatterns) {
    const auto amount = syntax.take_flag(pattern.name) ? 0 : syntax.take_number(pattern.name);
    if (!amount) continue;
    for (std::size_t lane = 0; lane < kRow; ++lane)
      dpp.source_of[lane] = pattern.source_of(lane, *amount);
    return true;
  }
  return false;
}

}  // namespace

std::optional<Dpp> take_dpp(Syntax& syntax) {
  Dpp dpp;
  if (!take_pattern(syntax, dpp)) return std::nullopt;
  const u64 rows = syntax.take_number("row_mask").value_or(0xf);
  const u64 banks = syntax.take_number("bank_mask").value_or(0xf);
  for (unsigned lane = 0; lane < kRow; ++lane) {
    dpp.enabled |= u64{field(rows, lane / 16, 1) & field(banks, lane / 4 % 4, 1)} << lane;
  }
  // Older disassemblers print the set bit as bound_ctrl:0.
  if (syntax.take_text("bound_ctrl")) dpp.zero_if_missing = true;
  dpp.reads_inactive = syntax.take_number("fi") == 1;
  return dpp;
}

}  // namespace hipsim
