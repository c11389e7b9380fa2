#include "common/harness.h"

namespace hipcts {
namespace {

struct IntegerType {
  const char* name;
  std::size_t size;
  bool is_signed;
};

constexpr IntegerType kInt{.name = "int", .size = 4, .is_signed = true};
constexpr IntegerType kUnsigned{.name = "unsigned", .size = 4, .is_signed = false};
constexpr IntegerType kLong{.name = "long", .size = 8, .is_signed = true};
constexpr IntegerType kUnsignedLong{.name = "ulong", .size = 8, .is_signed = false};
constexpr IntegerType kLongLong{.name = "longlong", .size = 8, .is_signed = true};
constexpr IntegerType kUnsignedLongLong{.name = "ulonglong", .size = 8, .is_signed = false};

template <typename T>
void expect_extreme(const std::string& name, bool is_max) {
  const auto extreme = [=](T a, T b) { return (a < b) == is_max ? b : a; };
  auto operands = argument_patterns<T, T>();
  expect_matches(name, extreme, operands);
  // These come out right whichever type they are converted to.
  for (auto& [a, b] : operands) std::tie(a, b) = std::pair(a & INT32_MAX, b & INT32_MAX);
  expect_mapped(
      name + ", of 31 bits", map_on_device<T>(name, operands),
      [&](const auto& pair) { return std::apply(extreme, pair); }, operands);
}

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
    const Trait promise =
        promises(fmt::format("{}({}, {}) gives the {} argument, comparing them as {}.", function,
                             a.name, b.name, function == "max" ? "greater" : "lesser",
                             a.is_signed && b.is_signed ? "signed" : "unsigned"),
                 cuda_api("Integer Mathematical Functions"));
    add_test(suite, name, {covers(function), promise}, [=] {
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
    const Trait promise =
        promises(fmt::format("{}({}) gives |x|, in the type of its argument.", function, type.name),
                 document("C++ standard, [c.math.abs]"));
    add_test("IntegerAbs", name, {covers(function), promise}, [=] { check("math " + name); });
  }
}

}  // namespace
}  // namespace hipcts
