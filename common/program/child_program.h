#pragma once

#include <string>
#include <vector>

namespace hipcts {

struct ChildRun {
  int status = -1;     // as waitpid gives it; negative if the program did not start
  std::string output;  // both streams, or why it did not start
};

// Runs the file `arguments[0]` to its end.
ChildRun run_child(std::vector<std::string> arguments, char* const* environment);

}  // namespace hipcts
