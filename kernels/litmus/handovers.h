#pragma once

#include <hip/hip_runtime_api.h>

#include "kernels/litmus/stress.h"

// Message passing with plain accesses alone, across a barrier or the end of a kernel.
namespace hipcts::kernels::litmus {

// A slot is a line of its own. Its first word is the message; the second is never written.
inline constexpr unsigned kSlotWords = 32;

inline constexpr unsigned kHandoverBlock = 128;
inline constexpr unsigned kHandoverTile = 8;

// Each thread writes `message` to its slot, and reads into `seen` that of a partner.
struct Handover {
  unsigned* slots;
  unsigned* seen;
  unsigned message;
  Stress stress;
  bool is_ordered;     // false for the twin, which leaves the barrier out
  unsigned* arrivals;  // of blocks, from 0
};

// The halves of that, for two kernels. A thread of the first also reads the partner's line.
__global__ void write_messages(Handover handover);
__global__ void read_messages(Handover handover);

}  // namespace hipcts::kernels::litmus
