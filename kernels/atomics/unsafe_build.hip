// Built with -munsafe-fp-atomics, which only AMD's compiler has.
#include "kernels/atomics/safety.h"

#if HIPCTS_AMD
namespace hipcts::kernels {
namespace {

ATOMIC(Add, atomicAdd, operand);
ATOMIC(Sub, atomicSub, operand);
ATOMIC(Min, atomicMin, operand);
ATOMIC(Max, atomicMax, operand);

template <typename T>
bool add_real(const char* type) {
  add_atomics<T, Add, Sub, Min, Max>(type);
  SafetyForms<Add>::add<T>(type);
  return true;
}

const bool kAdded = add_real<float>("FloatBuiltUnsafe") && add_real<double>("DoubleBuiltUnsafe");

}  // namespace
}  // namespace hipcts::kernels
#else
LEFT_OUT_KERNELS("* @(Float|Double)BuiltUnsafe");
#endif
