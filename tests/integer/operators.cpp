#include "common/check/numeric_table.h"
#include "common/harness.h"

// The compiler's own arithmetic, as C++17 defines it. A GPU has no instruction that divides, so
// each width and signedness gets a sequence of its own. Values that a whole wave shares, "uniform"
// ones, go to AMD's scalar unit, which has other instructions for everything.
namespace hipcts {
namespace {

using namespace reference;
using Wide = __int128;
using Operation = std::optional<Wide> (*)(const Format& promoted, Wide x, Wide y);

Wide product(Wide x, Wide y) { return static_cast<Wide>(static_cast<unsigned __int128>(x) * y); }

Wide low_byte(Wide x) { return static_cast<std::int8_t>(x); }

bool divides(const Format& promoted, Wide x, Wide y) {
  return y != 0 && x / y <= static_cast<Wide>(largest(promoted));
}

// A signed value may be shifted into the sign bit, but not past it, and must not be negative.
std::optional<Wide> shift_left(const Format& promoted, Wide x, Wide count) {
  const Wide shifted = product(x, Wide{1} << count);
  if (promoted.kind == Format::kUnsigned) return shifted;
  if (x < 0 || shifted > promoted.mask()) return std::nullopt;
  return decode(promoted, shifted);
}

enum class Second { value, shift_count, none };

struct Operator {
  RowName name;
  const char* expression;
  Second second;
  Operation operation;
};

using Result = std::optional<Wide>;
const Operator kOperators[]{
    {"Add", "x + y", Second::value, [](const Format&, Wide x, Wide y) -> Result { return x + y; }},
    {"Subtract", "x - y", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return x - y; }},
    {"Multiply", "x * y", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return product(x, y); }},
    {"Divide", "x / y", Second::value,
     [](const Format& type, Wide x, Wide y) { return divides(type, x, y) ? x / y : Result{}; }},
    {"Remainder", "x % y", Second::value,
     [](const Format& type, Wide x, Wide y) { return divides(type, x, y) ? x % y : Result{}; }},
    {"ShiftLeft", "x << y", Second::shift_count, shift_left},
    {"ShiftRight", "x >> y", Second::shift_count,
     [](const Format&, Wide x, Wide y) -> Result { return x >> y; }},
    {"CombineBits", "(x & ~y) ^ (x >> 1 | y)", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return (x & ~y) ^ (x >> 1 | y); }},
    {"AndNot", "x & ~y", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return x & ~y; }},
    {"OrNot", "x | ~y", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return x | ~y; }},
    {"XorNot", "x ^ ~y", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return x ^ ~y; }},
    {"Least", "the lesser of x and y", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return std::min(x, y); }},
    {"Greatest", "the greater of x and y", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return std::max(x, y); }},
    {"MultiplyAddBytes", "int8_t(x) * int8_t(y) + (y >> 8)", Second::value,
     [](const Format&, Wide x, Wide y) -> Result { return low_byte(x) * low_byte(y) + (y >> 8); }},
    {"Add1000", "x + 1000", Second::none,
     [](const Format&, Wide x, Wide) -> Result { return x + 1000; }},
    {"MultiplyBy1000", "x * 1000", Second::none,
     [](const Format&, Wide x, Wide) -> Result { return x * 1000; }},
    {"SubtractFrom1000", "1000 - x", Second::none,
     [](const Format&, Wide x, Wide) -> Result { return 1000 - x; }},
    {"TrailingZeros", "the count of x's trailing zeros", Second::none,
     [](const Format&, Wide x, Wide) -> Result {
       return x == 0 ? 0 : std::countr_zero(static_cast<std::uint64_t>(x));
     }},
    {"DivideBy7", "x / 7", Second::none,
     [](const Format&, Wide x, Wide) -> Result { return x / 7; }},
    {"RemainderBy8", "x % 8", Second::none,
     [](const Format&, Wide x, Wide) -> Result { return x % 8; }},
};

struct Comparison {
  RowName name;
  const char* expression;
  std::function<bool(Number, Number)> holds;
};

const Comparison kComparisons[]{
    {"Compare", "x < y", std::less<>()},       {"Greater", "x > y", std::greater<>()},
    {"AtMost", "x <= y", std::less_equal<>()}, {"AtLeast", "x >= y", std::greater_equal<>()},
    {"Equal", "x == y", std::equal_to<>()},    {"Unequal", "x != y", std::not_equal_to<>()},
};

// `prefix` is "Uniform" or nothing.
NumericRow operator_row(const std::string& prefix, const RowName& name, const char* expression,
                        const Format& result, std::vector<Shape> arguments, Definition definition) {
  const std::string type = arguments[0].name();
  const std::string does =
      fmt::format("gives {} as C++ defines it, for operands that {}", expression,
                  prefix.empty() ? "differ by lane" : "all lanes share");
  return expression_row({"", name.where}, prefix + name + title_of(type),
                        prefix + name + "(" + type + ")", result, std::move(arguments), does,
                        {std::move(definition)});
}

// Operands narrower than int become int, in which overflow is undefined. Storing the result wraps.
NumericRow compound_row(const std::string& prefix, const Operator& op, const Format& type) {
  const Format promoted = type.bits < kInt32.bits ? kInt32 : type;
  std::vector<Shape> arguments{type};
  if (op.second == Second::value) arguments.emplace_back(type);
  if (op.second == Second::shift_count)
    arguments.push_back(Shape(type).within(0, promoted.bits - 1));
  const Wide least = lowest(promoted);
  const Wide most = largest(promoted);
  return operator_row(
      prefix, op.name, op.expression, type, arguments,
      [=, operation = op.operation](const Operands& x) -> Exact {
        const Result result = operation(promoted, x[0], x[x.count - 1]);
        if (!result || (promoted.kind == Format::kSigned && (*result < least || *result > most))) {
          return Exact::undefined();
        }
        return decode(type, *result);
      });
}

std::vector<NumericRow> rows_for(const std::string& prefix, const Format& type) {
  std::vector<NumericRow> rows;
  for (const Comparison& is : kComparisons) {
    rows.push_back(operator_row(prefix, is.name, is.expression, kBool, {type, type},
                                [&is](const Operands& x) { return is.holds(x[0], x[1]); }));
  }
  for (const Operator& op : kOperators) rows.push_back(compound_row(prefix, op, type));
  return rows;
}

CONFORMANCE_TABLE(IntegerOperator) {
  const Citation standard = document("C++ standard, [expr]");
  for (const Format& type : kEachInteger) {
    add_numeric_tests(
        {"IntegerOperator", standard, type.name == kInt64.name ? Level::smoke : Level::standard},
        rows_for("", type));
    if (type.bits >= kInt32.bits)
      add_numeric_tests({"IntegerOperator", standard}, rows_for("Uniform", type));
  }
}

}  // namespace
}  // namespace hipcts
