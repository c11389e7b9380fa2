#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <tuple>
#include <type_traits>

// How values are compared and shown. Numbers, pointers, enums, arrays, pairs and tuples of them
// work as they are. Another type needs operator== and a `std::string describe(const T&)` in its own
// namespace.
namespace hipcts {
namespace detail {

std::string show_signed(std::int64_t value, std::size_t size);
std::string show_unsigned(std::uint64_t value, std::size_t size);
std::string show_real(float value);
std::string show_real(double value);
bool is_poison(const void* value, std::size_t size);

template <typename T>
concept TupleLike = requires { std::tuple_size<T>::value; };

}  // namespace detail

// Floats must have the same bits, so -0 is not 0, except that all NaNs are alike.
template <typename T>
bool same_value(const T& got, const T& want) {
  if constexpr (std::is_floating_point_v<T>) {
    return __builtin_isnan(want) ? __builtin_isnan(got)
                                 : got == want && __builtin_signbit(got) == __builtin_signbit(want);
  } else if constexpr (detail::TupleLike<T>) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (same_value(std::get<Index>(got), std::get<Index>(want)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return got == want;
  }
}

template <typename T>
std::string show(const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return detail::show_real(value);
  } else if constexpr (std::is_pointer_v<T>) {
    return detail::show_unsigned(reinterpret_cast<std::uintptr_t>(value), sizeof value);
  } else if constexpr (std::is_signed_v<T> || std::is_enum_v<T>) {
    return detail::show_signed(static_cast<std::int64_t>(value), sizeof value);
  } else if constexpr (std::is_unsigned_v<T>) {
    return detail::show_unsigned(value, sizeof value);
  } else if constexpr (detail::TupleLike<T>) {
    std::string text;
    std::apply([&](const auto&... part) { ((text += ", " + show(part)), ...); }, value);
    return std::tuple_size_v<T> == 1 ? text.substr(2) : "(" + text.substr(2) + ")";
  } else {
    return describe(value);
  }
}

// Like show(), and points out a result that still holds its poison.
template <typename T>
std::string show_result(const T& value) {
  return show(value) + (detail::is_poison(&value, sizeof value) ? " (never written)" : "");
}

}  // namespace hipcts
