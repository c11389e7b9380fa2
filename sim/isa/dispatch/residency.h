#pragma once

#include "sim/isa/types.h"
#include "sim/machine/architecture.h"

namespace hipsim {

// What a work-group holds for as long as it runs.
struct GroupNeeds {
  u32 waves = 1;
  u32 vector_registers = 1;  // of each wave, as UnitStorage counts them
  u32 scalar_registers = 0;
  u32 group_memory = 0;          // in bytes
  bool spans_two_units = false;  // RDNA's WGP mode
};

// How many such groups the whole GPU runs at once. It is 0 if one is too large for a compute unit.
u32 resident_groups(const Architecture& gpu, const GroupNeeds& needs);

}  // namespace hipsim
