#include "kernels/atomics/kernel.h"

namespace hipcts::kernels {
namespace {

ATOMIC(Add, atomicAdd, operand);
ATOMIC(AddSystem, atomicAdd_system, operand);
ATOMIC(Sub, atomicSub, operand);
ATOMIC(SubSystem, atomicSub_system, operand);
ATOMIC(Min, atomicMin, operand);
ATOMIC(MinSystem, atomicMin_system, operand);
ATOMIC(Max, atomicMax, operand);
ATOMIC(MaxSystem, atomicMax_system, operand);
ATOMIC(And, atomicAnd, operand);
ATOMIC(AndSystem, atomicAnd_system, operand);
ATOMIC(Or, atomicOr, operand);
ATOMIC(OrSystem, atomicOr_system, operand);
ATOMIC(Xor, atomicXor, operand);
ATOMIC(XorSystem, atomicXor_system, operand);
ATOMIC(Exch, atomicExch, operand);
ATOMIC(ExchSystem, atomicExch_system, operand);
ATOMIC(Cas, atomicCAS, compare, operand);
ATOMIC(CasSystem, atomicCAS_system, compare, operand);
ATOMIC(Inc, atomicInc, operand);
ATOMIC(Dec, atomicDec, operand);

// HIP's functions of the same meaning may be loops or sums, and so never reach these instructions.
#if HIPCTS_AMD
ATOMIC(FetchSub, __atomic_fetch_sub, operand, __ATOMIC_RELAXED);
ATOMIC(FetchAnd, __atomic_fetch_and, operand, __ATOMIC_RELAXED);
ATOMIC(FetchOr, __atomic_fetch_or, operand, __ATOMIC_RELAXED);
#endif

template <typename T>
void add_integer(const char* type) {
  add_atomics<T, Add, Min, Max, And, Or, Xor, Exch, Cas>(type);
  add_atomics<T, AddSystem, MinSystem, MaxSystem, AndSystem, OrSystem, XorSystem, ExchSystem,
              CasSystem>(type);
  if constexpr (HIPCTS_AMD || sizeof(T) == 4) add_atomics<T, Sub, SubSystem>(type);
}

template <typename T>
void add_real(const char* type) {
  add_atomics<T, Add, AddSystem, Min, Max>(type);
  if constexpr (HIPCTS_AMD || sizeof(T) == 4) add_atomics<T, Exch, ExchSystem>(type);
  if constexpr (HIPCTS_AMD) {
    add_atomics<T, Sub, SubSystem, MinSystem, MaxSystem, Cas, CasSystem>(type);
  }
}

const bool kAdded = [] {
  add_integer<int>("Int");
  add_integer<unsigned>("Unsigned");
  add_integer<unsigned long long>("UnsignedLongLong");
  add_atomics<unsigned, Inc, Dec>("Unsigned");
  add_real<float>("Float");
  add_real<double>("Double");
#if HIPCTS_AMD
  add_integer<unsigned long>("UnsignedLong");
  add_atomics<unsigned, FetchSub, FetchAnd, FetchOr>("Unsigned");
  add_atomics<unsigned long long, FetchSub, FetchAnd, FetchOr>("UnsignedLongLong");
#else
  leave_out_kernels({"atomic* UnsignedLong", "__atomic_fetch_@(sub|and|or) *",
                     "atomicSub?(_system) @(UnsignedLongLong|Float|Double)",
                     "atomicExch?(_system) Double",
                     "atomic@(Min_system|Max_system|CAS|CAS_system) @(Float|Double)"});
#endif
#if HIPCTS_HAS_SIGNED_64_BIT_ATOMIC_EXTREMES
  add_atomics<long long, Min, Max, MinSystem, MaxSystem>("LongLong");
#else
  leave_out_kernels({"atomicM@(in|ax)?(_system) LongLong"});
#endif
  return true;
}();

}  // namespace
}  // namespace hipcts::kernels
