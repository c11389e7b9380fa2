#pragma once

#include <array>
#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "common/inputs/numbers.h"
#include "common/program/promise.h"
#include "common/program/traits.h"
#include "common/reference/numeric_rule.h"

// Tables of device functions whose types are data, so that a row costs no template. A row's test
// checks the type of the result and its values: for every input if the level allows (8, 16 or 32
// bits of arguments), and otherwise for edge values and random ones.
namespace hipcts {

// The types of EACH_INTEGER and of EACH_CONVERSION_TARGET (common/device/numeric_rows.h).
inline constexpr std::array kEachInteger{reference::kInt8,   reference::kUint8, reference::kInt16,
                                         reference::kUint16, reference::kInt32, reference::kUint32,
                                         reference::kInt64,  reference::kUint64};
std::vector<reference::Format> conversion_targets();

struct NumericRow {
  // As the headers spell it. The test is named after it, and covers it.
  RowName function;
  Shape result;
  std::vector<Shape> arguments;
  // The test's promise after its subject, which is `kernel` or else `function`: "gives x + y".
  std::string does;
  // A result of several lanes is made lane by lane. A result of one sees all lanes of all
  // arguments.
  reference::Rule rule{};
  // For a function that moves lanes: the one that each lane of the result is made from, counting
  // through all arguments.
  std::vector<int> sources{};

  std::string test_name{};  // if not the function's
  std::string kernel{};     // if not "function(type of the first argument)"
};

struct NumericSuite {
  std::string name;
  Citation written_in;
  Level level = Level::standard;
  // Runs first, to skip the test or to load isolated kernels.
  std::function<void()> prepare{};
};

// For `prepare`: skips the test unless the headers have `what` (common/platform/numeric.h).
std::function<void()> needs(bool present, std::string what);

void add_numeric_tests(const NumericSuite& suite, const std::vector<NumericRow>& rows,
                       std::source_location where = std::source_location::current());

// A row for an operator, a constructor or a member, which counts under its type. `type` is empty
// for one of the language's own.
NumericRow expression_row(RowName type, std::string test_name, std::string kernel,
                          const Shape& result, std::vector<Shape> arguments, std::string does,
                          reference::Rule rule = {}, std::vector<int> sources = {});

enum class Arity { unary = 1, binary, ternary };

// The row of a function whose arguments have the type of its result.
NumericRow same_type_row(RowName function, const Shape& type, Arity arity, std::string does,
                         reference::Rule rule);

// The row of an expression without arguments.
NumericRow constant_row(RowName covered, std::string test_name, std::string kernel,
                        const reference::Format& format, std::string does, reference::Number value);

// The row of a cast, as C++ defines it.
NumericRow cast_row(RowName type, const Shape& from, const Shape& to);

// Rows for the size and the alignment of a type, which must both be `bytes`.
std::vector<NumericRow> layout_rows(const RowName& type, int bytes);

// A conversion that has a name for each rounding.
struct RoundedConversion {
  RowName nearest_even;
  RowName toward_zero;
  RowName down;
  RowName up;
  reference::Format from;
  reference::Format to;
  reference::Rule rule{};
};

std::vector<NumericRow> rounding_rows(const std::vector<RoundedConversion>& conversions);

// For NumericRow::does: "rounds toward zero".
std::string describe_conversion(const Shape& from, const Shape& to,
                                const reference::Rule& rule = {});

// "UnsignedShort" for "unsigned short", and "Bfloat16" for "__hip_bfloat16".
std::string title_of(std::string_view type);

}  // namespace hipcts
