#include "runner/results/findings.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace runner {
namespace {

Strings covered_by(const std::vector<const TestResult*>& tests) {
  std::set<std::string> names;
  for (const TestResult* test : tests) names.insert(test->covers.begin(), test->covers.end());
  return {names.begin(), names.end()};
}

// Of two with the same impact, the one that reaches further is worse.
auto order_of(const Finding& finding) {
  const Defect& defect = finding.defect;
  return std::tuple(defect.group(), defect.rank(), finding.state, !defect.affects_any_program(),
                    -std::ssize(finding.tests));
}

}  // namespace

std::string name_of(State state) {
  return std::array{"showed", "unchecked", "absent"}[static_cast<int>(state)];
}

Findings findings_of(const Results& results) {
  std::map<std::string, Finding> by_id;
  for (const auto& [id, defect] : results.defects) by_id[id].defect = defect;
  for (const TestResult& test : results.tests) {
    for (const std::string& id : test.failed_through()) by_id[id].tests.push_back(&test);
    if (!has_passed(test.status)) continue;
    if (!test.defect.empty()) by_id[test.defect].state = State::absent;
    for (const std::string& id : test.absent_defects) by_id[id].state = State::absent;
  }
  Findings findings;
  for (auto& [id, finding] : by_id) {
    if (id == kBaselineDefect || finding.defect.unsimulated) continue;
    finding.id = id;
    if (!finding.tests.empty()) finding.state = State::showed;
    if (finding.defect.affects.empty()) finding.defect.affects = covered_by(finding.tests);
    findings.push_back(std::move(finding));
  }
  std::ranges::stable_sort(findings, {}, order_of);
  return findings;
}

}  // namespace runner
