// Reads names such as v_cvt_scalef32_sr_pk32_fp6_f16: scaled, rounded at random, 32 values, to fp6,
// from halves.

#include "sim/isa/decode/decoders.h"

namespace hipsim {
namespace {

struct NamedFormat {
  std::string_view name;
  FloatFormat format;
};

constexpr NamedFormat kFloatFormats[] = {{"f32", kFloat32}, {"f16", kFloat16}, {"bf16", kBfloat16},
                                         {"fp8", kFp8},     {"bf8", kBf8},     {"fp6", kFp6},
                                         {"bf6", kBf6},     {"fp4", kFp4}};
constexpr NamedFormat kFnuzFormats[] = {{"fp8", kFp8Fnuz}, {"bf8", kBf8Fnuz}};

const FloatFormat* find_float_format(std::string_view name, Generation generation) {
  const NamedFormat* row = kWithFnuz.has(generation) ? find_row(kFnuzFormats, name) : nullptr;
  if (row == nullptr) row = find_row(kFloatFormats, name);
  return row == nullptr ? nullptr : &row->format;
}

// Where less than a register is read or written, op_sel tells which part.
void take_part_selectors(Syntax& syntax, PackedConversion& conversion, std::size_t operands) {
  const u32 selectors = syntax.take_bits("op_sel");
  Operand& source = conversion.sources[0];
  const unsigned source_bits =
      conversion.count / conversion.sources.size() * conversion.from.bits();
  if (source_bits == 8) source.offset = 8 * field(selectors, 0, 2);
  if (source_bits == 16) source.offset = 16 * field(selectors, 0, 1);
  const unsigned target_bits = conversion.count * conversion.to.bits();
  if (target_bits == 8) {
    conversion.target_offset = 8 * syntax.take_number("byte_sel").value_or(field(selectors, 2, 2));
  }
  if (target_bits == 16 && field(selectors, operands, 1) != 0) conversion.target_offset = 16;
}

}  // namespace

std::optional<Work> decode_packed_conversion(Syntax& syntax) {
  std::string_view name = syntax.name();
  if (!remove_prefix(name, "v_cvt_")) return std::nullopt;
  const bool scaled = remove_prefix(name, "scalef32_");
  const bool random = remove_prefix(name, "sr_");
  const bool two_vectors = remove_prefix(name, "2xpk16_");
  const unsigned count =
      two_vectors || remove_prefix(name, "pk32_") ? 32 : (remove_prefix(name, "pk_") ? 2 : 1);
  const std::size_t split = name.find('_');
  const FloatFormat* to = find_float_format(name.substr(0, split), syntax.generation());
  const FloatFormat* from = find_float_format(name.substr(split + 1), syntax.generation());
  if (to == nullptr || from == nullptr) return std::nullopt;
  if (!scaled && !random && to->bits() > 8) return std::nullopt;

  PackedConversion conversion{.from = *from, .to = *to, .count = count};
  const Operand target = take_source(syntax, Type::int32);
  conversion.target = target.index;
  conversion.target_offset = target.offset;
  const std::size_t operands = syntax.operands_left();
  const std::size_t sources = operands - (scaled ? 1 : 0) - (random ? 1 : 0);
  if (target.kind != Operand::Kind::vector || (sources != 1 && sources != 2)) {
    syntax.unsupported("the operands");
  }
  for (std::size_t i = 0; i < sources; ++i) {
    const bool halves = from->mantissa_bits == kFloat16.mantissa_bits;
    conversion.sources.push_back(take_source(syntax, halves ? Type::float16 : Type::float32));
  }
  for (const Operand& source : conversion.sources) {
    // The manual does not say how a constant fills several registers, or a bfloat16.
    const bool needs_register =
        conversion.source_rows() > 1 || from->mantissa_bits == kBfloat16.mantissa_bits;
    if (needs_register && source.kind == Operand::Kind::constant && source.value != 0) {
      syntax.unsupported("a constant source");
    }
  }
  if (random) conversion.random = take_source(syntax, Type::int32);
  if (scaled) conversion.scale = take_source(syntax, Type::float32);
  take_part_selectors(syntax, conversion, operands);
  return conversion;
}

}  // namespace hipsim
