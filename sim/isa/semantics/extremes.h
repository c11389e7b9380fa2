#pragma once

// Minimums and maximums, of integers and of floats.

#include "sim/isa/semantics/floats.h"

namespace hipsim {

template <class T>
T min2(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return a < b ? a : b;
  } else {
    return float_min(a, b);
  }
}

template <class T>
T max2(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return a > b ? a : b;
  } else {
    return float_max(a, b);
  }
}

template <class T>
T min3(T a, T b, T c) {
  return min2(min2(a, b), c);
}

template <class T>
T max3(T a, T b, T c) {
  return max2(max2(a, b), c);
}

template <class T>
T max_then_min(T a, T b, T c) {
  return min2(max2(a, b), c);
}

template <class T>
T min_then_max(T a, T b, T c) {
  return max2(min2(a, b), c);
}

}  // namespace hipsim
