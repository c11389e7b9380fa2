#pragma once

#include <map>
#include <mutex>
#include <string>

#include "sim/isa/state/wave.h"

namespace hipsim {

// Where the waves of an interrupted dispatch are. Its threads add them at once.
class WaveCensus {
 public:
  void add(const Wave& wave);

  std::string describe(u64 groups_not_started) const;

 private:
  struct Crowd {
    u32 waves = 0;
    bool at_barrier = false;
    std::string instruction;
    GroupPlace first_group{};
    u32 first_rank = 0;
  };

  std::mutex mutex_;
  std::map<u64, Crowd> by_address_;
};

}  // namespace hipsim
