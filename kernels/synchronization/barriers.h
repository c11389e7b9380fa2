#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

inline constexpr unsigned kLargestBlock = 1024;
inline constexpr unsigned kExchangeRounds = 5;
inline constexpr unsigned kExchangeTile = 16;
inline constexpr unsigned kVotingRounds = 8;

// In each round every thread stores its value in its slot, waits, adds the value of its source to
// three times its own, and waits again. The arrays have an element for each thread of all grids.
struct ExchangeArguments {
  unsigned* values;
  const unsigned* sources;
  unsigned* slots;  // null for shared memory
  unsigned first_thread;
};

// Each thread votes kVotingRounds times running. The arrays hold one round after another.
struct VotingArguments {
  const int* predicates;
  int* results;
};

// Each thread stores its value in its slot, calls the fence and increments its group's counter. The
// last of a group to do so collects the group's slots. Of `group_size * groups` threads in a row,
// those `groups` apart form a group.
struct FenceArguments {
  const unsigned* values;
  unsigned* slots;
  unsigned* counters;  // zeros, one for each group
  unsigned* collected;
  unsigned groups;
  unsigned group_size;
};

inline constexpr unsigned kHostExchangeWords = 96;

// The side whose turn it is adds to each of the words, and then counts `turn` up.
struct HostExchange {
  unsigned words[kHostExchangeWords];
  unsigned turn;  // even for the device
};

// For one thread, which adds 1 on each of its turns and gives up if the host stops answering.
__global__ void take_turns_with_host(HostExchange* shared, unsigned turns);

}  // namespace hipcts::kernels
