#pragma once

#include <hip/hip_runtime.h>

#include <string>
#include <type_traits>
#include <utility>

#include "common/device/function_table.h"
#include "common/device/portability.h"

// Makes an expression of up to four arguments available to tests, under a name:
//   DEVICE_FUNCTION("__popc", unsigned, (unsigned x), __popc(x));
// The type is the documented type of the result.
#define DEVICE_FUNCTION(name, Result, parameters, ...) \
  HIPCTS_DEVICE_FUNCTION(HIPCTS_JOIN(Row, __COUNTER__), name, Result, parameters, __VA_ARGS__)

#define HIPCTS_JOIN_EXPANDED(left, right) left##right
#define HIPCTS_JOIN(left, right) HIPCTS_JOIN_EXPANDED(left, right)
#define HIPCTS_DEVICE_FUNCTION(Row, name, Result, parameters, ...)                                \
  namespace {                                                                                     \
  struct Row {                                                                                    \
    static __device__ auto call parameters { return __VA_ARGS__; }                                \
  };                                                                                              \
  const bool HIPCTS_JOIN(Row, Added) = ::hipcts::kernels::add_device_function<Row>(               \
      name, static_cast<std::add_pointer_t<std::enable_if_t<true, Result> parameters>>(nullptr)); \
  }                                                                                               \
  static_assert(true)

namespace hipcts::kernels {
namespace detail {

template <typename T>
__device__ constexpr TypeSketch sketch() {
  if (std::is_same<T, bool>::value) return {TypeSketch::kBool, sizeof(T)};
  if (std::is_floating_point<T>::value) return {TypeSketch::kFloat, sizeof(T)};
  if (!std::is_integral<T>::value) return {TypeSketch::kOther, sizeof(T)};
  return {std::is_signed<T>::value ? TypeSketch::kSigned : TypeSketch::kUnsigned, sizeof(T)};
}

template <typename T>
__device__ T argument(const MapArguments& map, std::size_t column, unsigned row) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an argument may be a pointer
  if constexpr (sizeof(T) == sizeof(unsigned) && std::is_arithmetic<T>::value) {
    if (column == 0 && map.columns[0] == nullptr) {
      const unsigned bits = map.first + row;
      T value;
      __builtin_memcpy(&value, &bits, sizeof value);
      return value;
    }
  }
  return static_cast<const T*>(map.columns[column])[row];
}

template <typename Row, typename Result, typename... Arguments, std::size_t... Columns>
__device__ void map_row(const MapArguments& map, std::index_sequence<Columns...>) {
  const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= map.count) return;
  auto result = Row::call(argument<Arguments>(map, Columns, row)...);
  static_cast<Result*>(map.results)[row] = static_cast<Result>(result);
  if (map.type_check != nullptr) {
    // long and long long are one type to a caller, and documents use either.
    constexpr TypeSketch actual = sketch<decltype(result)>();
    constexpr TypeSketch documented = sketch<Result>();
    constexpr bool same = actual.kind == TypeSketch::kOther
                              ? std::is_same<decltype(result), Result>::value
                              : actual.kind == documented.kind && actual.size == documented.size;
    *map.type_check = {same, actual, documented};
  }
}

template <typename Row, typename Result, typename... Arguments>
__global__ void map_kernel(MapArguments map) {
  map_row<Row, Result, Arguments...>(map, std::index_sequence_for<Arguments...>{});
}

}  // namespace detail

// What DEVICE_FUNCTION does, for families of types: Row has a static __device__ `call`.
//   add_device_function<Add<T>, T, T, T>("add " + type_name);
template <typename Row, typename Result, typename... Arguments>
bool add_device_function(const std::string& name, Result (*)(Arguments...) = nullptr) {
  add_device_function_entry(
      name.c_str(),
      // NOLINTNEXTLINE(bugprone-sizeof-expression): an argument may be a pointer
      {detail::map_kernel<Row, Result, Arguments...>, sizeof(Result), {sizeof(Arguments)...}});
  return true;
}

}  // namespace hipcts::kernels
