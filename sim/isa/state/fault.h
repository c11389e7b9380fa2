#pragma once

#include "sim/isa/state/dispatch.h"
#include "sim/isa/types.h"

namespace hipsim {

// Thrown by an instruction to end the whole dispatch.
struct WaveFault {
  DispatchOutcome::Kind kind;
  u64 address = 0;
  bool writing = false;
};

}  // namespace hipsim
