#include "common/harness.h"
#include "tests/half/shared_tables.h"

// The operators, constructors and casts of the classes of half and bfloat16.
namespace hipcts::narrow {
namespace {

using namespace reference;

struct Operator {
  RowName test_name;
  std::string expression;  // with T for the type
  Shape result;
  Arity arity;
  std::string does;
  Definition definition;
};

// != is unordered, as in C++. Of pairs, CUDA's asks whether both lanes differ, while C++'s habit
// makes it the opposite of ==; HIP says neither.
Exact unequal(const Operands& x) {
  const int differing = lanes_where(std::not_equal_to<>(), x);
  return Exact::either(differing > 0, differing == x.count / 2);
}

Definition prefix_step(int step) {
  return [step](const Operands& x) { return x[0] + step; };
}

Definition postfix_step(int step, int lanes) {
  return [step, lanes](const Operands& x) { return x.lane < lanes ? x[0] : x[0] + step; };
}

}  // namespace

Rows operator_rows(const Shape& type) {
  // The lanes that an operator returns, and then those that it leaves in its operand.
  const Shape effect(type.format, 2 * type.lanes);
  const std::string rounds = "gives the exact result, rounded to nearest even";
  const std::string stores = "stores and returns the exact result, rounded to nearest even";
  const std::string returns_old = "stores the result, and returns the value from before";
  const std::string compares = "is true if it holds in every lane, and false for NaN";
  const std::vector<Operator> table{
      {"Plus", "+T", type, Arity::unary, "leaves the value as it is", unchanged},
      {"Negate", "-T", type, Arity::unary, "changes the sign, of a zero too", negation},
      {"Add", "T + T", type, Arity::binary, rounds, sum},
      {"Subtract", "T - T", type, Arity::binary, rounds, difference},
      {"Multiply", "T * T", type, Arity::binary, rounds, product},
      {"Divide", "T / T", type, Arity::binary, rounds, quotient},
      {"AddAndAssign", "T += T", effect, Arity::binary, stores, sum},
      {"SubtractAndAssign", "T -= T", effect, Arity::binary, stores, difference},
      {"MultiplyAndAssign", "T *= T", effect, Arity::binary, stores, product},
      {"DivideAndAssign", "T /= T", effect, Arity::binary, stores, quotient},
      {"Equal", "T == T", kBool, Arity::binary, compares, in_all_lanes(std::equal_to<>())},
      {"Less", "T < T", kBool, Arity::binary, compares, in_all_lanes(std::less<>())},
      {"LessOrEqual", "T <= T", kBool, Arity::binary, compares, in_all_lanes(std::less_equal<>())},
      {"Greater", "T > T", kBool, Arity::binary, compares, in_all_lanes(std::greater<>())},
      {"GreaterOrEqual", "T >= T", kBool, Arity::binary, compares,
       in_all_lanes(std::greater_equal<>())},
      {"NotEqual", "T != T", kBool, Arity::binary,
       "is true if every lane differs or is NaN, and false if none does", unequal},
      {"PreIncrement", "++T", effect, Arity::unary, stores, prefix_step(+1)},
      {"PreDecrement", "--T", effect, Arity::unary, stores, prefix_step(-1)},
      {"PostIncrement", "T++", effect, Arity::unary, returns_old, postfix_step(+1, type.lanes)},
      {"PostDecrement", "T--", effect, Arity::unary, returns_old, postfix_step(-1, type.lanes)},
  };
  Rows rows;
  for (const Operator& row : table) {
    std::string kernel;
    for (const char letter : row.expression) {
      kernel += letter == 'T' ? type.name() : std::string(1, letter);
    }
    rows.push_back(expression_row({type.name(), row.test_name.where}, row.test_name, kernel,
                                  row.result, std::vector(static_cast<int>(row.arity), type),
                                  row.does, {row.definition}));
  }
  return rows;
}

NumericRow assignment_row(const Shape& to, const Shape& from) {
  return expression_row(to.name(), "Assigns" + title_of(from.name()),
                        to.name() + " = " + from.name(), to, {from}, describe_conversion(from, to));
}

Rows construct_and_assign_rows(const Format& format, const std::vector<Format>& sources) {
  Rows rows;
  for (const Format& source : sources) {
    rows.push_back(cast_row(std::string(format.name), source, format));
    rows.push_back(assignment_row(format, source));
  }
  return rows;
}

Rows class_conversion_rows(const Format& format) {
  Rows rows =
      construct_and_assign_rows(format, {kInt16, kUint16, kInt32, kUint32, kFloat, kDouble});
  for (const Format& target : conversion_targets()) {
    rows.push_back(cast_row(std::string(format.name), format, target));
  }
  return rows;
}

}  // namespace hipcts::narrow
