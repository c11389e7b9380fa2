#include "sim/isa/dispatch/residency.h"

#include <algorithm>

namespace hipsim {
namespace {

constexpr u32 kScalarRegisterGranule = 16;
// The driver always installs a trap handler.
constexpr u32 kTrapHandlerRegisters = 16;
// A group of one wave needs none.
constexpr u32 kBarriersPerUnit = 16;

u32 waves_per_simd(const Architecture& gpu, const GroupNeeds& needs) {
  const UnitStorage& has = gpu.storage;
  const u32 vectors = round_up_to(has.vector_register_granule, needs.vector_registers);
  const u32 waves = std::min(gpu.waves_per_simd, has.vector_registers / vectors);
  if (has.scalar_registers == 0) return waves;
  const u32 scalars =
      round_up_to(kScalarRegisterGranule, needs.scalar_registers) + kTrapHandlerRegisters;
  return std::min(waves, has.scalar_registers / scalars);
}

}  // namespace

u32 resident_groups(const Architecture& gpu, const GroupNeeds& needs) {
  const u32 units = needs.spans_two_units ? 2 : 1;
  u32 groups = units * gpu.simds_per_compute_unit * waves_per_simd(gpu, needs) / needs.waves;
  if (needs.waves > 1) groups = std::min(groups, units * kBarriersPerUnit);
  if (needs.group_memory > 0) {
    const u32 bytes = round_up_to(gpu.storage.group_memory_granule, needs.group_memory);
    groups = std::min(groups, units * gpu.storage.group_memory / bytes);
  }
  return groups * (gpu.compute_units / units);
}

}  // namespace hipsim
