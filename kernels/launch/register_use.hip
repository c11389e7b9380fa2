#include "common/device/portability.h"
#include "kernels/launch/register_use.h"
#include "kernels/launch/take_registers.h"

namespace hipcts::kernels {

#if HIPCTS_AMD

#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define ACCUMULATOR(number) "a" #number
#else
#define ACCUMULATOR(number) "v0"
#endif

// The counts lie on both sides of the steps at which some GPU loses a wave.
#define FOR_EACH_KERNEL(X)                               \
  X(scalar, up_to_s15, "s15")                            \
  X(scalar, up_to_s47, "s47")                            \
  X(scalar, up_to_s57, "s57")                            \
  X(scalar, up_to_s63, "s63")                            \
  X(scalar, up_to_s69, "s69")                            \
  X(scalar, up_to_s73, "s73")                            \
  X(scalar, up_to_s77, "s77")                            \
  X(scalar, up_to_s85, "s85")                            \
  X(scalar, up_to_s89, "s89")                            \
  X(scalar, up_to_s95, "s95")                            \
  X(vector, up_to_v23, "v23")                            \
  X(vector, up_to_v47, "v47")                            \
  X(vector, up_to_v63, "v63")                            \
  X(vector, up_to_v64, "v64")                            \
  X(vector, up_to_v72, "v72")                            \
  X(vector, up_to_v80, "v80")                            \
  X(vector, up_to_v96, "v96")                            \
  X(vector, up_to_v103, "v103")                          \
  X(vector, up_to_v120, "v120")                          \
  X(vector, up_to_v128, "v128")                          \
  X(vector, up_to_v144, "v144")                          \
  X(vector, up_to_v168, "v168")                          \
  X(vector, up_to_v192, "v192")                          \
  X(vector, up_to_v255, "v255")                          \
  X(vector, up_to_v60_and_a7, "v60", ACCUMULATOR(7))     \
  X(vector, up_to_v31_and_a127, "v31", ACCUMULATOR(127)) \
  X(vector, up_to_v255_and_a255, "v255", ACCUMULATOR(255))

#define DEFINE_KERNEL(name, ...)                                                \
  extern "C" __global__ void __launch_bounds__(kRegisterKernelThreads) name() { \
    TAKE_REGISTERS(__VA_ARGS__);                                                \
  }
#define DEFINE_WITH_BOTH_KINDS(kind, name, ...) DEFINE_KERNEL(name, "s1", "v1", __VA_ARGS__)
FOR_EACH_KERNEL(DEFINE_WITH_BOTH_KINDS)
DEFINE_KERNEL(only_up_to_s15, "s15")
DEFINE_KERNEL(only_up_to_v191, "v191")

std::vector<RegisterKernel> register_kernels() {
#define LIST_KERNEL(kind, name, ...) {Registers::kind, #name, name},
  return {{Registers::only_scalar, "only_up_to_s15", only_up_to_s15},
          {Registers::only_vector, "only_up_to_v191", only_up_to_v191},
          FOR_EACH_KERNEL(LIST_KERNEL)};
}

#else

std::vector<RegisterKernel> register_kernels() { return {}; }

#endif

}  // namespace hipcts::kernels
