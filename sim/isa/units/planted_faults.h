#pragma once

#include "sim/isa/units/executable.h"

namespace hipsim {

// Gives the instruction the faults that its kind of work can have.
void add_fault_sites(Executable& executable);

}  // namespace hipsim
