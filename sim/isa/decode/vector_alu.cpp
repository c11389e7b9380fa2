// Turns the text of vector arithmetic into steps.

#include <algorithm>
#include <utility>

#include "sim/isa/decode/decoders.h"
#include "sim/isa/decode/dialect.h"
#include "sim/isa/decode/dpp.h"
#include "sim/isa/decode/relations.h"

namespace hipsim {
namespace {

// Instructions that are another operation in a special shape.
enum class Shape {
  usual,
  accumulates,        // the destination is also the last source
  counts_lanes,       // the lane's index is the last source
  takes_signs,        // neg_lo, which marks the signed operands, is the last source
  takes_truth_table,  // as the last source
  indexes_source,
  indexes_target,
  mixes,  // each source is a float or a half
  mixes_to_upper_half,
  clears_upper_half,
  keeps_upper_half,
};

struct VectorForm {
  std::string_view name;
  std::string_view operation;
  Shape shape = Shape::usual;
};

constexpr VectorForm kVectorForms[] = {
    {"v_fmac_f16", "v_fma_f16", Shape::accumulates},
    {"v_fmac_f32", "v_fma_f32", Shape::accumulates},
    {"v_fmac_f64", "v_fma_f64", Shape::accumulates},
    {"v_fmac_legacy_f32", "v_fma_legacy_f32", Shape::accumulates},
    {"v_mac_f16", "v_mad_f16", Shape::accumulates},
    {"v_mac_f32", "v_mad_f32", Shape::accumulates},
    {"v_dot2c_f32_f16", "v_dot2_f32_f16", Shape::accumulates},
    {"v_dot2c_f32_bf16", "v_dot2_f32_bf16", Shape::accumulates},
    {"v_dot2c_i32_i16", "v_dot2_i32_i16", Shape::accumulates},
    {"v_dot4c_i32_i8", "v_dot4_i32_i8", Shape::accumulates},
    {"v_dot8c_i32_i4", "v_dot8_i32_i4", Shape::accumulates},
    {"v_dot4_i32_iu8", "v_dot4_i32_iu8", Shape::takes_signs},
    {"v_dot8_i32_iu4", "v_dot8_i32_iu4", Shape::takes_signs},
    {"v_bitop3_b16", "v_bitop3_b16", Shape::takes_truth_table},
    {"v_bitop3_b32", "v_bitop3_b32", Shape::takes_truth_table},
    {"v_fmaak_f16", "v_fma_f16"},
    {"v_fmamk_f16", "v_fma_f16"},
    {"v_fmaak_f32", "v_fma_f32"},
    {"v_fmamk_f32", "v_fma_f32"},
    {"v_madak_f16", "v_mad_f16"},
    {"v_madmk_f16", "v_mad_f16"},
    {"v_madak_f32", "v_mad_f32"},
    {"v_madmk_f32", "v_mad_f32"},
    {"v_mbcnt_lo_u32_b32", "v_mbcnt_lo_u32_b32", Shape::counts_lanes},
    {"v_mbcnt_hi_u32_b32", "v_mbcnt_hi_u32_b32", Shape::counts_lanes},
    {"v_movrels_b32", "v_mov_b32", Shape::indexes_source},
    {"v_movreld_b32", "v_mov_b32", Shape::indexes_target},
    {"v_fma_mix_f32", "v_fma_f32", Shape::mixes},
    {"v_fma_mixlo_f16", "v_fma_mix_f16", Shape::mixes},
    {"v_fma_mixhi_f16", "v_fma_mix_f16", Shape::mixes_to_upper_half},
    {"v_mad_legacy_f16", "v_mad_f16", Shape::clears_upper_half},
    {"v_mad_legacy_u16", "v_mad_u16", Shape::clears_upper_half},
    {"v_mad_legacy_i16", "v_mad_i16", Shape::clears_upper_half},
    {"v_fma_legacy_f16", "v_fma_f16", Shape::clears_upper_half},
    {"v_div_fixup_legacy_f16", "v_div_fixup_f16", Shape::clears_upper_half},
    {"v_add_i16", "v_add_i16", Shape::keeps_upper_half},
    {"v_sub_i16", "v_sub_i16", Shape::keeps_upper_half},
};

struct WordPart {
  std::string_view name;
  u8 offset;
  u8 width;
};

constexpr WordPart kWordParts[] = {{"BYTE_0", 0, 8},  {"BYTE_1", 8, 8},  {"BYTE_2", 16, 8},
                                   {"BYTE_3", 24, 8}, {"WORD_0", 0, 16}, {"WORD_1", 16, 16},
                                   {"DWORD", 0, 32}};

template <class Part>
void take_word_part(Syntax& syntax, std::string_view modifier, Part& part) {
  const auto text = syntax.take_text(modifier);
  if (!text) return;
  const WordPart* found = find_row(kWordParts, *text);
  if (found == nullptr) syntax.unsupported(*text);
  part.offset = found->offset;
  part.width = found->width;
}

template <class Part>
void select_half(Part& part, bool upper) {
  part.offset = upper ? 16 : 0;
  part.width = 16;
}

// Sub-dword addressing, DPP and the output modifiers.
void take_modifiers(Syntax& syntax, VectorStep& step) {
  take_word_part(syntax, "src0_sel", step.sources[0].operand);
  if (const auto byte = syntax.take_number("byte_sel")) {
    step.sources[0].operand.offset = 8 * *byte;
    step.sources[0].operand.width = 8;
  }
  take_word_part(syntax, "src1_sel", step.sources[1].operand);
  take_word_part(syntax, "dst_sel", step.target);
  if (const auto rest = syntax.take_text("dst_unused"); rest && rest != "UNUSED_PRESERVE") {
    step.target.rest = rest == "UNUSED_SEXT" ? VectorTarget::Rest::sign : VectorTarget::Rest::zero;
  }
  step.dpp = take_dpp(syntax);
  step.clamp = syntax.take_flag("clamp");
  step.output_scale = take_output_scale(syntax);
  const Operation& operation = *step.operation;
  // Dot products of floats ignore the bit.
  if (is_float(operation.result) && syntax.name().starts_with("v_dot")) step.clamp = false;
  if (step.clamp && !is_float(operation.result) && operation.saturating == nullptr) {
    syntax.unsupported("clamp");
  }
  step.prepare();
}

void take_target(Syntax& syntax, VectorStep& step, Shape shape) {
  const Operation& operation = *step.operation;
  const Operand target = take_source(syntax, Type::int32);
  if (target.kind != Operand::Kind::vector) syntax.unsupported("the destination");
  step.target.row = target.index;
  const bool older = operation.arity < 3 && shape != Shape::keeps_upper_half;
  const bool clears = shape == Shape::clears_upper_half ||
                      (older && dialect_of(syntax.architecture()).clears_upper_half);
  if (width_of(operation.result) == 16 && !clears) {
    select_half(step.target, target.offset != 0 || shape == Shape::mixes_to_upper_half);
  }
  if (operation.sets_flag) step.flag_target = take_scalar_register(syntax);
}

Operand implied_source(Syntax& syntax, const VectorStep& step, Shape shape, Type type) {
  if (type == Type::flag) return Operand::scalar(kVcc);
  if (shape == Shape::counts_lanes) return {.kind = Operand::Kind::lane_index};
  if (shape == Shape::takes_signs) return Operand::constant(syntax.take_bits("neg_lo"));
  if (shape == Shape::takes_truth_table) {
    return Operand::constant(syntax.take_number("bitop3").value_or(0));
  }
  if (shape != Shape::accumulates) syntax.unsupported("the operands");
  Operand target = Operand::vector(step.target.row);
  if (step.target.offset != 0) select_half(target, true);
  return target;
}

void take_sources(Syntax& syntax, VectorStep& step, Shape shape) {
  const Operation& operation = *step.operation;
  const bool mixes = shape == Shape::mixes || shape == Shape::mixes_to_upper_half;
  const u32 halves = mixes ? syntax.take_bits("op_sel_hi") : 0;
  // One bit for each source, then one for the destination.
  const u32 upper = syntax.take_bits("op_sel");
  const unsigned selectable = std::min<unsigned>(operation.arity, 3);
  if (field(upper, selectable, 1) != 0) select_half(step.target, true);
  for (unsigned i = 0; i < operation.arity; ++i) {
    VectorSource& source = step.sources[i];
    source.type = operation.sources[i];
    source.widens_half = field(halves, i, 1) != 0;
    source.operand = syntax.operands_left() > 0
                         ? take_source(syntax, source.widens_half ? Type::float16 : source.type)
                         : implied_source(syntax, step, shape, source.type);
    if (i < selectable && field(upper, i, 1) != 0 && (!mixes || source.widens_half))
      select_half(source.operand, true);
  }
}

std::optional<VectorStep> decode_vector_comparison(Syntax& syntax) {
  std::string_view condition = syntax.name();
  VectorStep step;
  step.flag_sets_exec = remove_prefix(condition, "v_cmpx_");
  if (!step.flag_sets_exec && !remove_prefix(condition, "v_cmp_")) return std::nullopt;
  const Comparison comparison = condition.starts_with("class_")
                                    ? Comparison{find_operation(condition, syntax.generation()), 0}
                                    : parse_comparison(syntax, condition);
  step.operation = comparison.operation;
  if (syntax.operands_left() == 3) step.flag_target = take_scalar_register(syntax);
  const u32 upper = syntax.take_bits("op_sel");
  for (unsigned i = 0; i < 2; ++i) {
    const Type type = step.operation->sources[i];
    step.sources[i] = {take_source(syntax, type), type};
    if (field(upper, i, 1) != 0) select_half(step.sources[i].operand, true);
  }
  step.sources[2] = {Operand::constant(comparison.accepted), Type::int32};
  take_modifiers(syntax, step);
  return step;
}

std::optional<VectorStep> decode_vector_step(Syntax& syntax) {
  if (auto comparison = decode_vector_comparison(syntax)) return comparison;
  const VectorForm* form = find_row(kVectorForms, syntax.name());
  const Shape shape = form != nullptr ? form->shape : Shape::usual;
  VectorStep step;
  step.operation =
      find_operation(form != nullptr ? form->operation : syntax.name(), syntax.generation());
  if (step.operation == nullptr) return std::nullopt;
  if (shape == Shape::indexes_source) step.indexed_operands = kIndexedSource;
  if (shape == Shape::indexes_target) step.indexed_operands = kIndexedTarget;
  take_target(syntax, step, shape);
  take_sources(syntax, step, shape);
  take_modifiers(syntax, step);
  return step;
}

Operand take_packed_source(Syntax& syntax, unsigned index, Type type) {
  Operand operand = take_source(syntax, type);
  // The text of a literal may show only its lower half.
  constexpr u32 kLiteral = 255;
  const bool has_third_word = syntax.name() != "v_pk_fmac_f16";
  if (has_third_word && field(syntax.words()[1], 9 * index, 9) == kLiteral) {
    operand.value = syntax.words()[2];
  }
  return operand;
}

// An element of 16 bits is half of a register, and one of 32 is a register of a pair.
void select_element(Operand& operand, Type type, bool upper) {
  if (width_of(type) == 16) return select_half(operand, upper);
  if (!upper) return;
  ++operand.index;
  operand.value >>= 32;
}

std::optional<Work> decode_packed(Syntax& syntax, std::string_view name) {
  const bool accumulates = name == "fmac_f16";
  const bool moves = name == "mov_b32";
  const Operation* operation =
      find_operation(accumulates ? "v_fma_f16" : "v_" + std::string(name), syntax.generation());
  if (operation == nullptr) return std::nullopt;
  const u16 target = take_vector_register(syntax);
  std::array<Operand, 3> operands{{{}, {}, Operand::vector(target)}};
  for (unsigned i = 0; syntax.operands_left() > 0 && i < operands.size(); ++i) {
    operands[i] = take_packed_source(syntax, i, operation->sources[moves ? 0 : i]);
  }
  std::array upper{syntax.take_bits("op_sel"), syntax.take_bits("op_sel_hi", 0b111)};
  const std::array negated{syntax.take_bits("neg_lo"), syntax.take_bits("neg_hi")};
  const bool clamp = syntax.take_flag("clamp");

  std::array<VectorStep, 2> steps;
  for (unsigned half = 0; half < 2; ++half) {
    VectorStep& step = steps[half];
    step.operation = operation;
    step.clamp = clamp;
    step.target.row = target + (width_of(operation->result) == 32 ? half : 0);
    if (width_of(operation->result) == 16) select_half(step.target, half == 1);
    for (unsigned i = 0; i < operation->arity; ++i) {
      // A packed move takes each element from another source.
      const unsigned from = moves ? half : i;
      step.sources[i] = {operands[from], operation->sources[i]};
      select_element(step.sources[i].operand, operation->sources[i],
                     field(upper[moves ? 0 : half], from, 1) != 0);
      step.sources[i].operand.negate = field(negated[half], from, 1) != 0;
    }
    step.prepare();
  }
  return VectorPair{steps};
}

VectorPair decode_swap(Syntax& syntax) {
  const std::array rows{take_vector_register(syntax), take_vector_register(syntax)};
  std::array<VectorStep, 2> steps;
  for (unsigned i = 0; i < 2; ++i) {
    steps[i].operation = find_operation("v_mov_b32", syntax.generation());
    steps[i].sources[0] = {Operand::vector(rows[1 - i]), Type::int32};
    steps[i].target.row = rows[i];
    steps[i].prepare();
  }
  return VectorPair{steps};
}

}  // namespace

std::optional<Work> decode_vector_alu(Syntax& syntax) {
  std::string_view name = syntax.name();
  if (!name.starts_with("v_")) return std::nullopt;
  if (remove_prefix(name, "v_pk_")) return decode_packed(syntax, name);
  if (name == "v_swap_b32") return decode_swap(syntax);
  return decode_vector_step(syntax);
}

VectorPair decode_dual_issue(Syntax& first, Syntax& second) {
  const auto step_of = [](Syntax& syntax) {
    const auto step = decode_vector_step(syntax);
    if (!step) syntax.unsupported(syntax.name());
    syntax.expect_all_taken();
    return *step;
  };
  return {{step_of(first), step_of(second)}};
}

}  // namespace hipsim
