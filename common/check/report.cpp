#include "common/check/report.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "common/program/catalog.h"
#include "common/program/outcome.h"

namespace hipcts {

void fail(std::string_view message, std::source_location where) {
  GTEST_MESSAGE_AT_(where.file_name(), static_cast<int>(where.line()), std::string(message).c_str(),
                    ::testing::TestPartResult::kNonFatalFailure);
}

std::string short_location(std::source_location where) {
  return short_place(where.file_name(), static_cast<int>(where.line()));
}

void Differences::show(std::uint64_t index, const std::string& description) {
  lines_ += fmt::format("\n  [{}] {}", index, description);
}

bool Differences::report(std::uint64_t total) const {
  if (total == 0) throw HarnessError(fmt::format("{}: there was nothing to compare", subject_));
  count_values_checked(total);
  if (count_ == 0) return true;
  fail(fmt::format("{}: {} of {} results differ{}{}", subject_, count_, total, lines_,
                   count_ > kMostShown ? "\n  ..." : ""),
       where_);
  return false;
}

}  // namespace hipcts
