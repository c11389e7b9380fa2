#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/inputs/random.h"

// Inputs for integer types, float and double: edge values first, then seeded random ones.
namespace hipcts {

constexpr std::uint64_t low_bits(int count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}
namespace detail {

enum class Family { integer, real };
enum class Edges { few, all };

std::vector<std::uint64_t> edge_bits(Family family, int width, Edges edges);
std::uint64_t random_bits(Family family, int width, Random& random);

template <typename T>
inline constexpr Family kFamily = std::is_floating_point_v<T> ? Family::real : Family::integer;

template <typename T>
T from_bits(std::uint64_t bits) {
  if constexpr (std::is_same_v<T, float>) {
    return __builtin_bit_cast(float, static_cast<std::uint32_t>(bits));
  } else if constexpr (std::is_same_v<T, double>) {
    return __builtin_bit_cast(double, bits);
  } else {
    return static_cast<T>(bits);
  }
}

template <typename T>
std::vector<T> edges_of(Edges edges) {
  std::vector<T> values;
  for (const std::uint64_t bits : edge_bits(kFamily<T>, 8 * sizeof(T), edges)) {
    values.push_back(from_bits<T>(bits));
  }
  return values;
}

}  // namespace detail

// How many random inputs follow the edges at this run's level.
std::size_t random_count();

// Integers: 0, the limits, every single bit and every run of low bits, with their neighbours and
// complements. Floats: zeros, subnormals, the limits, infinities, NaN, halves, and the powers of
// two at which conversions and roundings change, with their neighbours and in both signs.
template <typename T>
std::vector<T> edge_values() {
  return detail::edges_of<T>(detail::Edges::all);
}

// The dozen or so that matter most, for crossing with each other.
template <typename T>
std::vector<T> key_values() {
  return detail::edges_of<T>(detail::Edges::few);
}

// Mixes uniformly random bits with values of everyday size and with few significant bits.
template <typename T>
T random_value(Random& random) {
  return detail::from_bits<T>(detail::random_bits(detail::kFamily<T>, 8 * sizeof(T), random));
}

// Every value of an 8-bit type, and of a 16-bit type above the smoke level; otherwise edges, then
// random values.
std::size_t whole_range_size(std::size_t bytes);
template <typename T>
std::vector<T> bit_patterns() {
  std::vector<T> values = edge_values<T>();
  const std::size_t whole_range = whole_range_size(sizeof(T));
  Random random;
  for (std::size_t i = 0, count = whole_range != 0 ? whole_range : random_count(); i < count; ++i) {
    values.push_back(whole_range != 0 ? detail::from_bits<T>(i) : random_value<T>(random));
  }
  return values;
}

// Every way to take one value from each list.
template <typename... T>
std::vector<std::tuple<T...>> combinations(const std::vector<T>&... lists) {
  std::vector<std::tuple<T...>> rows;
  for (std::size_t row = 0; row < (lists.size() * ...); ++row) {
    std::size_t rest = row;
    const auto take = [&](const auto& list) {
      return list[std::exchange(rest, rest / list.size()) % list.size()];
    };
    rows.push_back(std::tuple<T...>{take(lists)...});
  }
  return rows;
}

// Arguments for a function of several: all combinations of key values, then rows in which each
// argument is an edge value or a random one.
template <typename... T>
std::vector<std::tuple<T...>> argument_patterns() {
  auto rows = combinations(key_values<T>()...);
  Random random;
  const auto draw = [&]<typename U>(const std::vector<U>& edges) {
    return random.below(4) == 0 ? random.pick(edges) : random_value<U>(random);
  };
  const auto add_rows = [&](const std::vector<T>&... edges) {
    for (std::size_t i = random_count(); i > 0; --i)
      rows.push_back(std::tuple<T...>{draw(edges)...});
  };
  add_rows(edge_values<T>()...);
  return rows;
}

}  // namespace hipcts
