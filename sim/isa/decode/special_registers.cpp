// Clocks, float modes, register indexing and the hardware registers.

#include "sim/isa/decode/decoders.h"

namespace hipsim {
namespace {

struct NamedRegister {
  std::string_view name;
  HardwareRegister hardware;
  bool writable = false;
};

constexpr NamedRegister kHardwareRegisters[] = {
    {"HW_REG_MODE", HardwareRegister::mode, true},
    {"HW_REG_SH_MEM_BASES", HardwareRegister::apertures},
    {"HW_REG_HW_ID", HardwareRegister::cdna_id},
    {"HW_REG_HW_ID1", HardwareRegister::rdna_id},
    {"HW_REG_XCC_ID", HardwareRegister::die},
    {"HW_REG_SHADER_CYCLES", HardwareRegister::short_cycles},
    {"HW_REG_SHADER_CYCLES_LO", HardwareRegister::cycles_low},
    {"HW_REG_SHADER_CYCLES_HI", HardwareRegister::cycles_high},
    {"HW_REG_WAVE_MODE", HardwareRegister::mode, true},
    {"HW_REG_WAVE_STATE_PRIV", HardwareRegister::private_state},
    {"HW_REG_WAVE_HW_ID1", HardwareRegister::rdna_id},
    {"HW_REG_FLAT_SCR_LO", HardwareRegister::flat_scratch_low, true},
    {"HW_REG_FLAT_SCR_HI", HardwareRegister::flat_scratch_high, true},
};

RegisterField take_register_field(Syntax& syntax, bool to_write) {
  std::string_view name = syntax.take_operand();
  remove_prefix(name, "hwreg(");
  name = name.substr(0, name.find_first_of(",)"));
  const NamedRegister* found = find_row(kHardwareRegisters, name);
  if (found == nullptr || (to_write && !found->writable)) syntax.unsupported(name);
  const u32 word = syntax.words()[0];
  return {found->hardware, field(word, 6, 5), field(word, 11, 5) + 1};
}

ReadClock decode_clock(Syntax& syntax) {
  const u16 target = take_scalar_register(syntax);
  if (syntax.name().starts_with("s_sendmsg_rtn")) {
    constexpr u32 kGetRealtime = 0x83;
    if (field(syntax.take_immediate(), 0, 8) != kGetRealtime) syntax.unsupported("the message");
  }
  return {.target = target, .wall_clock = syntax.name() != "s_memtime"};
}

}  // namespace

std::optional<Work> decode_special_register(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (name == "s_getreg_b32") {
    return GetRegister{take_scalar_register(syntax), take_register_field(syntax, false)};
  }
  if (name == "s_setreg_b32" || name == "s_setreg_imm32_b32") {
    return SetRegister{take_register_field(syntax, true), take_source(syntax, Type::int32)};
  }
  if (name == "s_round_mode" || name == "s_denorm_mode") {
    return SetRegister{{HardwareRegister::mode, name == "s_round_mode" ? 0U : 4U, 4},
                       Operand::constant(syntax.take_immediate())};
  }
  if (name == "s_setprio") {
    return SetRegister{{HardwareRegister::private_state, 12, 2},
                       Operand::constant(syntax.take_immediate())};
  }
  if (name == "s_memtime" || name == "s_memrealtime" || name == "s_sendmsg_rtn_b64") {
    return decode_clock(syntax);
  }
  if (name == "s_set_gpr_idx_on") {
    return StartIndexing{take_source(syntax, Type::int32), field(syntax.take_immediate(), 8, 4)};
  }
  if (name == "s_set_gpr_idx_off") return StopIndexing{};
  return std::nullopt;
}

}  // namespace hipsim
