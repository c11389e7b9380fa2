#include "tests/generated/programs/operators.h"

#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "tests/generated/programs/evaluate.h"
#include "tests/generated/programs/vectors.h"

namespace hipcts::generated {
namespace {

// Each holds any sum or product of two allowed values of its kind, other than two u64.
__extension__ using Integer = __int128;
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64);

Integer integer_of(Type type, Value value) {
  return facts(type).is_signed ? Integer{static_cast<std::int64_t>(value)} : Integer{value};
}

Real real_of(Type type, Value value) {
  return facts(type).is_float ? std::bit_cast<double>(value)
                              : static_cast<Real>(integer_of(type, value));
}

Value without_overflow(const Expression& node, Integer result) {
  const Value value = wrapped(node.type, static_cast<Value>(result));
  if (integer_of(node.type, value) != result) throw Undefined(node);
  return value;
}

Value wrapping_if_unsigned(const Expression& node, Integer result) {
  return facts(node.type).is_signed ? without_overflow(node, result)
                                    : wrapped(node.type, static_cast<Value>(result));
}

// With nothing rounded, neither contraction nor the handling of subnormals can change a result.
Value without_rounding(const Expression& node, Real result) {
  const int digits = node.type == Type::f16 ? 11 : node.type == Type::f32 ? 24 : 32;
  const Real limit = node.type == Type::f16 ? 0x1p15 : 0x1p40;
  const auto is_whole = [](Real number) { return std::trunc(number) == number; };
  int exponent = 0;
  if (std::abs(result) >= limit || !is_whole(result * 256) ||
      !is_whole(std::ldexp(std::frexp(result, &exponent), digits))) {
    throw Undefined(node);
  }
  return std::bit_cast<Value>(static_cast<double>(result));
}

Value converted(const Expression& node, Value operand) {
  const Type from = node.operands[0].type;
  if (facts(node.type).is_float) return without_rounding(node, real_of(from, operand));
  if (!facts(from).is_float) return wrapped(node.type, operand);
  return without_overflow(node, static_cast<std::int64_t>(real_of(from, operand)));
}

Value reversed(Value word) {
  Value result = 0;
  for (unsigned bit = 0; bit < 32; ++bit) result = result << 1 | (word >> bit & 1);
  return result;
}

Value apply_to_reals(const Expression& node, Real left, Real right) {
  switch (node.op) {
    case Op::add:
      return without_rounding(node, left + right);
    case Op::subtract:
      return without_rounding(node, left - right);
    case Op::multiply:
      return without_rounding(node, left * right);
    default:
      throw std::logic_error("no operator of floating values");
  }
}

Value shifted(const Expression& node, Value left, Value count) {
  if (count >= facts(node.type).bits) throw Undefined(node);
  const Integer number = integer_of(node.type, left);
  if (node.op == Op::shift_right) return static_cast<Value>(number >> count);
  if (number < 0) throw Undefined(node);
  return wrapping_if_unsigned(node, number << count);
}

Value apply_to_integers(const Expression& node, Value left, Value right) {
  const Integer a = integer_of(node.type, left);
  const Integer b = integer_of(node.type, right);
  switch (node.op) {
    case Op::add:
      return wrapping_if_unsigned(node, a + b);
    case Op::subtract:
      return wrapping_if_unsigned(node, a - b);
    case Op::multiply:
      return node.type == Type::u64 ? left * right : wrapping_if_unsigned(node, a * b);
    case Op::divide:
    case Op::remainder: {
      if (b == 0) throw Undefined(node);
      const Value quotient = without_overflow(node, a / b);
      return node.op == Op::divide ? quotient : static_cast<Value>(a % b);
    }
    case Op::bit_and:
      return left & right;
    case Op::bit_or:
      return left | right;
    case Op::bit_xor:
      return left ^ right;
    case Op::shift_left:
    case Op::shift_right:
      return shifted(node, left, right);
    default:
      throw std::logic_error("no operator of two integers");
  }
}

}  // namespace

Value apply_unary(const Expression& node, Value operand) {
  switch (node.op) {
    case Op::cast:
      return converted(node, operand);
    case Op::opaque:
      return operand;
    case Op::negate:
      return facts(node.type).is_float
                 ? without_rounding(node, -real_of(node.type, operand))
                 : wrapping_if_unsigned(node, -integer_of(node.type, operand));
    case Op::complement:
      return wrapped(node.type, ~operand);
    case Op::popcount:
      return std::popcount(operand);
    case Op::leading_zeros:
      return std::countl_zero(static_cast<std::uint32_t>(operand));
    case Op::reverse_bits:
      return reversed(operand);
    default:
      throw std::logic_error("no operator of one value");
  }
}

Value apply_binary(const Expression& node, Value left, Value right) {
  const Type type = node.operands[0].type;
  const auto a = [&] { return real_of(type, left); };
  const auto b = [&] { return real_of(type, right); };
  switch (node.op) {
    case Op::on_vectors:
      return vector_operations()[node.number].apply(node.type, left, right);
    case Op::minimum:
      return a() < b() ? left : right;
    case Op::maximum:
      return a() < b() ? right : left;
    case Op::less:
      return a() < b();
    case Op::less_or_equal:
      return a() <= b();
    case Op::equal:
      return a() == b();
    case Op::not_equal:
      return a() != b();
    default:
      return facts(type).is_float ? apply_to_reals(node, a(), b())
                                  : apply_to_integers(node, left, right);
  }
}

}  // namespace hipcts::generated
