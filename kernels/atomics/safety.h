#pragma once

#include <string>

#include "kernels/atomics/kernel.h"

namespace hipcts::kernels {

// The forms that override -munsafe-fp-atomics. Each file that uses them is built with other flags,
// and passes a type of its own as File to get kernels of its own.
template <typename File>
struct SafetyForms {
  ATOMIC(SafeAdd, safeAtomicAdd, operand);
  ATOMIC(SafeMin, safeAtomicMin, operand);
  ATOMIC(SafeMax, safeAtomicMax, operand);
  ATOMIC(UnsafeAdd, unsafeAtomicAdd, operand);
  ATOMIC(UnsafeMin, unsafeAtomicMin, operand);
  ATOMIC(UnsafeMax, unsafeAtomicMax, operand);

  template <typename T>
  static void add(const std::string& type) {
    add_atomics<T, SafeAdd, UnsafeAdd>(type);
    if constexpr (HIPCTS_HAS_SAFE_ATOMIC_EXTREMES) {
      add_atomics<T, SafeMin, SafeMax, UnsafeMin, UnsafeMax>(type);
    } else {
      leave_out_kernels({"?(un)safeAtomicM@(in|ax) *"});
    }
  }
};

}  // namespace hipcts::kernels
