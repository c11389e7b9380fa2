#pragma once

#include <map>
#include <set>
#include <string>

#include "runner/coverage/api.h"
#include "runner/results/results.h"

namespace runner {

// How far a test got with the functions that it covers, the furthest first.
enum class Checked { behaviour, refusals, unbuilt, nothing };

// What the results say about one name: the furthest that any test got, and which tests did.
struct Evidence {
  Checked checked = Checked::nothing;
  std::set<std::string> tests;
  std::string why_unchecked;
};

using EvidenceByName = std::map<std::string, Evidence>;

void add_evidence(EvidenceByName& evidence, const Api& api, const Results& results);

}  // namespace runner
