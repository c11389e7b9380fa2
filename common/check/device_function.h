#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "common/check/compare.h"
#include "common/device/function_table.h"

// Runs the rows that DEVICE_FUNCTION (common/device/function.h) declares. An input is one value, or
// a std::tuple with a value for each argument. A host type only has to match its device type's
// bytes, so a half may be a struct of 16 bits and a float4 a std::array.
namespace hipcts {
namespace detail {

template <typename T>
inline constexpr bool kIsTuple = false;
template <typename... T>
inline constexpr bool kIsTuple<std::tuple<T...>> = true;

// One argument's values, `stride` bytes apart.
struct Column {
  const void* first;
  std::size_t size;
  std::size_t stride;
};

void map_on_device(std::string_view name, std::span<const Column> columns, std::size_t count,
                   void* results, std::size_t result_size);

}  // namespace detail

// Calls f(input), or f(parts...) for a tuple.
template <typename Function, typename Input>
auto call_with(const Function& function, const Input& input) {
  if constexpr (detail::kIsTuple<Input>) {
    return std::apply(function, input);
  } else {
    return function(input);
  }
}

// Poison is not a valid bool, so a bool comes back as its byte.
template <typename T>
using Stored = std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>;

// Throws HarnessError if there is none.
const DeviceFunctionEntry& find_device_function(std::string_view name);

template <typename Result, typename Input>
std::vector<Stored<Result>> map_on_device(std::string_view name, const std::vector<Input>& inputs) {
  const auto columns = call_with(
      [](const auto&... part) {
        return std::vector<detail::Column>{{&part, sizeof part, sizeof(Input)}...};
      },
      inputs.at(0));
  std::vector<Stored<Result>> results(inputs.size());
  detail::map_on_device(name, columns, inputs.size(), results.data(), sizeof(Result));
  return results;
}

// The device function gives exactly what `reference` gives, for every input.
template <typename Reference, typename Input>
bool expect_matches(std::string_view name, const Reference& reference,
                    const std::vector<Input>& inputs,
                    std::source_location where = std::source_location::current()) {
  const auto want = [&](const Input& input) { return call_with(reference, input); };
  using Result = decltype(want(inputs[0]));
  return expect_mapped(name, map_on_device<Result>(name, inputs), want, inputs, where);
}

// For functions with several allowed results. `objection(input, got)` returns nothing for a result
// that is allowed, and otherwise what was wanted: "1.5 within 2 ULP".
template <typename Result, typename Objection, typename Input>
bool expect_allowed(std::string_view name, const Objection& objection,
                    const std::vector<Input>& inputs,
                    std::source_location where = std::source_location::current()) {
  const auto got = map_on_device<Result>(name, inputs);
  Differences differences(name, where, sizeof(Result));
  for (std::size_t i = 0; i < got.size(); ++i) {
    const std::optional<std::string> want = objection(inputs[i], got[i]);
    if (!want) continue;
    differences.add(i, [&] {
      return "input " + show(inputs[i]) + ": got " + show_result(got[i]) + ", want " + *want;
    });
  }
  return differences.report(got.size());
}

// The row's expression has the type that the row documents.
bool expect_result_type(std::string_view name,
                        std::source_location where = std::source_location::current());

}  // namespace hipcts
