#pragma once

#include "sim/isa/dispatch/code_cache.h"
#include "sim/isa/dispatch/wave_pool.h"
#include "sim/isa/memory/caches.h"
#include "sim/machine/problem.h"

namespace hipsim {

// The parts of a GPU that outlast a dispatch.
struct ComputeUnits {
  const Architecture& architecture;
  const AddressSpace& memory;
  u64 seed;
  Problems checked;
  std::unique_ptr<Caches> caches{};  // in strict mode
  std::atomic<u64> strict_dispatches = 0;
  GlobalWaveSync global_sync{};
  WavePool waves{};
};

// Runs a dispatch's work-groups on this thread, and on more if it takes long and is not strict.
DispatchOutcome run_work_groups(ComputeUnits& units, CodeCache& code, const Dispatch& dispatch);

}  // namespace hipsim
