#pragma once

#include <cstdint>

namespace hipcts {

// What one thread is given, for a function that works across the lanes of a wave.
struct Lane {
  std::uint64_t value;
  std::uint64_t group;  // the lanes that call together with this one; 0 if it does not call
  int operand;
  int width;
  int side;  // which way it goes where a group is split in two
};

struct LaneArguments {
  const Lane* lanes;
  std::uint64_t* results;
  int* has_documented_type;
};

}  // namespace hipcts
