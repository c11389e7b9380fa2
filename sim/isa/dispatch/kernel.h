#pragma once

#include <array>
#include <vector>

#include "sim/isa/dispatch/residency.h"
#include "sim/isa/state/wave.h"

namespace hipsim {

using Extent = std::array<u32, 3>;

// What a kernel's descriptor asks its waves to start with (LLVM's AMDGPUUsage).
class Kernel {
 public:
  // Throws WaveFault.
  Kernel(const Architecture& architecture, const Dispatch& dispatch, MemoryPort& memory);

  const GroupNeeds& needs() const { return needs_; }
  u64 entry() const { return entry_; }
  u32 wave_size() const { return wave_size_; }
  u32 waves_for(u32 work_items) const { return (work_items + wave_size_ - 1) / wave_size_; }
  u32 group_memory() const { return group_memory_; }

  // The first vector registers of each wave of a group of that size, one wave after another.
  std::vector<u32> work_item_ids(const Extent& size) const;

  // Sets everything but the vector registers and the memories.
  void start(Wave& wave, const Extent& group, u32 index, u32 work_items) const;

 private:
  void set_architected_ids(Wave& wave, const Extent& group, u32 index) const;

  u64 entry_ = 0;
  u32 wave_size_ = 64;
  u32 mode_ = 0;
  u32 system_registers_ = 0;  // COMPUTE_PGM_RSRC2
  u32 group_memory_ = 0;      // in bytes, as hardware allocates it
  GroupNeeds needs_;
  bool packs_ids_ = false;
  bool has_architected_group_ids_ = false;
  bool gets_scratch_offset_ = false;
  std::vector<u32> user_registers_;
};

}  // namespace hipsim
