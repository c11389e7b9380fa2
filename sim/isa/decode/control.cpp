// Branches, calls, barriers, waits and messages.

#include <algorithm>

#include "sim/isa/decode/decoders.h"

namespace hipsim {
namespace {

constexpr std::string_view kHints[] = {"s_nop",
                                       "v_nop",
                                       "s_waitcnt_depctr",
                                       "s_delay_alu",
                                       "s_clause",

                                       "s_wakeup",
                                       "s_inst_prefetch",
                                       "s_set_inst_prefetch_distance",
                                       "s_incperflevel",
                                       "s_decperflevel",
                                       "s_prefetch_data",
                                       "s_prefetch_data_pc_rel",
                                       "s_prefetch_inst",
                                       "s_prefetch_inst_pc_rel"};

struct NamedCounter {
  std::string_view name;
  Counter counter;
};

constexpr NamedCounter kNamedCounters[] = {
    {"vmcnt", kVmcnt},         {"vscnt", kVscnt},    {"lgkmcnt", kLgkmcnt}, {"expcnt", kExpcnt},
    {"loadcnt", kVmcnt},       {"storecnt", kVscnt}, {"dscnt", kLgkmcnt},   {"kmcnt", kKmcnt},
    {"samplecnt", kSamplecnt}, {"bvhcnt", kBvhcnt}};

struct Condition {
  std::string_view name;
  u16 tested;
  bool if_zero;
};

constexpr Condition kBranchConditions[] = {
    {"s_cbranch_scc0", kScc, true},   {"s_cbranch_scc1", kScc, false},
    {"s_cbranch_vccz", kVcc, true},   {"s_cbranch_vccnz", kVcc, false},
    {"s_cbranch_execz", kExec, true}, {"s_cbranch_execnz", kExec, false},
};

// "s_waitcnt vmcnt(0) lgkmcnt(1)", "s_waitcnt_vscnt null, 0x0", or "s_wait_loadcnt_dscnt 0x100".
Wait decode_wait(Syntax& syntax) {
  Wait wait;
  const auto set_limit = [&](std::string_view counter, i64 limit) {
    const NamedCounter* named = find_row(kNamedCounters, counter);
    if (named == nullptr) syntax.unsupported(counter);
    wait.limits[named->counter] = limit;
  };
  std::string_view counter = syntax.name();
  // RDNA 4 keeps the old instruction for old code, and ignores its operand.
  if (counter == "s_wait_idle" ||
      (counter == "s_waitcnt" && syntax.generation() == Generation::rdna4)) {
    wait.limits.fill(0);
    while (syntax.operands_left() > 0) syntax.take_operand();
  } else if (remove_prefix(counter, "s_wait_")) {
    const i64 limits = syntax.number(syntax.take_operand());
    const bool combined = remove_suffix(counter, "_dscnt");
    if (combined) set_limit("dscnt", field(limits, 0, 6));
    set_limit(counter, field(limits, combined ? 8 : 0, 6));
  } else if (remove_prefix(counter, "s_waitcnt_")) {
    if (take_scalar_register(syntax) != kDiscard) syntax.unsupported("a limit in a register");
    set_limit(counter, syntax.number(syntax.take_operand()));
  }
  while (syntax.operands_left() > 0) {
    std::string_view text = syntax.take_operand();
    remove_suffix(text, ")");
    set_limit(text.substr(0, text.find('(')), syntax.number(text.substr(text.find('(') + 1)));
  }
  return wait;
}

i64 take_branch_distance(Syntax& syntax) { return static_cast<i16>(syntax.take_immediate()) * 4; }

std::optional<Work> decode_jump(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (const Condition* condition = find_row(kBranchConditions, name)) {
    return Branch{condition->tested, condition->if_zero, take_branch_distance(syntax)};
  }
  if (name == "s_branch") return Jump{.distance = take_branch_distance(syntax)};
  if (name == "s_getpc_b64") return Jump{.link = take_scalar_register(syntax)};
  if (name == "s_setpc_b64") return Jump{.target = take_scalar_register(syntax)};
  if (name == "s_call_b64") {
    return Jump{.link = take_scalar_register(syntax), .distance = take_branch_distance(syntax)};
  }
  if (name == "s_swappc_b64") {
    return Jump{.link = take_scalar_register(syntax), .target = take_scalar_register(syntax)};
  }
  return std::nullopt;
}

Work decode_message(Syntax& syntax) {
  constexpr u16 kInterrupt = 1;
  constexpr u16 kFreeVectorRegisters = 3;
  const u16 message = syntax.take_immediate();
  if (message == kFreeVectorRegisters) return Hint{};
  if (message != kInterrupt) syntax.unsupported("the message");
  return Interrupt{};
}

Work decode_trap(Syntax& syntax) {
  // Without a debugger, the runtime's handler returns from a debug trap.
  constexpr u32 kDebugTrap = 3;
  if (field(syntax.take_immediate(), 0, 8) == kDebugTrap) return Hint{};
  return Trap{};
}

Barrier decode_half_barrier(Syntax& syntax) {
  // The work-group's own is number -1, which is printed in 16 bits or in 32.
  if (static_cast<i16>(syntax.number(syntax.take_operand())) != -1) {
    syntax.unsupported("the barrier");
  }
  const bool waits = syntax.name() == "s_barrier_wait";
  return {.signals = !waits, .waits = waits};
}

GlobalBarrier decode_global_barrier(Syntax& syntax) {
  syntax.take_flag("gds");
  return {.count = take_vector_register(syntax),
          .offset = static_cast<u32>(syntax.take_number("offset").value_or(0)),
          .initialises = syntax.name() == "ds_gws_init"};
}

}  // namespace

std::optional<Work> decode_control(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (std::ranges::count(kHints, name) > 0) {
    syntax.take_immediate();
    return Hint{};
  }
  if (name == "s_sleep" || name == "s_sleep_var") {
    syntax.take_immediate();
    return Sleep{};
  }
  if (name.starts_with("s_wait")) return decode_wait(syntax);
  if (name == "s_endpgm") return EndProgram{};
  if (name == "s_barrier") return Barrier{};
  if (name == "s_barrier_signal" || name == "s_barrier_wait") return decode_half_barrier(syntax);
  if (name == "s_sendmsg") return decode_message(syntax);
  if (name == "s_trap") return decode_trap(syntax);
  if (name == "ds_gws_init" || name == "ds_gws_barrier") return decode_global_barrier(syntax);
  return decode_jump(syntax);
}

}  // namespace hipsim
