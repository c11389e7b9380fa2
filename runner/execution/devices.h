#pragma once

#include <vector>

#include "runner/execution/launch.h"

namespace runner {

// The device that the stack is read from: --device, the GPU that ctest allotted, or 0.
int first_device(const RunOptions& options);

// The devices to spread workers over. Unless one was chosen, they are all real GPUs of the same
// model as the first; each that is left out adds a warning.
std::vector<int> usable_devices(const Launch& launch, const Stack& first, Strings& warnings);

}  // namespace runner
