#include "sim/isa/decode/cache_policy.h"
#include "sim/isa/decode/decoders.h"

namespace hipsim {

std::optional<Work> decode_scalar_load(Syntax& syntax) {
  std::string_view bits = syntax.name();
  if (!remove_prefix(bits, "s_load_")) return std::nullopt;
  ScalarLoad load;
  const u32 bytes = syntax.number(bits.substr(1)) / 8;
  load.words = (bytes + 3) / 4;
  load.narrow_bytes = bytes % 4;
  load.sign_extends = bits.starts_with('i');
  load.target = take_scalar_register(syntax);
  load.base = take_scalar_register(syntax);
  load.index = take_source(syntax, Type::int32);
  load.offset = syntax.take_number("offset").value_or(0);
  if (load.index.kind == Operand::Kind::constant) {
    load.offset += static_cast<i64>(load.index.value);
    load.index.value = 0;
  }
  load.policy = take_cache_policy(syntax);
  if (load.target + load.words > kScalarRegisters) syntax.unsupported("the destination");
  return load;
}

}  // namespace hipsim
