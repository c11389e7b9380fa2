#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "sim/isa/state/junk.h"
#include "sim/isa/state/wave.h"

namespace hipsim {

// As in hardware, a wave finds in its registers what the last one left, and at first junk.
class WavePool {
 public:
  std::unique_ptr<Wave> take(Junk& junk) {
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      auto wave = std::move(idle_.back());
      idle_.pop_back();
      return wave;
    }
    auto wave = std::make_unique<Wave>();
    junk.fill(wave->scalars);
    junk.fill(wave->vectors);
    return wave;
  }

  void give_back(std::unique_ptr<Wave> wave) {
    constexpr std::size_t kWordsWorthKeeping = 1 << 16;
    if (wave->private_memory.size() > kWordsWorthKeeping) wave->private_memory = std::vector<u32>();
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(wave));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Wave>> idle_;
};

}  // namespace hipsim
