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

std::string first_line_of(const TestResult& test) {
  return test.message.substr(0, test.message.find('\n'));
}

std::string reason_for(const TestResult& test) {
  if (test.outcome == Status::skip) return "only skipped: " + first_line_of(test);
  return (test.ran() ? "only a crash or hang: " : "only an error: ") + first_line_of(test);
}

Checked checked_by(const TestResult& test) {
  // A test that dies may not have come as far as the function.
  if (test.outcome != Status::pass && test.outcome != Status::fail) return Checked::nothing;
  const std::string first_line = first_line_of(test);
  if (api::says_unbuilt(first_line)) return Checked::unbuilt;
  // The second is a test of behaviour that was turned away.
  if (matches_any({"*Refus*", "*NotSupported*", "*Unsupported*"}, test.name) ||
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
      if (checked == Checked::nothing && known.why_unchecked.empty()) {
        known.why_unchecked = reason_for(test);
      }
    }
  }
}

}  // namespace runner
