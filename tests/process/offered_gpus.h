#pragma once

#include <string>
#include <vector>

#include "tests/process/programs.h"

namespace hipcts {

// A GPU that the run may use, and that a test may therefore show to another process.
struct OfferedGpu {
  std::string bus_id;
  std::string rocr_entry;  // for ROCR_VISIBLE_DEVICES
  std::string hip_entry;   // for the other variables, under `only_these`
  std::string uuid;        // "GPU-0123456789abcdef"; empty unless it names this GPU alone
};

struct OfferedGpus {
  std::vector<OfferedGpu> gpus;
  // Takes the place of the run's own variables. On AMD it hides all other GPUs in ROCr, so that
  // they stay hidden even if HIP ignores the variable under test.
  EnvironmentChanges only_these;
};

// The run's device and, if `count` is 2, another of its model; in the order that they have with no
// variable set. Skips the test if there are too few.
OfferedGpus offer_gpus(int count);

}  // namespace hipcts
