#include "common/hip/bad_calls.h"

#include <fmt/format.h>

#include "common/check/report.h"
#include "common/hip/ordering.h"
#include "common/platform/platform.h"
#include "common/program/registry.h"

namespace hipcts {
namespace {

void expect_refused(const BadCall& row, std::source_location where) {
  const hipError_t result = row.call();
  const hipError_t last = hipPeekAtLastError();
  expect_error(result, row.allowed, row.function, where);
  // On NVIDIA some calls go to the driver API, which has no last error.
  if (kAmd && result != hipSuccess && last != result) {
    fail(fmt::format("{} returned {}, but the last error is {}", row.function, error_name(result),
                     error_name(last)),
         where);
  }
  expect_stream_works(nullptr, where);
}

}  // namespace

std::string test_name_for(std::string function) {
  if (function.ends_with("_spt")) function.replace(function.size() - 4, 4, "Spt");
  return function.substr(function.find("hip") + 3);
}

void add_bad_calls(const std::string& suite, const std::vector<BadCall>& rows,
                   std::source_location where) {
  for (const BadCall& row : rows) {
    // Not at the smoke level, since a runtime that lacks the check tends to crash.
    add_test(
        suite, test_name_for(row.function) + "Refuses" + row.flaw,
        {covers(row.function), from_level(Level::standard)},
        [row, where] { expect_refused(row, where); }, where);
  }
}

}  // namespace hipcts
