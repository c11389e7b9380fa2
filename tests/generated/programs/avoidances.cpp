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

unsigned element_bits_of(const Expression& node) {
  return node.op == Op::on_vectors ? facts(vector_operations()[node.number].element).bits : 0;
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
  if (node.op == Op::shift_right && widens(node.operands[0], {Type::i16})) hide(node.operands[0]);
}

void avoid_masked_64_bit_factors(Expression& node) {
  if (!multiplies_64_bits(node)) return;
  for (Expression& factor : node.operands) {
    if (factor.op == Op::shift_right || factor.op == Op::bit_and) hide(factor);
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
}

void avoid_bytes_of_sign_extensions(Expression& node) {
  if (node.op == Op::shift_right || node.op == Op::bit_and || node.op == Op::on_vectors) {
    std::ranges::for_each(node.operands, hide_sign_extension);
  }
}

void avoid_shared_vectors_of_words(Expression& node) {
  if (element_bits_of(node) == 32) hide_operands(node);
}

void avoid_shifts_of_vectors(Expression& node) {
  if (node.op == Op::shift_right && node.operands[0].op == Op::on_vectors) hide(node.operands[0]);
}

void avoid_arrays_of_8_bytes(Kernel& kernel) {
  for (Array& array : kernel.arrays) {
    if (array.length == 8 && facts(array.type).bits == 8) array.length = 9;
  }
}

}  // namespace hipcts::generated
