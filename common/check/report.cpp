#include "common/check/report.h"

#include <fmt/format.h>

#include <bit>

#include "common/program/outcome.h"

namespace hipcts {

// Up to this many are all described. From there on, each doubling of the count adds about half as
// many.
bool Differences::count_one() {
  constexpr std::uint64_t kMostDescribed = 4096;
  const std::uint64_t stride = std::bit_ceil(wrong_.count++ / kMostDescribed + 1);
  // An odd stride, so that the sample does not keep to one lane of a vector.
  return stride == 1 || wrong_.count % (stride + 1) == 0;
}

void Differences::keep(const std::string& line) {
  if (++described_ <= kMostShown) shown_ += "\n  " + line;
  if (line.find("(never written)") != std::string::npos) ++poisoned_;
  wrong_.lines.append(line).push_back('\n');
}

void Differences::add_all(std::uint64_t count, const std::vector<std::string>& lines) {
  wrong_.count += count;
  for (const std::string& line : lines) keep(line);
}

bool Differences::report(std::uint64_t total) const {
  if (total == 0) throw HarnessError(fmt::format("{}: there was nothing to compare", subject_));
  count_values_checked(total);
  if (wrong_.count == 0) return true;
  WrongValues wrong = wrong_;
  wrong.compared = total;
  // A wrong byte or half may look like poison by chance.
  const bool may_be_chance = value_size_ < 4 && poisoned_ < 4 + described_ / 64;
  wrong.some_are_unwritten = poisoned_ > 0 && !may_be_chance;
  std::string message =
      fmt::format("{}: {} of {} results differ{}", subject_, wrong.count, total, shown_);
  if (wrong.count > kMostShown) {
    message += wrong.some_are_unwritten
                   ? fmt::format("\n  ... at least {} were never written", poisoned_)
                   : "\n  ...";
  }
  report_wrong_values(message, wrong, where_.file_name(), static_cast<int>(where_.line()));
  return false;
}

}  // namespace hipcts
