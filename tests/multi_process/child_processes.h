#pragma once

#include <hip/hip_runtime_api.h>

#include <atomic>
#include <functional>

namespace hipcts {

// Memory that a test's process shares with its children.
struct InterprocessState {
  // Waits until some process has called advance() `count` times in all. Ends the test if another
  // process has given up.
  void await(int count) const;
  // Returns the number of calls before this one.
  int advance() { return steps++; }

  hipIpcMemHandle_t memory;
  hipMemPoolPtrExportData pool_allocation;
  hipIpcEventHandle_t event;
  std::atomic<int> steps;
  std::atomic<bool> abandoned;
};

using ProcessBody = std::function<void(InterprocessState&)>;

// Runs `parent` here, and `child` in each of `count` new processes. Those run the current test
// again, so this call must be all that the test does. Their failures fail it.
void with_child_processes(int count, const ProcessBody& parent, const ProcessBody& child);

}  // namespace hipcts
