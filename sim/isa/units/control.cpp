// Branches, calls, barriers, waits and messages.

#include <algorithm>

#include "sim/isa/state/fault.h"
#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

// Every instruction finishes before the next begins, so waits and hints have nothing to do.
constexpr std::string_view kHints[] = {"s_nop",
                                       "v_nop",
                                       "s_waitcnt",
                                       "s_waitcnt_vscnt",
                                       "s_waitcnt_vmcnt",
                                       "s_waitcnt_lgkmcnt",
                                       "s_waitcnt_expcnt",
                                       "s_waitcnt_depctr",
                                       "s_delay_alu",
                                       "s_clause",
                                       "s_setprio",
                                       "s_wakeup",
                                       "s_inst_prefetch",
                                       "s_set_inst_prefetch_distance",
                                       "s_incperflevel",
                                       "s_decperflevel"};

// There are no caches, which leaves their ordering.
constexpr std::string_view kCacheControls[] = {
    "buffer_wbinvl1", "buffer_wbinvl1_vol", "buffer_wbl2",  "buffer_invl2", "buffer_inv",
    "buffer_gl0_inv", "buffer_gl1_inv",     "s_dcache_inv", "s_dcache_wb",  "s_gl1_inv"};

struct Branch {
  std::string_view name;
  bool (*taken)(const Wave&);
};

constexpr Branch kBranches[] = {
    {"s_branch", [](const Wave&) { return true; }},
    {"s_cbranch_scc0", [](const Wave& wave) { return wave.scalars[kScc] == 0; }},
    {"s_cbranch_scc1", [](const Wave& wave) { return wave.scalars[kScc] != 0; }},
    {"s_cbranch_vccz", [](const Wave& wave) { return wave.mask(kVcc) == 0; }},
    {"s_cbranch_vccnz", [](const Wave& wave) { return wave.mask(kVcc) != 0; }},
    {"s_cbranch_execz", [](const Wave& wave) { return wave.exec() == 0; }},
    {"s_cbranch_execnz", [](const Wave& wave) { return wave.exec() != 0; }},
};

i64 take_branch_distance(Syntax& syntax) { return static_cast<i16>(syntax.take_immediate()) * 4; }

InstructionPointer decode_jump(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (const Branch* branch = find_row(kBranches, name)) {
    return make_instruction(
        [taken = branch->taken, distance = take_branch_distance(syntax)](Wave& wave) {
          if (taken(wave)) wave.pc += distance;
        });
  }
  if (name == "s_getpc_b64" || name == "s_call_b64") {
    const u16 link = take_scalar_register(syntax);
    const i64 distance = name == "s_call_b64" ? take_branch_distance(syntax) : 0;
    return make_instruction([=](Wave& wave) {
      wave.set_pair(link, wave.pc);
      wave.pc += distance;
    });
  }
  if (name != "s_setpc_b64" && name != "s_swappc_b64") return nullptr;
  const u16 link = name == "s_swappc_b64" ? take_scalar_register(syntax) : u16{kDiscard};
  return make_instruction([link, target = take_scalar_register(syntax)](Wave& wave) {
    const u64 return_address = wave.pc;
    wave.pc = wave.pair(target);
    wave.set_pair(link, return_address);
  });
}

InstructionPointer decode_message(Syntax& syntax) {
  constexpr u16 kInterrupt = 1;
  constexpr u16 kFreeVectorRegisters = 3;
  const u16 message = syntax.take_immediate();
  if (message == kFreeVectorRegisters) return make_instruction([](Wave&) {});
  if (message != kInterrupt) syntax.unsupported("the message");
  return make_instruction(
      [](Wave& wave) { wave.surroundings->dispatch.interrupt(field(wave.scalars[kM0], 0, 24)); });
}

InstructionPointer decode_trap(Syntax& syntax) {
  // Without a debugger, the runtime's handler returns from a debug trap.
  constexpr u32 kDebugTrap = 3;
  return make_instruction([id = field(syntax.take_immediate(), 0, 8)](Wave&) {
    if (id != kDebugTrap) throw WaveFault{DispatchOutcome::Kind::trap};
  });
}

InstructionPointer decode_global_barrier(Syntax& syntax) {
  const u16 count = take_vector_register(syntax);
  const u32 offset = syntax.take_number("offset").value_or(0);
  syntax.take_flag("gds");
  return make_instruction([count, offset, initialise = syntax.name() == "ds_gws_init"](Wave& wave) {
    GlobalWaveSync& sync = wave.surroundings->global_sync;
    const u32 resource = (field(wave.scalars[kM0], 16, 6) + offset) % kGlobalBarriers;
    const u32 others = wave.row(count)[std::countr_zero(wave.exec()) % kRow];
    if (initialise) return sync.initialise(resource, others);
    if (!wave.awaited_round) wave.awaited_round = sync.arrive(resource, others);
    if (sync.has_ended(resource, *wave.awaited_round)) return wave.awaited_round.reset();
    wave.pc = wave.last->address;
    wave.poll();
    wave.state = Wave::State::yielded;
  });
}

}  // namespace

InstructionPointer decode_control(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (std::ranges::count(kHints, name) > 0) {
    syntax.take_immediate();
    return make_instruction([](Wave&) {});
  }
  if (std::ranges::count(kCacheControls, name) > 0) {
    for (const char* scope : {"sc0", "sc1"}) syntax.take_flag(scope);
    return make_instruction([](Wave&) { std::atomic_thread_fence(std::memory_order_seq_cst); });
  }
  if (name == "s_endpgm")
    return make_instruction([](Wave& wave) { wave.state = Wave::State::ended; });
  if (name == "s_barrier") {
    return make_instruction([](Wave& wave) { wave.state = Wave::State::at_barrier; });
  }
  if (name == "s_sleep") {
    syntax.take_immediate();
    return make_instruction([](Wave& wave) { wave.poll(); });
  }
  if (name == "s_sendmsg") return decode_message(syntax);
  if (name == "s_trap") return decode_trap(syntax);
  if (name == "ds_gws_init" || name == "ds_gws_barrier") return decode_global_barrier(syntax);
  return decode_jump(syntax);
}

}  // namespace hipsim
