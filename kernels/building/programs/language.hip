// What each standard of C++ adds, in a kernel. Every feature takes 5, which the compiler cannot
// know.
#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>
#if __cplusplus >= 201703L
#include <optional>
#endif
#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <span>
#endif

#include "kernels/building/programs/checks.h"

template <int (*kFeature)(int)>
__global__ void use(int* out, int x) {
  *out = kFeature(x);
}

template <int (*kFeature)(int)>
int of_five() {
  return result_of(use<kFeature>, 5);
}

struct Pair {
  int first;
  int second;
};

constexpr int factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }
__device__ int sum() { return 0; }
template <typename... Rest>
__device__ int sum(int first, Rest... rest) {
  return first + sum(rest...);
}

__device__ int constexpr_function(int x) {
  return factorial(x % 2 + 2) + std::numeric_limits<signed char>::max();
}
__device__ int variadic_template(int x) { return sum(x, 20, 300); }

__device__ int lambda(int x) {
  int total = 1;
  const auto add = [&total, x](int y) { total += x * y; };
  for (const int y : {1, 2, 3}) add(y);
  return total;
}

__device__ int placement_new(int x) {
  alignas(Pair) char storage[sizeof(Pair)];
  return (new (storage) Pair{1, x})->second;
}

__device__ int math_overloads(int x) {
  const float root = std::sqrt(static_cast<float>(x * x));
  return static_cast<int>(std::lround(root)) + std::abs(-x) + (std::isnan(root) ? 100 : 0);
}

#if __cplusplus >= 201402L
template <typename T>
constexpr T kTen = T(10);

__device__ int generic_lambda(int x) {
  return [factor = kTen<int>](auto y) { return factor * y; }(x);
}
__device__ int minimum_and_maximum(int x) { return 10 * std::min(x, 3) + std::max(x, 3); }
__device__ int tuple(int x) { return std::get<1>(std::make_tuple(1, x, 3)); }
#endif

#if __cplusplus >= 201703L
template <auto... kValues>
__device__ int fold(int x) {
  if constexpr (sizeof...(kValues) == 0) return 0;
  return (x + ... + kValues);
}

__device__ int structured_binding(int x) {
  const auto [first, second] = Pair{x, 2};
  return first * second;
}

__device__ int array(int x) {
  std::array<int, 3> values{1, 2, 3};
  values[x % 3] = 40;
  return values.front() + values.back();
}

__device__ int optional(int x) { return *std::optional<int>(x); }
__device__ int clamp(int x) { return std::clamp(x, 1, 4); }
#endif

#if __cplusplus >= 202002L
struct Ordered {
  int value;
  auto operator<=>(const Ordered&) const = default;
};

consteval int hundred() { return 100; }
__device__ int constrained(std::integral auto x) { return x + hundred(); }
__device__ int concept_and_consteval(int x) { return constrained(x); }
__device__ int three_way_comparison(int x) { return Ordered{.value = 4} < Ordered{x} ? 1 : 0; }
__device__ int bits(int x) { return std::popcount(std::bit_cast<unsigned>(x)); }

__device__ int span(int x) {
  const int values[] = {1, 2, 30};
  return std::span(values).subspan(1)[x % 2];
}
#endif

int main(int, char** argv) {
  const Check checks[] = {
      {"constexpr functions", of_five<constexpr_function>, 133},
      {"a variadic template", of_five<variadic_template>, 325},
      {"a lambda and an initializer list", of_five<lambda>, 31},
      {"placement new", of_five<placement_new>, 5},
      {"the overloads of <cmath>", of_five<math_overloads>, 10},
#if __cplusplus >= 201402L
      {"a generic lambda and a variable template", of_five<generic_lambda>, 50},
      {"std::min and std::max", of_five<minimum_and_maximum>, 35},
      {"std::tuple", of_five<tuple>, 5},
#endif
#if __cplusplus >= 201703L
      {"a fold expression", of_five<fold<20, 300>>, 325},
      {"a structured binding", of_five<structured_binding>, 10},
      {"std::array", of_five<array>, 41},
      {"std::optional", of_five<optional>, 5},
      {"std::clamp", of_five<clamp>, 4},
#endif
#if __cplusplus >= 202002L
      {"a concept and consteval", of_five<concept_and_consteval>, 105},
      {"a three-way comparison", of_five<three_way_comparison>, 1},
      {"<bit>", of_five<bits>, 2},
      {"std::span", of_five<span>, 30},
#endif
  };
  return RUN_CHECKS(checks, argv);
}
