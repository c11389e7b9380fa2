#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "runner/execution/event_stream.h"
#include "runner/execution/launch.h"
#include "runner/execution/process.h"
#include "runner/execution/selection.h"
#include "runner/results/attempt.h"

namespace runner {

// One process of the test program. Any call may throw Interrupted.
class Worker {
 public:
  // This, list(), identify() and probe() throw InvalidRun with the program's own words.
  Worker(const Launch& launch, int device, SimulatedMemory memory = SimulatedMemory::plain);

  SimulatedMemory memory() const { return memory_; }

  // Those that the program is built for, such as gfx90a:xnack+.
  const Strings& architectures() const { return architectures_; }

  Tests list();

  // Digests of the program and its modules.
  Facts identify();

  // Touches the device, so the process is no longer fresh.
  Stack probe();

  // A timeout of 0 is none.
  Attempt run(const std::string& test, std::uint64_t seed, double timeout);

  // Whether it ended with an exit status that may be its launcher's and not its own.
  bool may_have_status_of_launcher() const {
    return !launch_.options().launcher.empty() && process_.fatal_signal() == 0;
  }

  // Whether it can take another test.
  bool is_usable() const { return usable_; }

  // Whether it can, and the device still runs a kernel for it.
  bool still_answers();

  // Lets the process exit. The outcome is pass unless it does that badly.
  Attempt quit();

 private:
  using Listener = std::function<void(const Event&)>;

  Attempt exchange(const std::string& command, double timeout, const Listener& listen);
  void ask(const std::string& command, const std::string& on_failure, const Listener& listen);
  double patience() const;

  const Launch& launch_;
  int device_;
  SimulatedMemory memory_;
  EventStream events_;
  Process process_;
  Strings architectures_;
  bool usable_ = true;
};

}  // namespace runner
