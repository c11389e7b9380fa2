#pragma once

#include <stdexcept>

namespace runner {

struct Interrupted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// From now on SIGINT, SIGTERM and SIGHUP only set a flag, and failed writes only return errors.
void catch_signals();

void throw_if_interrupted();

}  // namespace runner
