#include "runner/coverage/evidence.h"

#include "api/unbuilt.h"

namespace runner {
namespace {

// "cooperative_groups::thread_block::sync" counts for thread_block.
std::string name_in(const Api& api, const std::string& covered) {
  for (const std::string& part : split(covered, ':')) {
    if (api.functions.contains(part)) return part;
  }
  return covered;
}

Checked checked_by(const TestResult& test) {
  if (!test.ran()) return Checked::nothing;
  const std::string first_line = test.message.substr(0, test.message.find('\n'));
  if (api::says_unbuilt(first_line)) return Checked::unbuilt;
  // The second is a test of behaviour that was turned away.
  if (test.name.find("Refus") != std::string::npos ||
      first_line.find("returned hipErrorNotSupported") != std::string::npos) {
    return Checked::refusals;
  }
  return Checked::behaviour;
}

}  // namespace

void add_evidence(EvidenceByName& evidence, const Api& api, const Results& results) {
  for (const TestResult& test : results.tests) {
    const Checked checked = checked_by(test);
    for (const std::string& covered : test.covers) {
      Evidence& known = evidence[name_in(api, covered)];
      if (checked < known.checked) known = {checked, {}, ""};
      if (checked != known.checked) continue;
      known.tests.insert(test.name);
      if (checked == Checked::nothing && known.why_none_ran.empty()) {
        known.why_none_ran = (test.outcome == Status::skip ? "only skipped: " : "only an error: ") +
                             test.message.substr(0, test.message.find('\n'));
      }
    }
  }
}

}  // namespace runner
