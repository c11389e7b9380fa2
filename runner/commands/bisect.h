#pragma once

#include "runner/execution/selection.h"
#include "runner/results/results.h"

namespace runner {

// Says whether the stack of this run is good, bad or no use to `git bisect run`, and why.
ExitStatus conclude_bisect_step(const Results& results, const Tests& selected);

}  // namespace runner
