#pragma once

#include "common/harness.h"

namespace hipcts {

// The Haar transform of one length on the device, in as many passes as it takes.
class DeviceHaar {
 public:
  // A block has a thread for each pair, so it can hold one level more than log2 of its size.
  static unsigned most_levels_per_pass();

  DeviceHaar(const std::vector<float>& input, unsigned levels_per_pass, MemoryKind kind);

  // These launch, and do not wait.
  void decompose() const;
  void reconstruct() const;

  const Buffer<float>& output() const { return output_; }

 private:
  struct Pass {
    unsigned length;
    unsigned levels;
    Launch shape() const;
  };

  std::vector<Pass> passes_;  // finest first
  Buffer<float> input_;
  Buffer<float> output_;
  std::vector<Buffer<float>> between_passes_;
};

}  // namespace hipcts
