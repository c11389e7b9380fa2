#include "tests/generated/programs/expressions.h"

#include <bit>
#include <utility>

#include "tests/generated/programs/vectors.h"

// Every draw has a statement of its own, since compilers evaluate arguments in different orders.
namespace hipcts::generated {
namespace {

Type unsigned_of(Type type) { return facts(type).bits == 64 ? Type::u64 : Type::u32; }
Value low_bits(Value count) { return count >= 64 ? ~Value{0} : (Value{1} << count) - 1; }

Expression promoted(Expression value) {
  const Type type = facts(value.type).bits < 32 ? Type::i32 : value.type;
  return cast(type, std::move(value));
}

Expression part(Type type, const Expression& word, unsigned which) {
  const Value position = which * facts(type).bits;
  return promoted(cast(type, which == 0 ? word : binary(Op::shift_right, word, position)));
}

Expression choice(Expression condition, Expression first, Expression second) {
  const Type type = first.type;
  return {Op::select, type, 0, {std::move(condition), std::move(first), std::move(second)}};
}

}  // namespace

Type ExpressionMaker::integer_type() { return kIntegerTypes[random_.below(kIntegerTypes.size())]; }
Type ExpressionMaker::floating_type() { return one_of({Type::f16, Type::f32, Type::f64}); }

Value ExpressionMaker::number(Type type) {
  const Value power = Value{1} << one_of({7, 8, 15, 16, 23, 24, 31, 32, 63});
  const Value any_power = Value{1} << random_.below(facts(type).bits);
  const Value near = random_.below(5) - 3;
  const Value small = random_.below(84) - 18;  // -16 to 64 are inline
  const Value bits = random_.bits();
  const Value mask =
      one_of<Value>({0xff00, 0xff0000, 0xff000000, 0xffff0000, 0xff00ff, 0x3f800000});
  const Value few_bits = bits >> random_.below(64);
  return wrapped(type, one_of({power + near, near - power, any_power, any_power - 1, small, small,
                               near, mask, bits, bits, few_bits}));
}

Value ExpressionMaker::shift_count(Type type) {
  const unsigned bits = facts(type).bits;
  return chance(60) ? 8 * (1 + random_.below(bits / 8 - 1)) : random_.below(bits);
}

Expression ExpressionMaker::leaf(Type type) {
  if (chance(12)) return constant(type, number(type));
  if (chance(8)) return cast(type, {Op::thread, Type::u32});
  if (is_in_function_) {
    const Value which = random_.below(kParameterTypes.size());
    return cast(type, {Op::parameter, kParameterTypes[which], which});
  }
  if (!kernel_.arrays.empty() && chance(20)) return cast(type, load());
  if (!kernel_.variables.empty() && chance(60)) {
    const Value which = random_.below(kernel_.variables.size());
    return cast(type, {Op::variable, kernel_.variables[which], which});
  }
  const Op op = chance(25) ? Op::argument : Op::input;
  const Type read = chance(70) ? type : integer_type();
  return cast(type, {op, read, random_.below(2)});
}

Expression ExpressionMaker::load() {
  const Value which = random_.below(kernel_.arrays.size());
  const Array& array = kernel_.arrays[which];
  if (chance(60)) return {Op::element, array.type, which, {index(array.length, 0)}};
  const Type type = integer_type();
  return {Op::bytes, type, which, {index(array.offsets_for(type), 0)}};
}

Expression ExpressionMaker::index(unsigned bound, int depth) {
  if (chance(20)) return constant(Type::u32, random_.below(bound));
  Expression any = make(Type::u32, depth);
  return std::has_single_bit(bound) ? binary(Op::bit_and, std::move(any), bound - 1)
                                    : binary(Op::remainder, std::move(any), bound);
}

Expression ExpressionMaker::make(Type type, int depth) {
  if (facts(type).is_float) return floating(type, depth);
  if (depth <= 0 || (depth == 1 && chance(15))) return leaf(type);
  using Self = ExpressionMaker;
  const auto rare = one_of<Pattern>(
      {&Self::unary, &Self::merged_bits, &Self::rotation, &Self::high_product, &Self::dot_product,
       &Self::division, &Self::carry_or_saturation, &Self::pair_of_halves, &Self::call});
  const auto pattern = one_of<Pattern>(
      {&Self::arithmetic, &Self::arithmetic, &Self::arithmetic, &Self::arithmetic, &Self::shift,
       &Self::converted, &Self::part_of_word, &Self::part_of_word, &Self::bit_field,
       &Self::packed_parts, &Self::clamp, &Self::multiply_add, &Self::selection,
       &Self::from_floating, &Self::on_vectors, rare, rare, rare, rare});
  const Type wide = facts(type).bits < 32 ? Type::i32 : type;
  Expression result = (this->*pattern)(wide, depth - 1);
  return cast(type, std::move(result));
}

Expression ExpressionMaker::narrow(int depth) {
  const Type type = one_of({Type::u8, Type::i8, Type::u16, Type::i16});
  if (chance(50)) return promoted(make(type, depth));
  // Arithmetic of a narrow type, which has instructions of its own.
  const Op op =
      one_of({Op::add, Op::subtract, Op::multiply, Op::bit_xor, Op::minimum, Op::maximum});
  Expression left = promoted(make(type, depth - 1));
  return promoted(cast(type, binary(op, std::move(left), promoted(leaf(type)))));
}

Expression ExpressionMaker::condition(int depth) {
  if (depth > 0 && chance(20)) {
    const Op op = one_of({Op::both, Op::either});
    Expression first = condition(depth - 1);
    return binary(op, std::move(first), condition(depth - 1));
  }
  const Type type = chance(12) ? floating_type() : integer_type();
  const auto operand = [&](int deep) {
    return facts(type).is_float ? floating(type, deep) : promoted(make(type, deep));
  };
  Expression left = operand(depth);
  if (!facts(type).is_float && chance(25)) {
    const Op op = one_of({Op::equal, Op::not_equal});
    return binary(op, binary(Op::bit_and, std::move(left), 1 + random_.below(7)), Value{0});
  }
  const Op op = one_of({Op::less, Op::less, Op::less, Op::less_or_equal, Op::less_or_equal,
                        Op::equal, Op::not_equal});
  return binary(op, std::move(left), operand(depth - 1));
}

Expression ExpressionMaker::floating(Type type, int depth) {
  if (depth <= 0 || chance(20)) {
    if (chance(35)) {
      const auto value = one_of({0.0, 0.5, 1.0, 2.0, 4.0, -0.5, -1.0, -4.0, 0.25, 3.0, 255.0});
      return {Op::constant, type, std::bit_cast<Value>(value)};
    }
    const Type from =
        type == Type::f16 || chance(60) ? one_of({Type::u8, Type::i8}) : integer_type();
    return cast(type, make(from, depth - 1));
  }
  if (chance(15)) return cast(type, floating(floating_type(), depth - 1));
  Expression left = floating(type, depth - 1);
  if (chance(10)) return {Op::negate, type, 0, {std::move(left)}};
  Expression right = floating(type, depth - 1);
  if (chance(12)) return choice(condition(depth - 2), std::move(left), std::move(right));
  const Op op = one_of(
      {Op::add, Op::add, Op::subtract, Op::multiply, Op::multiply, Op::minimum, Op::maximum});
  return binary(op, std::move(left), std::move(right));
}

Expression ExpressionMaker::arithmetic(Type type, int depth) {
  const Op op = one_of({Op::add, Op::add, Op::subtract, Op::multiply, Op::bit_and, Op::bit_or,
                        Op::bit_xor, Op::minimum, Op::maximum});
  Expression first = make(type, depth);
  Expression second = make(type, chance(50) ? depth : 0);
  if (chance(50)) std::swap(first, second);
  return binary(op, std::move(first), std::move(second));
}

Expression ExpressionMaker::unary(Type type, int depth) {
  const Op op =
      one_of({Op::negate, Op::complement, Op::popcount, Op::leading_zeros, Op::reverse_bits});
  if (op >= Op::popcount) type = Type::u32;
  return {op, type, 0, {make(type, depth)}};
}

Expression ExpressionMaker::shift(Type type, int depth) {
  const Op op = one_of({Op::shift_left, Op::shift_right});
  Expression value = make(type, depth);
  if (chance(60)) return binary(op, std::move(value), shift_count(type));
  const unsigned bound = one_of({8U, 16U, facts(type).bits});
  return binary(op, std::move(value), index(bound, depth - 1));
}

Expression ExpressionMaker::converted(Type /*type*/, int depth) {
  return chance(50) ? narrow(depth) : make(integer_type(), depth);
}

Expression ExpressionMaker::part_of_word(Type type, int depth) {
  const bool is_of_narrow = chance(50);
  Expression word = is_of_narrow ? narrow(depth) : make(type, depth);
  const Value count = is_of_narrow && chance(70) ? 8 : shift_count(word.type);
  const Type kept = one_of({Type::u8, Type::i8, Type::u16, Type::i16});
  return cast(kept, binary(Op::shift_right, std::move(word), count));
}

Expression ExpressionMaker::bit_field(Type type, int depth) {
  const Value first = shift_count(type);
  const Value second = shift_count(type);
  Expression word = make(type, depth);
  if (chance(50))
    return binary(Op::bit_and, binary(Op::shift_right, std::move(word), first), low_bits(second));
  Expression high = binary(Op::shift_left, cast(unsigned_of(type), std::move(word)), first);
  return binary(Op::shift_right, cast(type, std::move(high)), second);
}

Expression ExpressionMaker::packed_parts(Type type, int depth) {
  const Type whole = unsigned_of(type);
  const Type each =
      whole == Type::u64 ? one_of({Type::u16, Type::u32}) : one_of({Type::u8, Type::u16});
  const unsigned count = facts(whole).bits / facts(each).bits;
  const Op op = one_of({Op::bit_or, Op::bit_or, Op::add});
  const std::array words{make(whole, depth - 1), leaf(whole)};
  const auto next_part = [&] {
    if (chance(35)) return cast(whole, make(each, depth - 1));
    const Expression& word = words[random_.below(2)];
    return cast(whole, part(each, word, random_.below(count)));
  };
  Expression packed = next_part();
  for (unsigned i = 1; i < count; ++i) {
    if (count > 2 && chance(15)) continue;
    packed =
        binary(op, std::move(packed), binary(Op::shift_left, next_part(), i * facts(each).bits));
  }
  return packed;
}

Expression ExpressionMaker::merged_bits(Type type, int depth) {
  const Expression mask = chance(50) ? leaf(type) : constant(type, number(type));
  Expression inside = binary(Op::bit_and, make(type, depth), mask);
  return binary(Op::bit_or, std::move(inside),
                binary(Op::bit_and, make(type, depth), {Op::complement, type, 0, {mask}}));
}

Expression ExpressionMaker::rotation(Type type, int depth) {
  type = unsigned_of(type);
  const unsigned bits = facts(type).bits;
  const Expression high = make(type, depth - 1);
  const Expression low = chance(50) ? high : make(type, depth - 1);
  const Expression count = index(bits, 0);
  Expression rest = binary(Op::bit_and, {Op::negate, Type::u32, 0, {count}}, bits - 1);
  return binary(Op::bit_or, binary(Op::shift_left, high, count),
                binary(Op::shift_right, low, std::move(rest)));
}

Expression ExpressionMaker::clamp(Type type, int depth) {
  Expression value = chance(40) ? cast(type, narrow(depth)) : make(type, depth);
  const Value top = low_bits(one_of({7, 8, 15, 16}));
  const bool saturates = chance(50);
  const Value bottom = facts(type).is_signed && chance(50) ? ~top : 0;
  const Expression low = saturates ? constant(type, bottom) : leaf(type);
  const Expression high = saturates ? constant(type, top) : leaf(type);
  return chance(50) ? binary(Op::minimum, binary(Op::maximum, std::move(value), low), high)
                    : binary(Op::maximum, binary(Op::minimum, std::move(value), high), low);
}

Expression ExpressionMaker::multiply_add(Type type, int depth) {
  const auto factor = [&] {
    if (chance(40)) return cast(type, make(integer_type(), depth));
    const unsigned spare = facts(type).bits - one_of({12, 16, 23, 24, 24, 25, 31});
    return binary(Op::shift_right, make(type, depth), spare);
  };
  Expression first = factor();
  Expression product = binary(Op::multiply, std::move(first), factor());
  const Op op = one_of({Op::add, Op::add, Op::subtract});
  return binary(op, std::move(product), make(type, depth - 1));
}

Expression ExpressionMaker::high_product(Type type, int depth) {
  const bool is_signed = facts(type).is_signed;
  const auto factor = [&] {
    Expression word = make(is_signed ? Type::i32 : Type::u32, depth);
    if (chance(40)) word = binary(Op::shift_right, std::move(word), 8);
    return cast(is_signed ? Type::i64 : Type::u64, std::move(word));
  };
  Expression first = factor();
  return binary(Op::shift_right, binary(Op::multiply, std::move(first), factor()), 32);
}

Expression ExpressionMaker::dot_product(Type /*type*/, int depth) {
  const Type of_left = one_of({Type::u8, Type::i8, Type::u16, Type::i16});
  const Type of_right =
      facts(of_left).bits == 8 && chance(30) ? one_of({Type::u8, Type::i8}) : of_left;
  const Expression left = leaf(Type::u32);
  const Expression right = leaf(Type::u32);
  const unsigned count = 32 / facts(of_left).bits;
  const unsigned order = chance(70) ? 0 : random_.below(count);
  Expression sum = make(Type::u32, depth - 1);
  for (unsigned i = 0; i < count; ++i) {
    sum = binary(Op::add, std::move(sum),
                 binary(Op::multiply, part(of_left, left, i), part(of_right, right, i ^ order)));
  }
  return sum;
}

Expression ExpressionMaker::division(Type type, int depth) {
  const auto operand = [&] {
    if (chance(25)) return constant(type, number(type));
    if (chance(25)) return cast(type, narrow(depth));
    Expression value = make(type, depth);
    return chance(50) ? binary(Op::shift_right, std::move(value), shift_count(type)) : value;
  };
  const Op op = one_of({Op::divide, Op::remainder});
  Expression dividend = operand();
  return binary(op, std::move(dividend), operand());
}

Expression ExpressionMaker::selection(Type type, int depth) {
  Expression whether = condition(depth);
  if (chance(25)) return whether;
  Expression first = make(type, depth);
  return choice(std::move(whether), std::move(first), make(type, depth - 1));
}

Expression ExpressionMaker::carry_or_saturation(Type type, int depth) {
  type = unsigned_of(type);
  const Expression a = make(type, depth - 1);
  const Expression b = leaf(type);
  const Expression sum = binary(Op::add, a, b);
  const Expression difference = binary(Op::subtract, a, b);
  switch (random_.below(4)) {
    case 0:
      return binary(Op::add, leaf(type), binary(Op::less, sum, a));
    case 1:
      return choice(binary(Op::less, sum, a), constant(type, ~Value{0}), sum);
    case 2:
      return choice(binary(Op::less, a, b), constant(type, 0), difference);
    default:
      return choice(binary(Op::less, a, b), binary(Op::subtract, b, a), difference);
  }
}

// The same operator on both halves of two words, which the vectoriser makes one packed instruction.
Expression ExpressionMaker::pair_of_halves(Type /*type*/, int depth) {
  const Type half = one_of({Type::u16, Type::i16});
  const Op op = one_of({Op::add, Op::subtract, Op::multiply, Op::minimum, Op::maximum,
                        Op::shift_left, Op::shift_right});
  const Expression left = make(Type::u32, depth - 1);
  Expression right = leaf(Type::u32);
  if (op == Op::shift_left || op == Op::shift_right)
    right = binary(Op::bit_and, std::move(right), 0xf000f);
  const unsigned crossed = random_.below(2);
  const auto result = [&](unsigned i) {
    Expression value = binary(op, part(half, left, i), part(half, right, i ^ crossed));
    return cast(Type::u32, cast(Type::u16, std::move(value)));
  };
  return binary(Op::bit_or, result(0), binary(Op::shift_left, result(1), 16));
}

Expression ExpressionMaker::on_vectors(Type /*type*/, int depth) {
  const Type word = chance(75) ? Type::u32 : Type::u64;
  const unsigned bits = one_of({8U, 16U, 16U, facts(word).bits / 2});
  const auto combined = [&](Expression left, Expression right) {
    Value row = 0;
    do {
      row = random_.below(vector_operations().size());
    } while (facts(vector_operations()[row].element).bits != bits);
    return Expression{Op::on_vectors, word, row, {std::move(left), std::move(right)}};
  };
  Expression left = make(word, depth);
  Expression result = combined(std::move(left), leaf(word));
  // Between two of them, the value stays a vector.
  return chance(40) ? combined(std::move(result), leaf(word)) : result;
}

Expression ExpressionMaker::from_floating(Type type, int depth) {
  const Type to = chance(70) ? one_of({Type::i16, Type::i32, Type::i64}) : type;
  return cast(to, floating(floating_type(), depth + 1));
}

Expression ExpressionMaker::call(Type type, int depth) {
  Expression result{Op::call, type};
  for (const Type passed : kParameterTypes) result.operands.push_back(make(passed, depth - 1));
  const bool was_in_function = std::exchange(is_in_function_, true);
  result.operands.push_back(make(type, depth + 1));
  is_in_function_ = was_in_function;
  return result;
}

}  // namespace hipcts::generated
