#include "common/check/compare.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "common/program/outcome.h"

namespace hipcts {
namespace {

bool expect_output(bool right, std::string_view complaint, std::source_location where) {
  count_values_checked(1);
  if (!right) fail(complaint, where);
  return right;
}

}  // namespace

bool expect_same_size(std::string_view subject, std::size_t got, std::size_t want,
                      std::source_location where) {
  if (got != want) fail(fmt::format("{}: got {} values, want {}", subject, got, want), where);
  return got == want;
}

// The fast way out for the usual case; anything else is left to the comparison by value.
bool report_equal_bytes(const void* got, const void* want, std::size_t count, std::size_t size) {
  if (count == 0 || std::memcmp(got, want, count * size) != 0) return false;
  count_values_checked(count);
  return true;
}

bool expect_near(std::string_view subject, const std::vector<float>& got,
                 const std::vector<double>& want, double tolerance, std::source_location where) {
  if (!expect_same_size(subject, got.size(), want.size(), where)) return false;
  Differences differences(subject, where);
  for (std::size_t i = 0; i < got.size(); ++i) {
    // Poison is a tiny float, which a tolerance could take for zero.
    const bool written = !detail::is_poison(&got[i], sizeof got[i]);
    if (written && std::abs(got[i] - want[i]) <= tolerance) continue;
    differences.add(i, [&] {
      return fmt::format("got {}, want {} within {:.3g}", show_result(got[i]), want[i], tolerance);
    });
  }
  return differences.report(got.size());
}

bool expect_number(std::string_view subject, std::int64_t got, std::int64_t want,
                   std::source_location where) {
  return expect_output(got == want, fmt::format("{} is {}, want {}", subject, got, want), where);
}

bool expect_at_least(std::string_view subject, std::uint64_t got, std::uint64_t least,
                     std::source_location where) {
  return expect_output(got >= least, fmt::format("{} is {}, want at least {}", subject, got, least),
                       where);
}

bool expect_multiple(std::string_view subject, std::uint64_t got, std::uint64_t factor,
                     std::source_location where) {
  return expect_output(
      got != 0 && got % factor == 0,
      fmt::format("{} is {:#x}, want a positive multiple of {:#x}", subject, got, factor), where);
}

bool expect_address(std::string_view subject, const void* got, const void* want,
                    std::source_location where) {
  return expect_output(got == want, fmt::format("{} is {}, want {}", subject, got, want), where);
}

}  // namespace hipcts
