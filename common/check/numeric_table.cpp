#include "common/check/numeric_table.h"

#include <fmt/format.h>

#include <cctype>

#include "common/check/numeric_run.h"
#include "common/program/outcome.h"
#include "common/program/registry.h"

namespace hipcts {

using reference::Exact;
using reference::Format;
using reference::Operands;
using reference::Rounding;

std::vector<Format> conversion_targets() {
  using namespace reference;
  std::vector<Format> targets(kEachInteger.begin(), kEachInteger.end());
  targets.insert(targets.end(), {kBool, kChar, kLong, kUnsignedLong, kFloat, kDouble});
  return targets;
}

std::function<void()> needs(bool present, std::string what) {
  return [present, what = std::move(what)] {
    if (!present) throw Skip("this platform or release of HIP does not have " + what);
  };
}

void add_numeric_tests(const NumericSuite& suite, const std::vector<NumericRow>& rows,
                       std::source_location where) {
  for (NumericRow row : rows) {
    const std::string subject = row.kernel.empty() ? std::string(row.function) : row.kernel;
    if (row.kernel.empty()) row.kernel = row.function + "(" + row.arguments[0].name() + ")";
    if (row.test_name.empty()) {
      row.test_name = row.function.substr(row.function.find_first_not_of('_'));
    }
    const Trait covered = row.function.empty() ? covers() : covers(row.function);
    const auto body = [row, where, prepare = suite.prepare] {
      if (prepare) prepare();
      expect_row_holds(row, where);
    };
    add_test(
        suite.name, row.test_name,
        {covered, promises(subject + " " + row.does + ".", suite.written_in),
         from_row(row.function), from_level(suite.level), slow(swept_bits(row) == 32 ? 20 : 1)},
        body, where);
  }
}

NumericRow expression_row(RowName type, std::string test_name, std::string kernel,
                          const Shape& result, std::vector<Shape> arguments, std::string does,
                          reference::Rule rule, std::vector<int> sources) {
  return {std::move(type),      result,           std::move(arguments),
          std::move(does),      std::move(rule),  std::move(sources),
          std::move(test_name), std::move(kernel)};
}

NumericRow same_type_row(RowName function, const Shape& type, Arity arity, std::string does,
                         reference::Rule rule) {
  return {std::move(function), type, std::vector(static_cast<int>(arity), type), std::move(does),
          std::move(rule)};
}

NumericRow constant_row(RowName covered, std::string test_name, std::string kernel,
                        const Format& format, std::string does, reference::Number value) {
  return expression_row(std::move(covered), std::move(test_name), std::move(kernel), format,
                        {Shape(reference::kInt32).within(0, 0)}, std::move(does),
                        {[value](const Operands&) { return value; }});
}

NumericRow cast_row(RowName type, const Shape& from, const Shape& to) {
  reference::Rule rule;
  if (to.format.name == reference::kBool.name) {
    rule.definition = [](const Operands& x) -> Exact { return x[0] != 0; };
  } else if (to.format.is_integer() && from.format.is_integer()) {
    rule.definition = [format = to.format](const Operands& x) {
      return decode(format, encode(reference::kUint64, x[0]));
    };
  } else if (to.format.is_integer()) {
    rule.rounding = Rounding::toward_zero;
  }
  return expression_row(std::move(type), title_of(from.name()) + "To" + title_of(to.name()),
                        to.name() + "(" + from.name() + ")", to, {from},
                        describe_conversion(from, to, rule), rule);
}

std::vector<NumericRow> layout_rows(const RowName& type, int bytes) {
  const std::string title = title_of(type);
  const std::string does = fmt::format("is {} in device code", bytes);
  return {
      constant_row(type, "SizeOf" + title, "sizeof(" + type + ")", reference::kUint64, does, bytes),
      constant_row(type, "AlignmentOf" + title, "alignof(" + type + ")", reference::kUint64, does,
                   bytes)};
}

std::vector<NumericRow> rounding_rows(const std::vector<RoundedConversion>& conversions) {
  std::vector<NumericRow> rows;
  for (const RoundedConversion& conversion : conversions) {
    const auto add = [&](const RowName& function, Rounding rounding) {
      reference::Rule rule = conversion.rule;
      rule.rounding = rounding;
      rows.push_back({function,
                      conversion.to,
                      {conversion.from},
                      describe_conversion(conversion.from, conversion.to, rule),
                      rule});
    };
    add(conversion.nearest_even, Rounding::nearest_even);
    add(conversion.toward_zero, Rounding::toward_zero);
    add(conversion.down, Rounding::down);
    add(conversion.up, Rounding::up);
  }
  return rows;
}

std::string describe_conversion(const Shape& from, const Shape& to, const reference::Rule& rule) {
  const Format& source = from.format;
  const Format& target = to.format;
  if (target.name == reference::kBool.name) return "is false for zero, and otherwise true";
  if (source.is_integer() && target.is_integer()) {
    return fmt::format("keeps the value, modulo 2^{}", target.bits);
  }
  const int digits = source.is_integer() ? source.bits : source.fraction_bits + 1;
  if (!target.is_integer() && target.bits > source.bits && target.fraction_bits + 1 >= digits) {
    return "converts every value exactly";
  }
  constexpr std::array kDirections{"to nearest even", "toward zero", "down", "up"};
  return fmt::format("rounds {}{}", kDirections.at(static_cast<std::size_t>(rule.rounding)),
                     rule.saturates ? ", and clamps to the range of the result" : "");
}

std::string title_of(std::string_view type) {
  constexpr std::string_view kPrefix = "__hip_";
  if (type.starts_with(kPrefix)) type.remove_prefix(kPrefix.size());
  std::string title;
  bool starts_word = true;
  for (const char letter : type) {
    const bool separates = letter == ' ' || letter == '_';
    if (!separates) title += starts_word ? static_cast<char>(std::toupper(letter)) : letter;
    starts_word = separates;
  }
  return title;
}

}  // namespace hipcts
