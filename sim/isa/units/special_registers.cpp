// Clocks, float modes, register indexing and the hardware registers.

#include "sim/isa/units/units.h"
#include "sim/machine/clock.h"

namespace hipsim {
namespace {

u64 shader_clock(Wave& wave) {
  wave.poll();
  return host_nanoseconds() / (1'000'000'000 / kShaderClockHz);
}

u64 wall_clock(Wave& wave) {
  wave.poll();
  return wall_clock_ticks();
}

u32 units_per_die(const Wave& wave) {
  return wave.surroundings->architecture.compute_units / wave.surroundings->architecture.dies;
}

struct HardwareRegister {
  std::string_view name;
  u32 (*read)(Wave&);
};

constexpr HardwareRegister kHardwareRegisters[] = {
    {"HW_REG_MODE", [](Wave& wave) { return wave.mode; }},
    {"HW_REG_SH_MEM_BASES",
     [](Wave&) -> u32 { return kSharedApertureBase >> 32 | kPrivateApertureBase >> 48; }},
    {"HW_REG_HW_ID",
     [](Wave& wave) {
       const u32 unit = wave.compute_unit % units_per_die(wave);
       return unit / kUnitsPerShaderEngine % 8 << 13 | unit % kUnitsPerShaderEngine << 8 |
              wave.index_in_group % 8;
     }},
    // Two compute units make a work-group processor.
    {"HW_REG_HW_ID1",
     [](Wave& wave) {
       return wave.compute_unit / kUnitsPerShaderEngine % 8 << 18 |
              wave.compute_unit % kUnitsPerShaderEngine / 2 << 10 | wave.index_in_group % 16;
     }},
    {"HW_REG_XCC_ID", [](Wave& wave) { return wave.compute_unit / units_per_die(wave); }},
    {"HW_REG_SHADER_CYCLES", [](Wave& wave) { return field(shader_clock(wave), 0, 20); }},
};

// An operand such as hwreg(HW_REG_MODE, 4, 2).
struct RegisterField {
  std::string_view name;
  u32 offset;
  u32 width;
};

RegisterField take_register_field(Syntax& syntax) {
  std::string_view name = syntax.take_operand();
  remove_prefix(name, "hwreg(");
  const u32 word = syntax.words()[0];
  return {name.substr(0, name.find_first_of(",)")), field(word, 6, 5), field(word, 11, 5) + 1};
}

InstructionPointer decode_get_register(Syntax& syntax) {
  const u16 target = take_scalar_register(syntax);
  const RegisterField part = take_register_field(syntax);
  const HardwareRegister* found = find_row(kHardwareRegisters, part.name);
  if (found == nullptr) syntax.unsupported(part.name);
  return make_instruction(
      [target, read = found->read, offset = part.offset, width = part.width](Wave& wave) {
        wave.scalars[target] = field(read(wave), offset, width);
      });
}

InstructionPointer set_mode_field(u32 offset, u32 width, const Operand& value) {
  return make_instruction(
      [value, offset, mask = static_cast<u32>(low_bits(width) << offset)](Wave& wave) {
        wave.mode = (wave.mode & ~mask) | (value.read(wave) << offset & mask);
      });
}

InstructionPointer decode_set_register(Syntax& syntax) {
  const RegisterField part = take_register_field(syntax);
  const Operand value = take_source(syntax, Type::int32);
  if (part.name == "HW_REG_MODE") return set_mode_field(part.offset, part.width, value);
  if (!part.name.starts_with("HW_REG_FLAT_SCR_")) syntax.unsupported(part.name);
  return make_instruction([value, target = kFlatScratch + (part.name.ends_with("HI") ? 1 : 0)](
                              Wave& wave) { wave.scalars[target] = value.read(wave); });
}

InstructionPointer decode_clock(Syntax& syntax) {
  const u16 target = take_scalar_register(syntax);
  if (syntax.name().starts_with("s_sendmsg_rtn")) {
    constexpr u32 kGetRealtime = 0x83;
    if (field(syntax.take_immediate(), 0, 8) != kGetRealtime) syntax.unsupported("the message");
  }
  const auto clock = syntax.name() == "s_memtime" ? shader_clock : wall_clock;
  return make_instruction([=](Wave& wave) { wave.set_pair(target, clock(wave)); });
}

InstructionPointer decode_indexing_on(Syntax& syntax) {
  const Operand index = take_source(syntax, Type::int32);
  return make_instruction([index, operands = field(syntax.take_immediate(), 8, 4)](Wave& wave) {
    wave.indexed_operands = operands;
    wave.scalars[kM0] =
        (wave.scalars[kM0] & ~0xf0ffU) | operands << 12 | field(index.read(wave), 0, 8);
  });
}

}  // namespace

InstructionPointer decode_special_register(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (name == "s_getreg_b32") return decode_get_register(syntax);
  if (name == "s_setreg_b32" || name == "s_setreg_imm32_b32") return decode_set_register(syntax);
  if (name == "s_round_mode" || name == "s_denorm_mode") {
    return set_mode_field(name == "s_round_mode" ? 0 : 4, 4,
                          Operand::constant(syntax.take_immediate()));
  }
  if (name == "s_memtime" || name == "s_memrealtime" || name == "s_sendmsg_rtn_b64") {
    return decode_clock(syntax);
  }
  if (name == "s_set_gpr_idx_on") return decode_indexing_on(syntax);
  if (name == "s_set_gpr_idx_off")
    return make_instruction([](Wave& wave) { wave.indexed_operands = 0; });
  return nullptr;
}

}  // namespace hipsim
