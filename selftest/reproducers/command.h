#pragma once

#include <optional>

#include "runner/expectations/expectation.h"

namespace reproducers {

// A reproducer's first line: "// hipcc FLAGS ID.hip -o ID && ./ID", or without the last part.
struct Command {
  runner::Strings flags;
  bool runs = false;  // otherwise the defect is that it does not compile
};

// Nothing if the line has another form.
std::optional<Command> command_of(const runner::Expectation& entry);

}  // namespace reproducers
