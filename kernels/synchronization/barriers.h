#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

inline constexpr unsigned kLargestBlock = 1024;
inline constexpr unsigned kExchangeRounds = 5;
inline constexpr unsigned kExchangeTile = 16;
inline constexpr unsigned kVotingRounds = 8;

// In each round every thread posts its value, waits, adds the value of its source to three times
// its own, and waits again. The arrays have an element for each thread of all grids.
struct ExchangeArguments {
  unsigned* values;
  const unsigned* sources;
  unsigned* mailboxes;  // null for shared memory
  unsigned first_thread;
};

// Each thread votes kVotingRounds times running. The arrays hold one round after another.
struct VotingArguments {
  const int* predicates;
  int* results;
};

// Each thread posts a message and takes a ticket, and the last of a team collects the team's
// messages. Of `team_size * teams` threads in a row, those `teams` apart form a team.
struct TicketArguments {
  const unsigned* messages;
  unsigned* mailboxes;
  unsigned* tickets;  // zeros, one for each team
  unsigned* collected;
  unsigned teams;
  unsigned team_size;
};

inline constexpr unsigned kLetterWords = 96;

// The side whose turn it is adds to each word of the letter, and then counts `turn` up.
struct Correspondence {
  unsigned letter[kLetterWords];
  unsigned turn;  // even for the device
};

// For one thread, which adds 1 on each of its turns and gives up if the host stops answering.
__global__ void correspond(Correspondence* shared, unsigned turns);

}  // namespace hipcts::kernels
