// Turns the text of MFMA, SMFMAC, WMMA and SWMMAC instructions into matrix products.

#include <numeric>

#include "sim/isa/decode/decoders.h"
#include "sim/isa/semantics/float_format.h"

namespace hipsim {
namespace {

u32 take_control(Syntax& syntax, std::string_view name) {
  return syntax.take_number(name).value_or(0);
}

Operand take_addend(Syntax& syntax, MatrixElement result) {
  const std::string_view text = syntax.take_operand();
  Operand addend = parse_operand(syntax, text,
                                 result == MatrixElement::f64   ? Type::float64
                                 : result == MatrixElement::f16 ? Type::float16
                                                                : Type::float32);
  if (addend.kind == Operand::Kind::scalar) syntax.unsupported(text);
  if (result == MatrixElement::bf16 && text.find('.') != std::string_view::npos)
    addend.value >>= 16;
  return addend;
}

// The lowest three bits are for A, B and C.
void negate_operands(MatrixProduct& product, u32 even_items, u32 odd_items) {
  for (unsigned i = 0; i < 2; ++i) {
    product.inputs[i].negates = {field(even_items, i, 1) != 0, field(odd_items, i, 1) != 0};
  }
  product.addend.negate = field(even_items, 2, 1) != 0;
}

// In each group of 2^cbsz blocks, all take their A from block `abid` of the group.
void take_block_broadcast(Syntax& syntax, MatrixProduct& product) {
  const MatrixOperation& operation = *product.operation;
  const u32 group = 1 << take_control(syntax, "cbsz");
  const u32 chosen = take_control(syntax, "abid");
  if (group > operation.blocks || chosen >= group) syntax.unsupported("an undefined broadcast");
  const u32 lanes = group * operation.side;
  for (u32 lane = 0; lane < kRow; ++lane) {
    product.inputs[0].source_of[lane] =
        lane / lanes * lanes + chosen * operation.side + lane % operation.side;
  }
}

void take_lane_pattern(Syntax& syntax, MatrixInput& input) {
  // Which 16 lanes each 16 lanes read.
  constexpr u8 kPatterns[8][4] = {{0, 1, 2, 3}, {0, 1, 0, 1}, {2, 3, 2, 3}, {1, 2, 3, 0},
                                  {0, 0, 0, 0}, {1, 1, 1, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}};
  const auto& pattern = kPatterns[take_control(syntax, "blgp")];
  for (u32 lane = 0; lane < kRow; ++lane)
    input.source_of[lane] = pattern[lane / 16] * 16 + lane % 16;
}

MatrixElement take_small_format(Syntax& syntax, std::string_view control) {
  using enum MatrixElement;
  constexpr MatrixElement kFormats[] = {fp8, bf8, fp6, bf6, fp4};
  const u32 number = take_control(syntax, control);
  if (number >= std::size(kFormats)) syntax.unsupported(control);
  return kFormats[number];
}

void take_scales(Syntax& syntax, MatrixProduct& product) {
  const u32 odd_bytes = syntax.take_bits("op_sel");
  const u32 upper_halves = syntax.take_bits("op_sel_hi", 0b11);
  for (unsigned i = 0; i < 2; ++i) {
    Operand scale = take_source(syntax, Type::float32);
    if (scale.kind == Operand::Kind::scalar) syntax.unsupported("a scale in a scalar register");
    // Of a constant, the exponent counts.
    scale.offset = scale.kind == Operand::Kind::constant
                       ? 23
                       : 8 * field(odd_bytes, i, 1) + 16 * field(upper_halves, i, 1);
    scale.width = 8;
    product.inputs[i].scale = scale;
  }
}

// A control that the instruction does not have is left, and so stops the process.
void take_mfma_controls(Syntax& syntax, MatrixProduct& product) {
  const MatrixOperation& operation = *product.operation;
  const bool before_cdna3 = syntax.generation() < Generation::cdna3;
  if (product.indices) {
    const bool chooses = field(take_control(syntax, "cbsz"), 0, 2) == 0;
    const u32 set = take_control(syntax, "abid");
    product.indices->set = chooses ? set : 0;
  } else if (operation.name.ends_with("f8f6f4")) {
    product.inputs[0].element = take_small_format(syntax, "cbsz");
    product.inputs[1].element = take_small_format(syntax, "blgp");
    if (operation.name.starts_with("v_mfma_scale_")) take_scales(syntax, product);
  } else if (operation.result != MatrixElement::f64) {
    take_block_broadcast(syntax, product);
    if (before_cdna3 || operation.blocks > 1 || operation.a == MatrixElement::f32) {
      take_lane_pattern(syntax, product.inputs[1]);
    }
  } else if (!before_cdna3) {
    // These ignore the broadcast.
    take_control(syntax, "cbsz");
    take_control(syntax, "abid");
    const u32 negated = syntax.take_bits("neg");
    negate_operands(product, negated, negated);
  }
}

void take_wmma_controls(Syntax& syntax, MatrixProduct& product) {
  const MatrixOperation& operation = *product.operation;
  if (product.indices) {
    // The disassembler never sees the set.
    syntax.take_text("index_key");
    product.indices->set = field(syntax.words()[0], 11, 2);
  } else if (syntax.generation() == Generation::rdna3 && format_of(operation.result).bits == 16) {
    product.result_offset = 16 * field(syntax.take_bits("op_sel"), 2, 1);
  }
  const u32 neg_lo = syntax.take_bits("neg_lo");
  if (operation.result != MatrixElement::int32) {
    const u32 neg_hi = syntax.take_bits("neg_hi");
    if (format_of(operation.a).bits != 16 && field(neg_lo | neg_hi, 0, 2) != 0) {
      syntax.unsupported("negating 8-bit floats");
    }
    negate_operands(product, neg_lo, neg_hi);
    product.addend.absolute = field(neg_hi, 2, 1) != 0;
    return;
  }
  // The manual wants the third bit clear, but rocBLAS sets it and expects no effect.
  for (unsigned i = 0; i < 2; ++i) {
    if (field(neg_lo, i, 1) == 0) continue;
    product.inputs[i].element =
        operation.a == MatrixElement::uint8 ? MatrixElement::int8 : MatrixElement::int4;
  }
  product.clamp = syntax.take_flag("clamp");
}

MatrixInput take_matrix_input(Syntax& syntax, MatrixElement element) {
  if (kWithFnuz.has(syntax.generation())) {
    if (element == MatrixElement::fp8) element = MatrixElement::fp8_fnuz;
    if (element == MatrixElement::bf8) element = MatrixElement::bf8_fnuz;
  }
  MatrixInput input;
  input.row = take_vector_register(syntax);
  input.element = element;
  std::iota(input.source_of.begin(), input.source_of.end(), 0);
  return input;
}

}  // namespace

std::optional<Work> decode_matrix(Syntax& syntax) {
  const Generation generation = syntax.generation();
  const MatrixOperation* operation = find_matrix_operation(syntax.name(), generation);
  if (operation == nullptr) return std::nullopt;
  MatrixProduct product;
  product.operation = operation;
  product.target = take_vector_register(syntax);
  product.inputs = {take_matrix_input(syntax, operation->a),
                    take_matrix_input(syntax, operation->b)};
  if (operation->is_sparse()) {
    product.indices = {take_vector_register(syntax)};
    product.addend = Operand::vector(product.target);
  } else {
    product.addend = take_addend(syntax, operation->result);
  }
  (kCdna.has(generation) ? take_mfma_controls : take_wmma_controls)(syntax, product);

  const auto layouts_in = [&](unsigned wave_size) {
    return std::make_shared<const MatrixLayouts>(layouts_of(
        *operation, {product.inputs[0].element, product.inputs[1].element}, generation, wave_size));
  };
  product.layouts[1] = layouts_in(64);
  product.layouts[0] = kCdna.has(generation) ? product.layouts[1] : layouts_in(32);
  return product;
}

}  // namespace hipsim
