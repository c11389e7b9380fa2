#pragma once

#include <array>
#include <mutex>

#include "sim/isa/types.h"
#include "sim/machine/architecture.h"

namespace hipsim {

// The device's counting barriers, on which waves of different work-groups meet.
class GlobalWaveSync {
 public:
  void initialise(u32 resource, u32 others) {
    const std::lock_guard lock(mutex_);
    barriers_[resource].missing = others;
  }

  // Returns the round that the wave has joined. The last to come sets the count for the next.
  u64 arrive(u32 resource, u32 others) {
    const std::lock_guard lock(mutex_);
    Barrier& barrier = barriers_[resource];
    if (barrier.missing-- > 0) return barrier.round;
    barrier.missing = others;
    return barrier.round++;
  }

  bool has_ended(u32 resource, u64 round) {
    const std::lock_guard lock(mutex_);
    return barriers_[resource].round > round;
  }

 private:
  struct Barrier {
    u32 missing = 0;
    u64 round = 0;
  };

  std::mutex mutex_;
  std::array<Barrier, kGlobalBarriers> barriers_{};
};

}  // namespace hipsim
