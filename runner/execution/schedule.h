#pragma once

#include <memory>
#include <vector>

#include "runner/execution/lane.h"
#include "runner/results/journal.h"

namespace runner {

// Runs `tests` on all lanes at once, then those that must run alone on the first. Each result
// goes to the journal and to `results`, whose `stopped` says why if the run ends early.
void run_tests(const Tests& tests, std::vector<Lane>& lanes, const RunOptions& options,
               Journal& journal, Results& results);

}  // namespace runner
