#include <fmt/format.h>

#include <array>
#include <cmath>
#include <set>

#include "api/functions.h"
#include "runner/commands/commands.h"
#include "runner/coverage/api.h"
#include "runner/coverage/evidence.h"
#include "runner/reports/files.h"
#include "runner/results/json.h"
#include "runner/support/files.h"

namespace runner {
namespace {

// In the order of Checked.
constexpr std::array kWords{"tested", "refusals", "unbuilt", "untested"};

std::string note_on(const Evidence& evidence, const std::string& reason) {
  if (evidence.checked == Checked::behaviour) return counted(evidence.tests.size(), "test");
  if (!evidence.why_unchecked.empty()) {
    return evidence.why_unchecked + (reason.empty() ? "" : "; " + reason);
  }
  if (!reason.empty()) return reason;
  return evidence.checked == Checked::nothing ? "no test" : "no test of its behaviour";
}

struct FunctionGroup {
  const char* name;
  const char* title;
  double minimum = 0;
  std::size_t total = 0;
  std::array<std::size_t, kWords.size()> counts{};
  std::string lines = {};

  void add(const std::string& function, const std::string& header, const Evidence& evidence,
           const CoverageRules& rules) {
    const auto checked = static_cast<std::size_t>(evidence.checked);
    ++total;
    ++counts.at(checked);
    lines += fmt::format("{:<10}  {:<8}  {:<44}  {:<30}  {}\n", name, kWords.at(checked), function,
                         header, note_on(evidence, reason_among(rules.untested, function, header)));
  }

  std::size_t count(Checked checked) const { return counts.at(static_cast<std::size_t>(checked)); }

  double percent() const {
    const std::size_t tested = count(Checked::behaviour);
    return total == 0 ? 0 : 100 * static_cast<double>(tested) / static_cast<double>(total);
  }

  bool is_enough() const { return percent() >= minimum; }

  // Rounded down, so that a miss never reads as the minimum.
  std::string summary() const {
    return fmt::format(
        "{:<22}{} of {} tested, {:.1f}%{}\n{:<22}only refusals: {}; does not build: {}; untested: "
        "{}\n",
        title, count(Checked::behaviour), total, std::floor(percent() * 10) / 10,
        is_enough() ? "" : fmt::format(": BELOW the minimum of {}%", minimum), "",
        count(Checked::refusals), count(Checked::unbuilt), count(Checked::nothing));
  }
};

}  // namespace

ExitStatus coverage_command(const Strings& files, const CoverageOptions& options) {
  const CoverageRules rules = read_coverage_rules(beside_program("../share/hipcts/coverage.toml"));
  const Strings& folders = options.header_folders;
  const Api api = read_api(folders, rules);
  EvidenceByName evidence;
  std::set<std::string> stacks;
  for (const std::string& file : files) {
    const Results results = read_results(results_path(file));
    add_evidence(evidence, api, results);
    stacks.insert(describe(results.stack));
  }

  FunctionGroup runtime{"runtime", "Runtime functions:", options.min_runtime};
  FunctionGroup device{"device", "Device functions:", options.min_device};
  FunctionGroup deprecated{"deprecated", "Deprecated, apart:"};
  Strings unlisted;
  for (const auto& [name, function] : api.functions) {
    const bool is_listed = ::api::find_function(name) != nullptr;
    if (function.of_runtime && name.starts_with("hip") && !is_listed) unlisted.push_back(name);
    FunctionGroup& group = function.deprecated   ? deprecated
                           : function.of_runtime ? runtime
                                                 : device;
    group.add(name, function.header, evidence[name], rules);
    evidence.erase(name);
  }

  std::string text = runtime.lines + device.lines + deprecated.lines;
  if (options.show_excluded) {
    for (const auto& [name, reason] : api.excluded) {
      text += fmt::format("{:<20}  {:<44}  {}\n", "excluded", name, reason);
    }
  }
  Strings others;
  for (const auto& [name, unused] : evidence) others.push_back(name);
  if (!others.empty()) {
    text += fmt::format("\nCovered, but not functions of these headers: {}\n", join(others, " "));
  }
  if (!unlisted.empty()) {
    text += fmt::format("\nDeclared, but not in the suite's table of functions: {}\n",
                        join(unlisted, " "));
  }
  if (!api.errors.empty()) {
    text += fmt::format("\nFunctions may be missing, since the compiler said:{}\n", api.errors);
  }
  text += fmt::format("\nHeaders:              HIP {} in {}\n", api.version,
                      folders.empty() ? "the suite's build" : printable(join(folders, ", ")));
  for (const std::string& stack : stacks) text += fmt::format("Results:              {}\n", stack);
  text += fmt::format("Not API:              {}\n", counted(api.excluded.size(), "name"));
  say(text + deprecated.summary() + runtime.summary() + device.summary());
  return runtime.is_enough() && device.is_enough() ? kSuccess : kUnexpected;
}

}  // namespace runner
