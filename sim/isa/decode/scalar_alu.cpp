#include "sim/isa/decode/decoders.h"
#include "sim/isa/decode/relations.h"

namespace hipsim {
namespace {

// Instructions that are another operation with some sources implied. In `sources`, d is the
// destination, s the next operand, h its upper half, k a signed 16-bit immediate and c is SCC.
struct ScalarForm {
  std::string_view name;
  std::string_view operation;
  std::string_view sources;
};

constexpr ScalarForm kScalarForms[] = {
    {"s_movk_i32", "s_mov_b32", "k"},         {"s_addk_i32", "s_add_i32", "dk"},
    {"s_mulk_i32", "s_mul_i32", "dk"},        {"s_cmovk_i32", "s_cselect_b32", "kdc"},
    {"s_cmov_b32", "s_cselect_b32", "sdc"},   {"s_cmov_b64", "s_cselect_b64", "sdc"},
    {"s_bitset0_b32", "s_bitset0_b32", "sd"}, {"s_bitset0_b64", "s_bitset0_b64", "sd"},
    {"s_bitset1_b32", "s_bitset1_b32", "sd"}, {"s_bitset1_b64", "s_bitset1_b64", "sd"},
};

// The scalar unit's other float instructions have the names of the vector unit's.
constexpr ScalarForm kScalarFloatForms[] = {
    {"fmac_f16", "fma_f16", "ssd"},         {"fmac_f32", "fma_f32", "ssd"},
    {"fmaak_f32", "fma_f32", "sss"},        {"fmamk_f32", "fma_f32", "sss"},
    {"cvt_hi_f32_f16", "cvt_f32_f16", "h"},
};

Operand take_signed_immediate(Syntax& syntax) {
  return Operand::constant(i64{static_cast<i16>(syntax.take_immediate())});
}

ScalarStep take_scalar_step(Syntax& syntax, const Operation& operation, const ScalarForm* form) {
  ScalarStep step(operation);
  if (operation.result != Type::none) step.target = take_scalar_register(syntax);
  for (unsigned i = 0; i < operation.arity; ++i) {
    const Type type = operation.sources[i];
    const char origin = form != nullptr ? form->sources[i] : 's';
    step.sources[i] = type == Type::flag ? Operand::scalar(kScc)
                      : origin == 'd'    ? Operand::scalar(step.target)
                      : origin == 'k'    ? take_signed_immediate(syntax)
                                         : take_source(syntax, origin == 'h' ? Type::int32 : type);
    if (origin == 'h') step.sources[i].offset = 16;
  }
  return step;
}

std::optional<Work> decode_scalar_operation(Syntax& syntax) {
  const ScalarForm* form = find_row(kScalarForms, syntax.name());
  const Operation* operation =
      find_operation(form != nullptr ? form->operation : syntax.name(), syntax.generation());
  if (operation == nullptr) return std::nullopt;
  return take_scalar_step(syntax, *operation, form);
}

// The name lacks its prefix: s_, or v_s_ for the transcendental functions.
std::optional<Work> decode_scalar_float(Syntax& syntax, std::string_view name) {
  const ScalarForm* form = find_row(kScalarFloatForms, name);
  const Operation* operation = find_operation(
      "v_" + std::string(form != nullptr ? form->operation : name), syntax.generation());
  if (operation == nullptr || !(is_float(operation->result) || is_float(operation->sources[0]))) {
    return std::nullopt;
  }
  return ScalarFloatStep{take_scalar_step(syntax, *operation, form), syntax.take_flag("clamp"),
                         take_output_scale(syntax)};
}

Work decode_scalar_comparison(Syntax& syntax, std::string_view condition, bool immediate) {
  const Comparison comparison = parse_comparison(syntax, condition);
  const Type type = comparison.operation->sources[0];
  ScalarStep step(*comparison.operation);
  step.sources[0] = take_source(syntax, type);
  step.sources[1] = !immediate                   ? take_source(syntax, type)
                    : condition.ends_with("i32") ? take_signed_immediate(syntax)
                                                 : Operand::constant(syntax.take_immediate());
  step.sources[2] = Operand::constant(comparison.accepted);
  if (is_float(type)) return ScalarFloatStep{step};
  return step;
}

// These combine a source with EXEC.
std::optional<Work> decode_exec_update(Syntax& syntax, std::string_view name, bool saves_old) {
  const Operation* operation = find_operation(name, syntax.generation());
  if (operation == nullptr) return std::nullopt;
  const u16 copy = take_scalar_register(syntax);
  ScalarStep step(*operation);
  step.target = kExec;
  step.sources = {take_source(syntax, operation->sources[0]), Operand::scalar(kExec)};
  return ExecUpdate{step, copy, saves_old};
}

IndexedMove decode_indexed_move(Syntax& syntax) {
  const bool wide = syntax.name().ends_with("64");
  return {.target = take_scalar_register(syntax),
          .source = take_source(syntax, wide ? Type::int64 : Type::int32),
          .wide = wide,
          .indexes_source = syntax.name().starts_with("s_movrels_")};
}

}  // namespace

std::optional<Work> decode_scalar_alu(Syntax& syntax) {
  std::string_view rest = syntax.name();
  if (remove_prefix(rest, "v_s_")) return decode_scalar_float(syntax, rest);
  if (!rest.starts_with("s_")) return std::nullopt;
  if (remove_prefix(rest, "s_cmp_")) return decode_scalar_comparison(syntax, rest, false);
  if (remove_prefix(rest, "s_cmpk_")) return decode_scalar_comparison(syntax, rest, true);
  if (rest.starts_with("s_movrels_") || rest.starts_with("s_movreld_"))
    return decode_indexed_move(syntax);
  std::string name = syntax.name();
  if (replace_part(name, "_saveexec", "")) return decode_exec_update(syntax, name, true);
  if (replace_part(name, "_wrexec", "")) return decode_exec_update(syntax, name, false);
  if (auto work = decode_scalar_operation(syntax)) return work;
  return decode_scalar_float(syntax, rest.substr(2));
}

}  // namespace hipsim
