#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

// The words of a failure in which a test could not be built, by which coverage knows one.
namespace api {

inline constexpr std::string_view kDoesNotCompile = "does not compile";
inline constexpr std::string_view kDidNotCompile = "did not compile";
inline constexpr std::string_view kDoesNotLink = "does not link";
inline constexpr std::string_view kHeadersLack = "the headers lack";
inline constexpr std::string_view kNotExported = "the runtime does not export it";

inline std::string not_exported(std::string_view function) {
  return "the headers declare " + std::string(function) + ", but " + std::string(kNotExported);
}

inline bool says_unbuilt(std::string_view message) {
  return std::ranges::any_of(
      std::array{kDoesNotCompile, kDidNotCompile, kDoesNotLink, kHeadersLack, kNotExported},
      [&](std::string_view words) { return message.find(words) != std::string_view::npos; });
}

}  // namespace api
