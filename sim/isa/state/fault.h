#pragma once

#include <optional>

#include "sim/isa/state/dispatch.h"
#include "sim/isa/types.h"

namespace hipsim {

// Thrown by an instruction to end the whole dispatch.
struct WaveFault {
  bool has_address() const {
    return kind == DispatchOutcome::Kind::page_fault ||
           kind == DispatchOutcome::Kind::aperture_violation;
  }

  DispatchOutcome::Kind kind;
  u64 address = 0;
  bool writing = false;
  std::optional<unsigned> lane{};  // if one is to blame
};

}  // namespace hipsim
