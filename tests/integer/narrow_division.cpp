#include "common/harness.h"

// A GPU has no integer divider. Where 64-bit operands are known to be narrow, the compiler picks a
// cheaper way to divide, and each way must give C++'s result up to its last bit.
namespace hipcts {
namespace {

template <typename T, typename Operation>
void expect_exact(const std::string& name, int bits) {
  const int shift = 64 - bits;
  auto inputs = argument_patterns<T, T>();
  // Small divisors give the largest quotients.
  Random random(bits);
  for (auto& [x, y] : inputs) {
    const T divisor = y >> shift >> random.below(bits);
    y = (divisor == 0 ? 1 : divisor) << shift;
    // Just short of a multiple, a quotient that is estimated too high shows.
    if (divisor > 0 && random.below(4) == 0) {
      x = ((std::numeric_limits<T>::max() >> shift) / divisor * divisor - 1) << shift;
    }
  }
  const auto reference = [shift](T x, T y) -> T { return Operation()(x >> shift, y >> shift); };
  expect_matches(fmt::format("{} of {} bits", name, bits), reference, inputs);
}

template <typename T, typename Operation>
void add(const RowName& name, const char* expression) {
  for (const int bits : {16, 23, 24, 25, 31, 32, 33}) {
    add_test(
        "NarrowDivision", fmt::format("{}Of{}BitsIsExact", name.c_str(), bits),
        {promises(fmt::format(
                      "{} is exact for 64-bit operands that the compiler knows to fit in {} bits.",
                      expression, bits),
                  document("C++ standard, [expr.mul]")),
         from_row(name), from_level(Level::standard)},
        [name, bits] { expect_exact<T, Operation>(name, bits); });
  }
}

CONFORMANCE_TABLE(NarrowDivision) {
  add<long long, std::divides<>>("SignedQuotient", "x / y");
  add<long long, std::modulus<>>("SignedRemainder", "x % y");
  add<unsigned long long, std::divides<>>("UnsignedQuotient", "x / y");
  add<unsigned long long, std::modulus<>>("UnsignedRemainder", "x % y");
}

}  // namespace
}  // namespace hipcts
