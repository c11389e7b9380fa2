#pragma once

#include <string>

#include "runner/expectations/expectation.h"

namespace reproducers {

// The stack to try reproducers on.
struct Bench {
  runner::Results results;
  bool is_newest_release = false;
  std::string folder;  // keeps what was compiled, from one run to the next
};

struct Trial {
  enum Ending { right, wrong, cannot_tell, unbuilt, other };

  Ending ending = other;
  std::string output;
  std::string objection;  // empty if the reproducer agrees with its entry
};

// Compiles the entry's reproducer unless that has been done, runs it, and holds it to the entry.
Trial try_reproducer(const runner::Expectation& entry, const Bench& bench);

std::string name_of(Trial::Ending ending);

}  // namespace reproducers
