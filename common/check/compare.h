#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "common/check/report.h"
#include "common/check/values.h"

// Each comparison fails the test, goes on, and says whether everything matched. `subject` opens the
// message: the name of the function or of the values.
namespace hipcts {

// got[i] is want(i).
template <typename T, typename Want>
bool expect_each(std::string_view subject, const std::vector<T>& got, const Want& want,
                 std::source_location where = std::source_location::current()) {
  Differences differences(subject, where, sizeof(T));
  for (std::size_t i = 0; i < got.size(); ++i) {
    const T wanted = static_cast<T>(want(i));
    if (same_value(got[i], wanted)) continue;
    differences.add(i, [&] { return "got " + show_result(got[i]) + ", want " + show(wanted); });
  }
  return differences.report(got.size());
}

template <typename T>
bool expect_all(std::string_view subject, const std::vector<T>& got,
                const std::type_identity_t<T>& want,
                std::source_location where = std::source_location::current()) {
  return expect_each(subject, got, [&](std::size_t) { return want; }, where);
}

bool expect_same_size(std::string_view subject, std::size_t got, std::size_t want,
                      std::source_location where);
bool report_equal_bytes(const void* got, const void* want, std::size_t count, std::size_t size);

template <typename T>
bool expect_values(std::string_view subject, const std::vector<T>& got, const std::vector<T>& want,
                   std::source_location where = std::source_location::current()) {
  if (!expect_same_size(subject, got.size(), want.size(), where)) return false;
  if (report_equal_bytes(got.data(), want.data(), got.size(), sizeof(T))) return true;
  return expect_each(subject, got, [&](std::size_t i) { return want[i]; }, where);
}

// got[i] is reference(inputs[i]), and a failure shows the input.
template <typename T, typename Input, typename Reference>
bool expect_mapped(std::string_view subject, const std::vector<T>& got, const Reference& reference,
                   const std::vector<Input>& inputs,
                   std::source_location where = std::source_location::current()) {
  if (!expect_same_size(subject, got.size(), inputs.size(), where)) return false;
  Differences differences(subject, where, sizeof(T));
  for (std::size_t i = 0; i < got.size(); ++i) {
    const T want = static_cast<T>(reference(inputs[i]));
    if (same_value(got[i], want)) continue;
    differences.add(i, [&] {
      return "input " + show(inputs[i]) + ": got " + show_result(got[i]) + ", want " + show(want);
    });
  }
  return differences.report(got.size());
}

// |got[i] - want[i]| is at most `tolerance`.
bool expect_near(std::string_view subject, const std::vector<float>& got,
                 const std::vector<double>& want, double tolerance,
                 std::source_location where = std::source_location::current());

// For one output of a call.
bool expect_number(std::string_view subject, std::int64_t got, std::int64_t want,
                   std::source_location where = std::source_location::current());
bool expect_at_least(std::string_view subject, std::uint64_t got, std::uint64_t least,
                     std::source_location where = std::source_location::current());
bool expect_multiple(std::string_view subject, std::uint64_t got, std::uint64_t factor,
                     std::source_location where = std::source_location::current());
bool expect_address(std::string_view subject, const void* got, const void* want,
                    std::source_location where = std::source_location::current());

}  // namespace hipcts
