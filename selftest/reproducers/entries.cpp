#include "selftest/reproducers/entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "selftest/reproducers/command.h"

namespace reproducers {
namespace {

using runner::Expectation;
using runner::Strings;

Strings gaps_of(const Expectation& entry, const std::optional<runner::Stack>& newest) {
  Strings gaps;
  if (entry.impact.empty()) gaps.emplace_back("has no impact");
  if (entry.basis.empty()) gaps.emplace_back("has no basis");
  if (!entry.reproducer.empty()) {
    if (!command_of(entry)) {
      gaps.push_back(
          fmt::format("has a reproducer whose first line is not "
                      "'// hipcc FLAGS {0}.hip -o {0} && ./{0}'",
                      entry.id));
    }
  } else if (runner::kImpacts.at(entry.rank()).is_harmful &&
             (!newest || entry.applies_to_release(*newest))) {
    gaps.emplace_back("is harmful in the newest release, and has no reproducer");
  }
  return gaps;
}

}  // namespace

Strings gaps_in(const std::vector<Expectation>& entries, const std::string& folder) {
  const std::optional<runner::Stack> newest = runner::newest_release(entries);
  Strings lines;
  Strings files;
  for (const Expectation& entry : entries) {
    if (entry.unsimulated) continue;
    files.push_back(entry.id + ".hip");
    for (const std::string& gap : gaps_of(entry, newest)) {
      lines.push_back(fmt::format("{}: {} {}", entry.place(), entry.id, gap));
    }
  }
  std::error_code no_such_folder;
  for (const auto& file :
       std::filesystem::directory_iterator(runner::reproducers_in(folder), no_such_folder)) {
    const std::string name = file.path().filename();
    if (!name.starts_with('.') && !runner::contains(files, name)) {
      lines.push_back(file.path().string() + " is named after no defect");
    }
  }
  return lines;
}

}  // namespace reproducers
