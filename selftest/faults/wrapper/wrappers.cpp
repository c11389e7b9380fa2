#include "selftest/faults/wrapper/call.h"

#define HIP_ARGUMENT(name) faults::describe(#name, name)
#define HIP_FUNCTION(Result, function, symbol, major, minor, parameters, names, ...)     \
  extern "C" __attribute__((visibility("default"))) Result symbol parameters {           \
    return faults::intercept<Result>(function, #symbol, {__VA_ARGS__}, [&](void* real) { \
      return reinterpret_cast<Result(*) parameters>(real) names;                         \
    });                                                                                  \
  }
#include "api/c_functions.inc"
