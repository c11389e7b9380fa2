#include "common/check/numeric_table.h"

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
    if (row.kernel.empty()) row.kernel = row.function + "(" + row.arguments[0].name() + ")";
    if (row.test_name.empty()) {
      row.test_name = row.function.substr(row.function.find_first_not_of('_'));
    }
    const Trait covered = row.function.empty() ? covers() : covers(row.function);
    const auto body = [row, where, prepare = suite.prepare] {
      if (prepare) prepare();
      expect_row_holds(row, where);
    };
    add_test(suite.name, row.test_name,
             {covered, from_level(suite.level), slow(swept_bits(row) == 32 ? 20 : 1)}, body, where);
  }
}

NumericRow expression_row(std::string_view type, std::string test_name, std::string kernel,
                          const Shape& result, std::vector<Shape> arguments, reference::Rule rule,
                          std::vector<int> sources) {
  return {std::string(type),    result,
          std::move(arguments), std::move(rule),
          std::move(sources),   std::move(test_name),
          std::move(kernel)};
}

NumericRow closed_row(std::string function, const Shape& type, int count, reference::Rule rule) {
  return {std::move(function), type, std::vector(count, type), std::move(rule)};
}

NumericRow constant_row(std::string_view covered, std::string test_name, std::string kernel,
                        const Format& format, reference::Number value) {
  return expression_row(covered, std::move(test_name), std::move(kernel), format,
                        {Shape(reference::kInt32).within(0, 0)},
                        {[value](const Operands&) { return value; }});
}

NumericRow cast_row(std::string_view type, const Shape& from, const Shape& to) {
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
  return expression_row(type, title_of(from.name()) + "To" + title_of(to.name()),
                        to.name() + "(" + from.name() + ")", to, {from}, rule);
}

std::vector<NumericRow> layout_rows(const std::string& type, int bytes) {
  const std::string title = title_of(type);
  return {constant_row(type, "SizeOf" + title, "sizeof(" + type + ")", reference::kUint64, bytes),
          constant_row(type, "AlignmentOf" + title, "alignof(" + type + ")", reference::kUint64,
                       bytes)};
}

std::vector<NumericRow> rounding_rows(const std::string& stem, const Format& from, const Format& to,
                                      reference::Rule rule) {
  std::vector<NumericRow> rows;
  for (const auto& [suffix, rounding] : {std::pair{"_rn", Rounding::nearest_even},
                                         {"_rz", Rounding::toward_zero},
                                         {"_rd", Rounding::down},
                                         {"_ru", Rounding::up}}) {
    rule.rounding = rounding;
    rows.push_back({stem + suffix, to, {from}, rule});
  }
  return rows;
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
