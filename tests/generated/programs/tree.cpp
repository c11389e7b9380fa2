#include "tests/generated/programs/tree.h"

#include <bit>
#include <cstring>

namespace hipcts::generated {
namespace {

unsigned offset_of(Type type, unsigned which) {
  unsigned offset = which * facts(type).bytes();
  for (const Type earlier : kIntegerTypes) {
    if (earlier < type) offset += 2 * facts(earlier).bytes();
  }
  return offset;
}

}  // namespace

Value Input::get(Type type, unsigned which) const {
  Value bits = 0;
  std::memcpy(&bits, &bytes.at(offset_of(type, which)), facts(type).bytes());
  return wrapped(type, bits);
}

void Input::set(Type type, unsigned which, Value value) {
  std::memcpy(&bytes.at(offset_of(type, which)), &value, facts(type).bytes());
}

Expression constant(Type type, Value value) {
  const auto real = static_cast<double>(static_cast<std::int64_t>(value));
  return {Op::constant, type,
          facts(type).is_float ? std::bit_cast<Value>(real) : wrapped(type, value)};
}

Expression cast(Type type, Expression operand) {
  if (operand.type == type) return operand;
  Expression result{Op::cast, type};
  result.operands.push_back(std::move(operand));
  return result;
}

Expression binary(Op op, Expression left, Expression right) {
  Expression result{op, op >= Op::less ? Type::i32 : left.type};
  const Type of_right = op == Op::shift_left || op == Op::shift_right ? Type::u32 : left.type;
  result.operands.push_back(std::move(left));
  result.operands.push_back(cast(of_right, std::move(right)));
  return result;
}

Expression binary(Op op, Expression left, Value right) {
  const Type type = op == Op::shift_left || op == Op::shift_right ? Type::u32 : left.type;
  return binary(op, std::move(left), constant(type, right));
}

}  // namespace hipcts::generated
