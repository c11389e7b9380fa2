#pragma once

#include "sim/isa/check/checker.h"
#include "sim/isa/dispatch/code_cache.h"
#include "sim/isa/dispatch/kernel.h"
#include "sim/isa/dispatch/wave_pool.h"
#include "sim/isa/memory/strict_memory.h"
#include "sim/isa/report/wave_census.h"

namespace hipsim {

// What the work-groups on one host thread share.
struct GroupContext {
  const Kernel& kernel;
  CodeCache& code;
  WavePool& pool;
  HostThreadState host_thread;
  Junk junk;
  Checker* checker;      // null if nothing is checked
  StrictMemory* strict;  // null if memory is direct
  const Wave* running = nullptr;
};

// Room for a work-group: its waves and its memory. It takes one group after another.
class WorkGroup {
 public:
  explicit WorkGroup(GroupContext& context);
  WorkGroup(const WorkGroup&) = delete;
  WorkGroup& operator=(const WorkGroup&) = delete;
  ~WorkGroup();

  void start(u64 index);

  // Gives every wave a turn, in a seeded order. Throws WaveFault.
  void advance();

  bool ended() const { return live_ == 0; }

  void add_waves_to(WaveCensus& census) const;

 private:
  void add_wave();
  void run_slice(Wave& wave);
  void run_watched(Wave& wave, u32 budget);
  void complete_barrier();

  GroupContext& context_;
  std::vector<u32> memory_;
  std::vector<std::unique_ptr<Wave>> waves_;
  u32 live_ = 0;  // the waves that have not ended come first
  GroupPlace place_{};
  std::vector<u32> work_item_ids_;
  std::unique_ptr<GroupChecks> checks_;
};

Extent groups_in(const Dispatch& dispatch);

}  // namespace hipsim
