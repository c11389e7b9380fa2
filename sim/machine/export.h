#pragma once

#include "sim/machine/gap.h"

// For the functions with which the simulator stands in for another library.
#define HIPSIM_EXPORT extern "C" __attribute__((visibility("default")))

// One that is not simulated. The label spares us its signature.
#define HIPSIM_GAP(name)                          \
  HIPSIM_EXPORT void gap_##name() __asm__(#name); \
  void gap_##name() { hipsim::stop_at_gap(#name); }
