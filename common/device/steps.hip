#include "common/device/portability.h"
#include "common/device/steps.h"

namespace hipcts::kernels {

// No atomics: not every host carries them, and steps that are ordered need none.
__global__ void log_step(StepLog* log, unsigned step) {
  volatile StepLog& shared = *log;
  const unsigned count = shared.count;
  if (count >= StepLog::kCapacity) return;
  shared.steps[count] = step;
  __threadfence_system();
  shared.count = count + 1;
  __threadfence_system();
}

__global__ void triple_and_add(unsigned* to, const unsigned* from, unsigned count,
                               unsigned addend) {
  const std::size_t i = global_index();
  if (i < count) to[i] = from[i] * 3 + addend;
}

}  // namespace hipcts::kernels
