#pragma once

#include <cstdint>
#include <string>

#include "runner/execution/selection.h"
#include "runner/results/secrets.h"

namespace runner {

// How hipsim treats memory. Litmus tests could not fail on its plain memory.
enum class SimulatedMemory { plain, strict };

// The command line of the test program: launcher, simulator, program, arguments.
class Launch {
 public:
  // Throws InvalidRun if a program is missing.
  explicit Launch(const RunOptions& options);

  const RunOptions& options() const { return options_; }

  const Secrets& secrets() const { return secrets_; }

  SimulatedMemory memory_for(const TestInfo& test) const;

  Strings command(int device, std::uint64_t seed, SimulatedMemory memory) const;

  // A command as a shell line, with the launcher's variables unexpanded.
  std::string shown(const Strings& command) const;

  // A shell line that runs the earlier `tests` and `test` in one process, without the runner.
  std::string replay(const TestInfo& test, Strings tests, int device, std::uint64_t seed) const;

 private:
  Strings words_up_to_program(SimulatedMemory memory) const;

  const RunOptions& options_;
  Secrets secrets_;
  Strings prefix_;  // up to the simulator's last option
  std::string program_;
  std::ptrdiff_t launcher_words_;
};

}  // namespace runner
