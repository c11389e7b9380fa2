#include "sim/isa/units/units.h"

namespace hipsim {

InstructionPointer decode_scalar_load(Syntax& syntax) {
  std::string_view bits = syntax.name();
  if (!remove_prefix(bits, "s_load_b")) return nullptr;
  const std::size_t words = syntax.number(bits) / 32;
  const u16 target = take_scalar_register(syntax);
  const u16 base = take_scalar_register(syntax);
  Operand index = take_source(syntax, Type::int32);
  i64 offset = syntax.take_number("offset").value_or(0);
  if (index.kind == Operand::Kind::constant) {
    offset += static_cast<i64>(index.value);
    index.value = 0;
  }
  for (const char* policy : {"glc", "dlc"}) syntax.take_flag(policy);
  if (target + words > kScalarRegisters) syntax.unsupported("the destination");

  return make_instruction([=](Wave& wave) {
    const u64 address = wave.pair(base) + static_cast<u32>(index.read(wave)) + offset;
    const std::span registers(&wave.scalars[target], words);
    wave.surroundings->memory.read(address & ~u64{3}, std::as_writable_bytes(registers));
  });
}

}  // namespace hipsim
