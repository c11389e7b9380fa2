#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>

#include "common/api/c_functions.h"

// What the generated wrapper of each HIP function tells about a call.
namespace faults {

struct Argument {
  enum class Kind { number, maybe_output, other };

  const char* name;
  void* address;
  std::size_t size;
  Kind kind;
  std::size_t output_size = 0;
};

template <typename T>
Argument describe(const char* name, T& value) {
  using Pointee = std::remove_pointer_t<T>;
  constexpr std::size_t kSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): pointers too
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, hipStream_t>) {
    return {name, &value, kSize, Argument::Kind::number};
  } else if constexpr (std::is_pointer_v<T> && std::is_object_v<Pointee> &&
                       !std::is_const_v<Pointee> &&
                       requires { sizeof(Pointee); }) {  // NOLINT(bugprone-sizeof-expression)
    return {name, &value, kSize, Argument::Kind::maybe_output,
            sizeof(Pointee)};  // NOLINT(bugprone-sizeof-expression)
  } else {
    return {name, nullptr, kSize, Argument::Kind::other};
  }
}

struct Call {
  const char* function;  // as tests name it
  const char* symbol;
  std::initializer_list<Argument> arguments;
  // Zeroed unless the real function is called: success, where it is a status.
  void* result;
  bool returns_status;
  // Calls `real` with the arguments as they then are.
  void (*forward)(void* real, const void* closure, void* result);
  const void* closure;
};

void intercept(const Call& call);

template <typename Result, typename Forward>
Result intercept(const char* function, const char* symbol,
                 std::initializer_list<Argument> arguments, const Forward& forward) {
  const auto thunk = [](void* real, const void* closure, void* result) {
    *static_cast<Result*>(result) = (*static_cast<const Forward*>(closure))(real);
  };
  Result result{};
  intercept({function, symbol, arguments, &result, std::is_enum_v<Result>, thunk, &forward});
  return result;
}

}  // namespace faults
