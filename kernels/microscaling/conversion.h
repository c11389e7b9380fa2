#pragma once

#include "common/device/function.h"
#include "kernels/microscaling/options.h"
#include "kernels/microscaling/platform.h"

// A row for tests/microscaling/conversion.h: an expression of `x` and of the options `with`.
#define CONVERSION(name, To, From, ...) \
  DEVICE_FUNCTION(name, To, (From x, [[maybe_unused]] hipcts::kernels::MxOptions with), __VA_ARGS__)

// f(x, ...)
#define FUNCTION(To, f, From, ...) CONVERSION(#f, To, From, f(x, __VA_ARGS__))
#define OPERATOR(To, T) CONVERSION(#T ".operator " #To, To, T, x.operator To())

namespace hipcts::kernels {

// For a conversion that takes its lanes as two arguments.
template <typename T>
struct Halves {
  T first;
  T second;
};

}  // namespace hipcts::kernels
