#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "common/api/c_functions.h"

// The arguments of HIP's functions as text. No pointer is followed, since tests pass invalid ones.
namespace hipcts {

inline std::string enumerator_text(long long value,
                                   std::initializer_list<std::pair<long long, const char*>> names) {
  const auto* const found = std::ranges::find(names, value, [](auto name) { return name.first; });
  return found == names.end() ? std::to_string(value) : found->second;
}

#define HIP_ENUMERATOR(name) {name, #name}
#define HIP_ENUMERATION(Type, ...)                    \
  inline std::string argument_text(enum Type value) { \
    return enumerator_text(value, {__VA_ARGS__});     \
  }
#include "api/enumerations.inc"

template <typename T>
std::string argument_text(const T& value) {
  if constexpr (std::is_pointer_v<T>) {
    return value == nullptr ? "null"
                            : fmt::format("{:#x}", reinterpret_cast<std::uintptr_t>(value));
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<long long>(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return fmt::format("{}", +value);
  } else if constexpr (std::is_same_v<T, dim3>) {
    return fmt::format("{{{}, {}, {}}}", value.x, value.y, value.z);
  } else if constexpr (std::is_same_v<T, hipExtent>) {
    return fmt::format("{{{}, {}, {}}}", value.width, value.height, value.depth);
  } else if constexpr (std::is_same_v<T, hipPitchedPtr>) {
    return fmt::format("{{{}, pitch={}, xsize={}, ysize={}}}", value.ptr, value.pitch, value.xsize,
                       value.ysize);
  } else {
    return "{...}";
  }
}

// Becomes text only for a call that is noted.
struct Argument {
  template <typename T>
  Argument(const char* name, const T& value)
      : name(name),
        address(&value),
        text([](const void* at) { return argument_text(*static_cast<const T*>(at)); }) {}

  const char* name;
  const void* address;
  std::string (*text)(const void* address);
};

}  // namespace hipcts
