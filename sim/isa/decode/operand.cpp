#include "sim/isa/decode/operand.h"

#include <charconv>

#include "sim/isa/semantics/floats.h"

namespace hipsim {
namespace {

struct NamedOperand {
  std::string_view name;
  Operand::Kind kind;
  u64 value;
};

constexpr u64 kApertureLimit = kApertureSize - 1;
constexpr NamedOperand kNamedOperands[] = {
    {"vcc", Operand::Kind::scalar, kVcc},
    {"vcc_lo", Operand::Kind::scalar, kVcc},
    {"vcc_hi", Operand::Kind::scalar, kVcc + 1},
    {"exec", Operand::Kind::scalar, kExec},
    {"exec_lo", Operand::Kind::scalar, kExec},
    {"exec_hi", Operand::Kind::scalar, kExec + 1},
    {"flat_scratch", Operand::Kind::scalar, kFlatScratch},
    {"flat_scratch_lo", Operand::Kind::scalar, kFlatScratch},
    {"flat_scratch_hi", Operand::Kind::scalar, kFlatScratch + 1},
    {"m0", Operand::Kind::scalar, kM0},
    {"src_scc", Operand::Kind::scalar, kScc},
    {"null", Operand::Kind::constant, 0},
    {"off", Operand::Kind::constant, 0},
    {"src_shared_base", Operand::Kind::constant, kSharedApertureBase},
    {"src_shared_limit", Operand::Kind::constant, kSharedApertureBase + kApertureLimit},
    {"src_private_base", Operand::Kind::constant, kPrivateApertureBase},
    {"src_private_limit", Operand::Kind::constant, kPrivateApertureBase + kApertureLimit},
};

// The value of a name that is a prefix is that of its first register.
constexpr NamedOperand kRegisterFiles[] = {
    {"s", Operand::Kind::scalar, 0},
    {"ttmp", Operand::Kind::scalar, kTrapTemporaries},
    {"v", Operand::Kind::vector, 0},
    {"a", Operand::Kind::vector, kFirstAccumulator},
};

bool unwrap(std::string_view& text, std::string_view opening, std::string_view closing) {
  return remove_prefix(text, opening) && remove_suffix(text, closing);
}

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

u64 float_constant(std::string_view text, Type type) {
  constexpr u64 kOneOverTwoPi = 0x3fc45f306dc9c882;
  double value = std::bit_cast<double>(kOneOverTwoPi);
  if (!text.starts_with("0.159")) std::from_chars(text.begin(), text.end(), value);
  return bits_for(type, value);
}

// Small integers are printed in decimal, and 32-bit literals in hexadecimal.
u64 constant_bits(const Syntax& syntax, std::string_view text, Type type) {
  if (text.find('.') != std::string_view::npos) return float_constant(text, type);
  const u64 value = syntax.number(text);
  if (!text.starts_with("0x") || value >> 32 != 0) return value;
  if (type == Type::float64) return value << 32;
  return type == Type::signed64 ? i64{static_cast<i32>(value)} : value;
}

}  // namespace

Operand parse_operand(const Syntax& syntax, std::string_view text, Type type) {
  Operand operand;
  operand.sign_extend = unwrap(text, "sext(", ")");
  operand.negate =
      unwrap(text, "neg(", ")") || (!starts_with_digit(text.substr(1)) && remove_prefix(text, "-"));
  operand.absolute = unwrap(text, "|", "|");
  unwrap(text, "lit(", ")");
  if (starts_with_digit(text) || text.starts_with('-')) {
    operand.value = constant_bits(syntax, text, type);
    return operand;
  }
  if (const NamedOperand* named = find_row(kNamedOperands, text)) {
    operand.kind = named->kind;
    operand.index = operand.value = named->value;
    return operand;
  }

  remove_suffix(text, ".l");
  if (remove_suffix(text, ".h")) operand.offset = operand.width = 16;
  const std::size_t number = text.find_first_of("[0123456789");
  const NamedOperand* file = find_row(kRegisterFiles, text.substr(0, number));
  if (file == nullptr || number == std::string_view::npos) syntax.unsupported(text);
  text.remove_prefix(number);
  unwrap(text, "[", "]");
  operand.kind = file->kind;
  operand.index = file->value + syntax.number(text.substr(0, text.find(':')));
  return operand;
}

u16 take_scalar_register(Syntax& syntax) {
  const std::string_view text = syntax.take_operand();
  if (text == "null") return kDiscard;
  const Operand operand = parse_operand(syntax, text, Type::int32);
  if (operand.kind != Operand::Kind::scalar) syntax.unsupported(text);
  return operand.index;
}

u16 take_vector_register(Syntax& syntax) {
  const std::string_view text = syntax.take_operand();
  const Operand operand = parse_operand(syntax, text, Type::int32);
  if (operand.kind != Operand::Kind::vector || operand.offset != 0) syntax.unsupported(text);
  return operand.index;
}

}  // namespace hipsim
