#include "common/check/compare.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "common/program/outcome.h"

namespace hipcts {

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

}  // namespace hipcts
