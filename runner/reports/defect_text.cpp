#include "runner/reports/defect_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runner/reports/markdown.h"
#include "runner/support/terminal.h"

namespace runner {
namespace {

constexpr std::size_t kMostNames = 12;
constexpr std::size_t kMostPromises = 3;

std::string mark_of(State state) {
  if (state == State::showed) return "";
  return state == State::absent ? " (did not show)" : " (not checked)";
}

std::string item_of(const Finding& finding, const Narrowed* narrowed) {
  const Defect& defect = finding.defect;
  std::string text =
      fmt::format("  {}{}{}\n      {}\n", finding.id,
                  defect.is_portability() ? ": " + label_of_group(defect.rank()) : "",
                  mark_of(finding.state), replace_all(defect.summary, "\n", " "));
  if (narrowed == nullptr) return text;
  const Strings& names = narrowed->through.at(finding.id);
  const char* nameless = defect.affects.empty() ? "no known name, so perhaps any" : "any program";
  text +=
      fmt::format("      through: {}\n", names.empty() ? nameless : first_of(names, kMostNames));
  return defect.workaround.empty() ? text : text + "      workaround: " + defect.workaround + "\n";
}

std::string groups_of(const Findings& findings, const Narrowed* narrowed) {
  std::map<std::size_t, Strings> groups;
  for (const Finding& finding : findings) {
    groups[finding.defect.group()].push_back(item_of(finding, narrowed));
  }
  std::string text;
  for (const auto& [group, items] : groups) {
    text += fmt::format(
        "\n{} ({}){}\n{}", colored(Color::yellow, capitalised(label_of_group(group))), items.size(),
        group == kPortabilityGroup ? ", which only CUDA promises" : "", join(items, ""));
  }
  return text;
}

std::string what_the_run_lacks(const Results& results) {
  std::string text;
  if (const std::size_t count = results.defects_without_test(); count != 0) {
    text += fmt::format(
        "This run selected no test of {} of this stack. For those, run the whole standard level.\n",
        counted(count, "more defect"));
  }
  if (!results.complete) text += "The run is incomplete.\n";
  if (const std::size_t count = Tally(results.tests).where(is_unexpected_failure); count != 0) {
    text += fmt::format("No listed defect explains {} of this run.\n",
                        counted(count, "unexpected failure"));
  }
  return text;
}

std::string state_in_words(const Finding& finding) {
  if (finding.state == State::absent) return "did not show: its tests passed";
  if (finding.state == State::unchecked) return "not checked: none of its tests could tell";
  Strings names;
  for (const TestResult* test : finding.tests) names.push_back(test->name);
  return fmt::format("showed in {}: {}", counted(names.size(), "test"), first_of(names, 3));
}

}  // namespace

std::string list_of_defects(const Results& results, const Findings& findings,
                            const Narrowed* narrowed, const std::string& file) {
  Findings shown = findings;
  if (narrowed != nullptr) {
    std::erase_if(shown, [&](const Finding& one) { return !narrowed->through.contains(one.id); });
    // What the program's own names lead to is news; the rest is the same for every program.
    std::ranges::stable_partition(
        shown, [&](const Finding& one) { return !narrowed->through.at(one.id).empty(); });
  }
  const auto showed = std::ranges::count(shown, State::showed, &Finding::state);
  std::string text = describe(results.stack) + "\n" + groups_of(shown, narrowed) + "\n";
  text += narrowed == nullptr ? counted(shown.size(), "listed defect")
                              : fmt::format("Narrowed to {} of {}", shown.size(),
                                            counted(findings.size(), "listed defect"));
  text += shown.empty()
              ? ".\n"
              : fmt::format(": {}. {} showed in this run.\n", counts_by_group(shown), showed);
  if (narrowed != nullptr) {
    for (const std::string& note : narrowed->notes) text += note + "\n";
  }
  text += what_the_run_lacks(results);
  if (shown.empty()) return text;
  return text + printable(fmt::format(
                    "One in full: hipcts-run defects {0} ID. A report to send upstream: hipcts-run "
                    "issue {0} ID\n",
                    shell_line({file})));
}

std::string defect_in_full(const Finding& finding, const Results* results) {
  std::string text = fmt::format("{}\n{}\n\n", finding.id, finding.defect.summary);
  for (const auto& [name, value] : facts_of(finding.defect)) text += labelled(name + ":", value);
  if (results != nullptr) {
    text += labelled("Promise:", join(promises_of(finding), "\n"));
    text += labelled("Stack:", describe(results->stack));
    text += labelled("This run:", state_in_words(finding));
    if (!finding.tests.empty()) text += labelled("Replay:", finding.tests.front()->replay);
  }
  const std::string& reproducer = finding.defect.reproducer;
  return reproducer.empty() ? text : fmt::format("{}\n{}.hip:\n\n{}", text, finding.id, reproducer);
}

std::string counts_by_group(const Findings& findings) {
  std::map<std::size_t, std::size_t> counts;
  for (const Finding& finding : findings) ++counts[finding.defect.group()];
  Strings parts;
  for (const auto& [group, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, label_of_group(group)));
  }
  return join(parts, ", ");
}

std::vector<std::pair<std::string, std::string>> facts_of(const Defect& defect) {
  Strings names;
  for (const std::string& name : defect.affects) names.push_back(code_spans({name}));
  return {
      {"Impact", impact_and_basis_of(defect)},
      {"Input", defect.input},
      {"Wrong", defect.wrong},
      {"Right", defect.right},
      {"Affects", defect.affects_any_program() ? "any program" : first_of(names, 3 * kMostNames)},
      {"Workaround", defect.workaround},
      {"Releases", defect.releases},
      {"At fault", defect.at_fault},
      {"Evidence", defect.evidence}};
}

std::string impact_and_basis_of(const Defect& defect) {
  const char* basis = defect.is_portability()      ? "; only CUDA promises otherwise"
                      : defect.basis == "hip"      ? "; breaks a promise of HIP's"
                      : defect.basis == "standard" ? "; breaks a standard"
                                                   : "";
  return label_of_group(defect.rank()) + basis;
}

Strings promises_of(const Finding& finding) {
  Strings promises;
  for (const TestResult* test : finding.tests) {
    const std::string promise = test->origin.promise_in_words();
    if (promise.empty() || contains(promises, promise)) continue;
    promises.push_back(promise);
    if (promises.size() == kMostPromises) break;
  }
  return promises;
}

}  // namespace runner
