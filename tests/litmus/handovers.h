#pragma once

#include "kernels/litmus/handovers.h"
#include "tests/litmus/trials.h"

namespace hipcts::litmus {

using kernels::litmus::Handover;

struct HandoverRound {
  Handover arguments;
  unsigned blocks;

  unsigned threads() const { return blocks * kernels::litmus::kHandoverBlock; }
  Launch in(hipStream_t stream) const {
    return {blocks, kernels::litmus::kHandoverBlock, 0, stream};
  }
};

// `hand_over` writes the round's message to every slot, and has each read into `seen`, which is in
// pinned memory. All must see the message, except in the twin, where nothing orders the two.
void expect_handed_over(const std::string& program, Memory memory,
                        const std::function<void(const HandoverRound&)>& hand_over,
                        std::source_location where = std::source_location::current());

}  // namespace hipcts::litmus
