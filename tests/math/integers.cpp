#include "common/harness.h"

namespace hipcts {
namespace {

using Word = std::uint64_t;

struct IntegerType {
  const char* name;
  std::size_t size;
  bool is_signed;
};

constexpr IntegerType kInt{"int", 4, true};
constexpr IntegerType kUnsigned{"unsigned", 4, false};
constexpr IntegerType kLong{"long", 8, true};
constexpr IntegerType kUnsignedLong{"ulong", 8, false};
constexpr IntegerType kLongLong{"longlong", 8, true};
constexpr IntegerType kUnsignedLongLong{"ulonglong", 8, false};

template <typename T>
void expect_extreme(const std::string& name, bool is_max) {
  expect_matches(
      name, [=](T a, T b) { return (a < b) == is_max ? b : a; }, argument_patterns<T, T>());
}

// CUDA's Math API: a signed argument beside an unsigned one is converted, as in C++.
void check_extreme(const std::string& name, bool is_max, std::size_t size, bool is_signed) {
  expect_result_type(name);
  if (size == 4) {
    (is_signed ? expect_extreme<std::int32_t> : expect_extreme<std::uint32_t>)(name, is_max);
  } else {
    (is_signed ? expect_extreme<std::int64_t> : expect_extreme<std::uint64_t>)(name, is_max);
  }
}

void add_extreme_tests(const char* suite, IntegerType a, IntegerType b) {
  for (const std::string function : {"min", "max"}) {
    const std::string name = fmt::format("{}_{}_{}", function, a.name, b.name);
    add_test(suite, name, {covers(function)}, [=] {
      check_extreme("math " + name, function == "max", a.size, a.is_signed && b.is_signed);
    });
  }
}

CONFORMANCE_TABLE(IntegerExtremes) {
  for (const auto& [with_sign, without] :
       {std::pair{kInt, kUnsigned}, {kLong, kUnsignedLong}, {kLongLong, kUnsignedLongLong}}) {
    add_extreme_tests("IntegerExtremes", with_sign, with_sign);
    add_extreme_tests("IntegerExtremes", without, without);
    add_extreme_tests("MixedIntegerExtremes", with_sign, without);
    add_extreme_tests("MixedIntegerExtremes", without, with_sign);
  }
}

template <typename T>
void check_absolute_value(const std::string& name) {
  std::vector<T> inputs = bit_patterns<T>();
  std::erase(inputs, std::numeric_limits<T>::min());
  expect_result_type(name);
  expect_matches(name, [](T x) { return x < 0 ? -x : x; }, inputs);
}

CONFORMANCE_TABLE(IntegerAbs) {
  const std::pair<const char*, IntegerType> rows[] = {
      {"abs", kInt}, {"abs", kLong}, {"abs", kLongLong}, {"labs", kLong}, {"llabs", kLongLong}};
  for (const auto& [function, type] : rows) {
    const std::string name = fmt::format("{}_{}", function, type.name);
    const auto check =
        type.size == 4 ? check_absolute_value<std::int32_t> : check_absolute_value<std::int64_t>;
    add_test("IntegerAbs", name, {covers(function)}, [=] { check("math " + name); });
  }
}

std::int64_t field(std::uint32_t word, int first, int width, bool is_signed) {
  const auto value = static_cast<std::int64_t>(word >> first & ((Word{1} << width) - 1));
  return is_signed && value >> (width - 1) != 0 ? value - (std::int64_t{1} << width) : value;
}

// The sum of `addend` and the products of the fields of two words, wrapped or clamped to 32 bits.
void check_dot(const std::string& name, int width, bool is_signed) {
  require_amd("amd_mixed_dot");
  const auto dot = [=](std::uint32_t a, std::uint32_t b, std::uint32_t addend,
                       std::uint32_t flags) {
    std::int64_t sum = field(addend, 0, 32, is_signed);
    for (int first = 0; first < 32; first += width) {
      sum += field(a, first, width, is_signed) * field(b, first, width, is_signed);
    }
    const std::int64_t least = is_signed ? INT32_MIN : 0;
    return static_cast<std::uint32_t>(flags % 2 == 1 ? std::clamp(sum, least, least + UINT32_MAX)
                                                     : sum);
  };
  expect_result_type(name);
  expect_matches(name, dot,
                 argument_patterns<std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t>());
}

CONFORMANCE_TABLE(MixedDot) {
  const std::tuple<std::string, int, bool> rows[] = {{"short2", 16, true}, {"ushort2", 16, false},
                                                     {"char4", 8, true},   {"uchar4", 8, false},
                                                     {"int", 4, true},     {"uint", 4, false}};
  for (const auto& row : rows) {
    add_test("MixedDot", std::get<0>(row), {covers("amd_mixed_dot"), from_level(Level::standard)},
             [row] {
               const auto& [type, width, is_signed] = row;
               check_dot("math dot_" + type, width, is_signed);
             });
  }
}

}  // namespace
}  // namespace hipcts
