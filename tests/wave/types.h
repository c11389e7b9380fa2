#pragma once

#include <array>

namespace hipcts {

struct LaneType {
  const char* name;
  int bytes;
};

inline constexpr std::array<LaneType, 8> kScalarLaneTypes{{{"Int", 4},
                                                           {"Unsigned", 4},
                                                           {"Long", 8},
                                                           {"UnsignedLong", 8},
                                                           {"LongLong", 8},
                                                           {"UnsignedLongLong", 8},
                                                           {"Float", 4},
                                                           {"Double", 8}}};

}  // namespace hipcts
