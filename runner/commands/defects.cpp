#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "api/functions.h"
#include "runner/commands/commands.h"
#include "runner/commands/used_names.h"
#include "runner/reports/defect_text.h"
#include "runner/reports/defects_page.h"
#include "runner/reports/files.h"
#include "runner/reports/issue.h"
#include "runner/results/json.h"

namespace runner {
namespace {

// A built reproducer has the name of its defect, so a plain name that exists is not enough.
bool names_results(const std::string& word) {
  return word.find('/') != std::string::npos || word.ends_with(".json") ||
         std::filesystem::is_directory(word) ||
         (word.find('.') != std::string::npos && std::filesystem::exists(word));
}

std::string similar_ids(const Findings& findings, const std::string& word) {
  constexpr std::size_t kMostIds = 8;
  Strings ids;
  for (const Finding& finding : findings) {
    if (lowercase(finding.id).find(lowercase(word)) != std::string::npos && ids.size() < kMostIds) {
      ids.push_back(finding.id);
    }
  }
  return ids.empty() ? "" : "; these are like it: " + join(ids, ", ");
}

const Finding& finding_with(const std::string& id, const Findings& findings,
                            const std::string& complaint) {
  const auto found = std::ranges::find(findings, id, &Finding::id);
  if (found == findings.end()) throw InvalidRun(complaint + similar_ids(findings, id));
  return *found;
}

void show_listed_defect(const std::string& id, const ExpectationSources& sources) {
  Findings findings;
  for (const Expectation& entry : load_expectations(sources)) {
    if (!entry.unsimulated) findings.push_back({entry.id, entry});
  }
  const std::string complaint =
      fmt::format("'{}' is neither a folder of results nor the id of a defect", id);
  say(defect_in_full(finding_with(id, findings, complaint), nullptr));
}

// Wildcards may be on both sides, so those of --covers are first turned into names.
Names names_covered(const Strings& globs, const Results& results, const Findings& findings) {
  Names known;
  for (const TestResult& test : results.tests) known.insert(test.covers.begin(), test.covers.end());
  for (const api::Function& function : api::kFunctions) known.emplace(function.name);
  for (const Finding& finding : findings) {
    if (finding.defect.affects_any_program()) continue;
    known.insert(finding.defect.affects.begin(), finding.defect.affects.end());
  }
  Names names;
  for (const std::string& glob : globs) {
    const Strings just_this{glob};
    bool is_known = false;
    for (const std::string& name : known) {
      if (matches_any(just_this, name)) names.insert(name);
      is_known |= matches_any(just_this, name) || matches_any({name}, glob);
    }
    if (!is_known) throw InvalidRun(fmt::format("no test of these results covers '{}'", glob));
    names.insert(glob);
  }
  return names;
}

bool may_show_in_imports(const Defect& defect) {
  static const Names kImportable = [] {
    Names names;
    for (const api::Function& function : api::kFunctions) names.emplace(function.name);
    return names;
  }();
  const auto is_of_hiprtc = [](const std::string& name) { return name.starts_with("hiprtc"); };
  return std::ranges::any_of(defect.affects, is_of_hiprtc) ||
         !matching_names(defect.affects, kImportable).empty();
}

// Keeps the defects that the user's names lead to, and says what that cannot tell.
Narrowed narrow(const Findings& findings, const Results& results, const DefectsOptions& options) {
  Names names = names_covered(options.covers, results, findings);
  for (const std::string& binary : options.programs) names.merge(names_imported_by(binary));
  for (const std::string& path : options.sources) names.merge(names_used_in(path));

  const bool is_of_program = !options.programs.empty() || !options.sources.empty();
  Narrowed narrowed;
  std::size_t nameless = 0;
  std::size_t not_importable = 0;
  for (const Finding& finding : findings) {
    const Defect& defect = finding.defect;
    if (defect.affects.empty() || defect.affects_any_program()) {
      ++nameless;
      if (is_of_program) narrowed.through[finding.id] = {};
    } else if (Strings through = matching_names(defect.affects, names); !through.empty()) {
      narrowed.through[finding.id] = std::move(through);
    } else if (!may_show_in_imports(defect)) {
      ++not_importable;
    }
  }
  if (!is_of_program && nameless != 0) {
    narrowed.notes.push_back(fmt::format("Left out: {} tied to no name, such as miscompiles.",
                                         counted(nameless, "defect")));
  }
  if (!options.programs.empty() && options.sources.empty()) {
    narrowed.notes.push_back(fmt::format(
        "A binary shows only the host functions that it imports itself. Device functions and "
        "defects of the\nheaders cannot be seen in it, so {} could not be looked for: use --source "
        "for those.",
        counted(not_importable, "more defect")));
  }
  return narrowed;
}

}  // namespace

ExitStatus defects_command(const Strings& words, const DefectsOptions& options,
                           const ExpectationSources& sources) {
  const bool has_results = words.size() == 2 || (words.size() == 1 && names_results(words[0]));
  const bool has_id = words.size() == (has_results ? 2 : 1);
  const bool is_narrowed =
      !options.covers.empty() || !options.programs.empty() || !options.sources.empty();
  if (is_narrowed && (!has_results || has_id)) {
    throw InvalidRun(
        "--covers, --program and --source narrow the defects of one stack, so they need its "
        "results and no id: hipcts-run defects RESULTS --program BINARY");
  }
  if (!has_results) {
    if (has_id) show_listed_defect(words[0], sources);
    if (!has_id) say(defects_page(load_expectations(sources)));
    return kSuccess;
  }
  if (!sources.folder.empty() || !sources.files.empty()) {
    throw InvalidRun("results carry their own defects: give the expectations to the run");
  }

  const Results results = read_results(results_path(words[0]));
  const Findings findings = findings_of(results);
  if (has_id) {
    const std::string complaint = fmt::format("{} lists no defect '{}'", words[0], words[1]);
    say(defect_in_full(finding_with(words[1], findings, complaint), &results));
  } else if (is_narrowed) {
    const Narrowed narrowed = narrow(findings, results, options);
    say(list_of_defects(results, findings, &narrowed, words[0]));
  } else {
    say(list_of_defects(results, findings, nullptr, words[0]));
  }
  return kSuccess;
}

ExitStatus issue_command(const std::string& file, const std::string& subject) {
  const Results results = read_results(results_path(file));
  const auto test = std::ranges::find(results.tests, subject, &TestResult::name);
  const bool is_test = test != results.tests.end();
  if (is_test && !has_failed(test->status)) {
    throw InvalidRun(
        fmt::format("{} did not fail: its status is {}", subject, name_of(test->status)));
  }
  if (is_test && (test->status != Status::known || !results.defects.contains(test->defect))) {
    say(issue_about(*test, results));
    return kSuccess;
  }
  const Findings findings = findings_of(results);
  const std::string complaint = fmt::format("{} has no defect or test '{}'", file, subject);
  say(issue_about(finding_with(is_test ? test->defect : subject, findings, complaint), results));
  return kSuccess;
}

}  // namespace runner
