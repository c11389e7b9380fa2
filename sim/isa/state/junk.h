#pragma once

#include <span>

#include "sim/isa/types.h"

namespace hipsim {

// Seeded noise (SplitMix64), for fresh storage and for the order of waves.
class Junk {
 public:
  explicit Junk(u64 seed) : state_(seed) {}

  u64 next() {
    u64 bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  void fill(std::span<u32> words) {
    const u64 bits = next();
    u32 word = bits;
    const u32 step = bits >> 32 | 1;
    for (u32& target : words) target = word += step;
  }

 private:
  u64 state_;
};

}  // namespace hipsim
