#pragma once

namespace hipcts::kernels {

enum class VariableSpace { device, constant, managed };

inline constexpr unsigned kVariableWords = 16;

// What each variable starts with.
#define HIPCTS_FIRST_WORDS(first)                                                               \
  {first,     first + 1, first + 2,  first + 3,  first + 4,  first + 5,  first + 6,  first + 7, \
   first + 8, first + 9, first + 10, first + 11, first + 12, first + 13, first + 14, first + 15}

constexpr unsigned first_word_in(VariableSpace space) {
  return 1000 * (1 + static_cast<unsigned>(space));
}

}  // namespace hipcts::kernels
