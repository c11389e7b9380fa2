#include "tests/generated/programs/avoidances.h"

#include <algorithm>

#include "tests/generated/programs/vectors.h"

namespace hipcts::generated {
namespace {

unsigned bits_of(const Expression& node) { return facts(node.type).bits; }
bool divides(const Expression& node) { return node.op == Op::divide || node.op == Op::remainder; }
bool multiplies_64_bits(const Expression& node) {
  return node.op == Op::multiply && bits_of(node) == 64;
}

bool widens(const Expression& node, std::initializer_list<Type> from) {
  return node.op == Op::cast && std::ranges::count(from, node.operands[0].type) > 0 &&
         bits_of(node) > bits_of(node.operands[0]);
}

bool is_narrow(const Expression& node) {
  return widens(node, {Type::u8, Type::i8, Type::u16, Type::i16});
}

const Expression& under_casts(const Expression& node) {
  const Expression* value = &node;
  while (value->op == Op::cast) value = value->operands.data();
  return *value;
}

bool is_product_of_bytes(const Expression& term) {
  const Expression& node = under_casts(term);
  return node.op == Op::multiply &&
         std::ranges::all_of(node.operands, [](const Expression& factor) {
           return widens(factor, {Type::u8, Type::i8});
         });
}

bool has_product_of_bytes(const Expression& term) {
  const Expression& node = under_casts(term);
  return is_product_of_bytes(node) ||
         (node.op == Op::add && std::ranges::any_of(node.operands, has_product_of_bytes));
}

bool has_choice(const Expression& node) {
  return node.op == Op::select || std::ranges::any_of(node.operands, has_choice);
}

bool is_known(const Expression& node) {
  return node.operands.empty() ? node.op == Op::constant
                               : std::ranges::all_of(node.operands, is_known);
}

void hide_operands(Expression& node) { std::ranges::for_each(node.operands, hide); }

// A variable may hold one.
void hide_sign_extension(Expression& node) {
  if (widens(node, {Type::i8, Type::i16}) || node.op == Op::variable) {
    hide(node);
  } else if (node.op == Op::cast) {
    hide_sign_extension(node.operands[0]);
  }
}

}  // namespace

void avoid_known_unsigned_dividends(Expression& node) {
  if (divides(node) && !facts(node.type).is_signed) hide(node.operands[0]);
}

void avoid_known_64_bit_dividends(Expression& node) {
  if (divides(node) && bits_of(node) == 64) hide(node.operands[0]);
}

void avoid_known_signed_dividends(Expression& node) {
  if (node.op == Op::divide && facts(node.type).is_signed) hide(node.operands[0]);
}

void avoid_shifts_of_shorts(Expression& node) {
  if (node.operands.empty()) return;
  Expression& first = node.operands[0];
  if ((node.op == Op::shift_right && widens(first, {Type::i16})) ||
      (node.type == Type::i8 && first.op == Op::shift_right) ||
      (node.type == Type::u16 && widens(node, {Type::i8}))) {
    hide(first);
  }
}

void avoid_masked_64_bit_factors(Expression& node) {
  if (!multiplies_64_bits(node)) return;
  for (Expression& factor : node.operands) {
    const Op op = under_casts(factor).op;
    if (op == Op::shift_right || op == Op::bit_and) hide(factor);
  }
}

void avoid_known_64_bit_factors(Expression& node) {
  if (multiplies_64_bits(node)) hide_operands(node);
}

void avoid_two_narrow_operands(Expression& node) {
  if (node.operands.size() == 2 && std::ranges::all_of(node.operands, is_narrow))
    hide(node.operands[0]);
}

void avoid_known_vectors(Expression& node) {
  if (node.op == Op::on_vectors) hide_operands(node);
  // The compiler makes a vector of its own from the two halves of a constant.
  if (node.op == Op::shift_right && under_casts(node.operands[0]).op == Op::constant)
    hide(node.operands[0]);
}

void avoid_bytes_of_sign_extensions(Expression& node) {
  if (node.op == Op::bit_or) {
    for (Expression& part : node.operands) {
      const Expression& value = under_casts(part);
      if (value.op == Op::shift_right && facts(value.type).is_signed) hide(part);
    }
  }
  if (node.op == Op::shift_right || node.op == Op::bit_and || node.op == Op::on_vectors) {
    std::ranges::for_each(node.operands, hide_sign_extension);
  }
}

void avoid_branches_on_two_conditions(Expression& node) {
  const bool compares = node.op >= Op::less && node.op <= Op::not_equal;
  if (node.op == Op::both || node.op == Op::either || (compares && has_choice(node))) hide(node);
}

void avoid_known_vector_comparisons(Expression& node) {
  if (node.op == Op::on_vectors && vector_operations()[node.number].name == "less") hide(node);
}

void avoid_arrays_of_8_bytes(Kernel& kernel) {
  for (Array& array : kernel.arrays) {
    if (array.length == 8 && facts(array.type).bits == 8) array.length = 9;
  }
}

void avoid_dividends_of_24_bits(Expression& node) {
  if (divides(node) && !is_narrow(node.operands[0])) hide(node.operands[0]);
}

void avoid_other_terms_of_dot_products(Expression& node) {
  if (node.op != Op::add && node.op != Op::subtract) return;
  if (std::ranges::none_of(node.operands, has_product_of_bytes)) return;
  for (Expression& term : node.operands) {
    const bool is_plain = under_casts(term).op == Op::input || has_product_of_bytes(term);
    if (node.op == Op::subtract || !is_plain) hide(term);
  }
}

void avoid_shifts_of_shared_64_bit_values(Expression& node) {
  if ((node.op == Op::shift_left || node.op == Op::shift_right) && bits_of(node) == 64)
    hide(node.operands[0]);
}

void avoid_carries_of_64_bit_sums(Expression& node) {
  if (node.op == Op::less && node.operands[0].op == Op::add && bits_of(node.operands[0]) == 64)
    hide(node.operands[0]);
}

void avoid_constant_low_halves(Expression& node) {
  if (node.op != Op::bit_or && node.op != Op::add && node.op != Op::bit_xor) return;
  if (bits_of(node) != 64 ||
      std::ranges::count(node.operands, Op::shift_left, &Expression::op) == 0)
    return;
  for (Expression& half : node.operands) {
    if (is_known(half)) hide(half);
  }
}

void avoid_shorts_of_negations(Expression& node) {
  if (node.op != Op::on_vectors && node.type != Type::i16) return;
  for (Expression& operand : node.operands) {
    const Op op = under_casts(operand).op;
    if (op == Op::negate || op == Op::subtract || op == Op::multiply) hide(operand);
  }
}

// Shifts reverse the second vector instead.
void avoid_loops_over_elements(Expression& node) {
  if (node.op != Op::on_vectors || !vector_operations()[node.number].reverses_b) return;
  const unsigned bits = facts(vector_operations()[node.number].element).bits;
  const unsigned last = bits_of(node) - bits;
  Expression reversed = constant(node.type, 0);
  for (unsigned at = 0; at <= last; at += bits) {
    Expression element =
        binary(Op::bit_and, binary(Op::shift_right, node.operands[1], at), (Value{1} << bits) - 1);
    reversed = binary(Op::bit_or, std::move(reversed),
                      binary(Op::shift_left, std::move(element), last - at));
  }
  node.operands[1] = std::move(reversed);
  hide(node.operands[1]);
  --node.number;
}

}  // namespace hipcts::generated
