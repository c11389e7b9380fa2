#include "tests/generated/programs/repair.h"

#include "tests/generated/programs/evaluate.h"

namespace hipcts::generated {
namespace {

Expression in_unsigned_type(Expression node) {
  const Type type = node.type;
  node.type = facts(type).bits == 64 ? Type::u64 : Type::u32;
  for (Expression& operand : node.operands) {
    if (operand.type == type) operand = cast(node.type, std::move(operand));
  }
  return cast(type, std::move(node));
}

// Indices and shift counts are in range as they are generated.
Expression repaired(Expression node) {
  Expression& first = node.operands.front();
  if (node.op == Op::cast && !facts(first.type).is_float) {
    return cast(node.type, cast(Type::i8, std::move(first)));
  }
  if (node.op == Op::cast) {
    // Every floating value that the evaluator allows fits an i64.
    return cast(node.type, cast(Type::i64, std::move(first)));
  }
  if (facts(node.type).is_float) return std::move(first);
  if (node.op != Op::divide && node.op != Op::remainder) return in_unsigned_type(std::move(node));
  Expression& divisor = node.operands.back();
  const bool is_odd = divisor.op == Op::bit_or && divisor.operands[1].op == Op::constant &&
                      divisor.operands[1].number == 1;
  if (is_odd) return in_unsigned_type(std::move(node));
  divisor = binary(Op::bit_or, std::move(divisor), 1);
  return node;
}

}  // namespace

void make_defined(Kernel& kernel, const Inputs& inputs) {
  while (true) {
    try {
      evaluate(kernel, inputs);
      return;
    } catch (const Undefined& undefined) {
      // The node is part of `kernel`.
      auto& node = const_cast<Expression&>(*undefined.where);
      node = repaired(node);
    }
  }
}

}  // namespace hipcts::generated
