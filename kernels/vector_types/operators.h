#pragma once

#include "kernels/vector_types/members.h"

// Registers "<prefix>operators of float2" and so on. CUDA's vector types have no operators.
#if HIPCTS_AMD
#define VECTOR_OPERATORS(prefix, assigns, name, T)    \
  VECTOR_OPERATORS_OF(prefix, assigns, name##1, T, 1) \
  VECTOR_OPERATORS_OF(prefix, assigns, name##2, T, 2) \
  VECTOR_OPERATORS_OF(prefix, assigns, name##3, T, 3) \
  VECTOR_OPERATORS_OF(prefix, assigns, name##4, T, 4)
#else
#define VECTOR_OPERATORS(prefix, assigns, name, T)
#endif

#define VECTOR_OPERATORS_OF(prefix, assigns, Vector, T, rank)                  \
  const bool added_operators_of_##Vector = add_vector_kernel<VectorOperators>( \
      prefix "operators of " #Vector, use_operators<Vector, T, rank, assigns>);

#define USE_ASSIGNMENT(id, form, op, right) \
  if constexpr (kEveryForm && Assigns) {    \
    Vector assigned = a;                    \
    assigned op## = right;                  \
    store(out.binary[id][form], assigned);  \
  }

// A scalar shifted left by a vector is in isolated/scalar_shift.hip.
#define USE_BINARY(id, op, right)                                                                 \
  store(out.binary[id][kVectors], a op right);                                                    \
  if constexpr (kEveryForm) store(out.binary[id][kScalarRight], a op right.x);                    \
  if constexpr (kEveryForm && id != kShiftLeft) store(out.binary[id][kScalarLeft], a.x op right); \
  USE_ASSIGNMENT(id, kAssignVector, op, right)

#define USE_ARITHMETIC(id, op, right) \
  USE_BINARY(id, op, right)           \
  USE_ASSIGNMENT(id, kAssignScalar, op, right.x)

#define USE_COMPARISON(results, op)               \
  compare(out.results[kVectors], a op b);         \
  if constexpr (kEveryForm) {                     \
    compare(out.results[kScalarRight], a op b.x); \
    compare(out.results[kScalarLeft], a.x op b);  \
  }

namespace hipcts::kernels {

// Unless `Assigns`, it leaves out the operators that change an operand.
template <typename Vector, typename T, int Rank, bool Assigns>
__global__ void use_operators(MapArguments map) {
  constexpr bool kEveryForm = has_every_form(Rank, sizeof(T));
  const std::size_t row = global_index();
  if (row >= map.count) return;
  const VectorOperands& in = static_cast<const VectorOperands*>(map.columns[0])[row];
  VectorOperators& out = static_cast<VectorOperators*>(map.results)[row];
  const Vector a = contents<Vector>(in.a);
  const Vector b = contents<Vector>(in.b);
  const Vector divisor = contents<Vector>(in.divisor);

  unsigned mistyped = 0;
  const auto store = [&](VectorSlot& slot, auto result) {
    mistyped += !std::is_same<decltype(result), Vector>::value;
    contents<decltype(result)>(slot) = result;
  };
  const auto compare = [&](unsigned char& slot, auto result) {
    mistyped += !std::is_same<decltype(result), bool>::value;
    slot = result;
  };

  USE_ARITHMETIC(kAdd, +, b)
  USE_ARITHMETIC(kSubtract, -, b)
  USE_ARITHMETIC(kMultiply, *, b)
  USE_ARITHMETIC(kDivide, /, divisor)
  USE_COMPARISON(equal, ==)
  USE_COMPARISON(unequal, !=)
  if constexpr (std::is_integral<T>::value) {
    const Vector shift = contents<Vector>(in.shift);
    USE_BINARY(kRemainder, %, divisor)
    USE_BINARY(kBitAnd, &, b)
    USE_BINARY(kBitOr, |, b)
    USE_BINARY(kBitXor, ^, b)
    USE_BINARY(kShiftLeft, <<, shift)
    USE_BINARY(kShiftRight, >>, shift)
    store(out.unary[kComplemented], ~a);
  }
  if constexpr (std::is_signed<T>::value) store(out.unary[kNegated], -a);

  if constexpr (Assigns) {
    Vector changed[] = {a, a, a, a};
    store(out.unary[kPreIncremented], ++changed[0]);
    store(out.unary[kPreDecremented], --changed[1]);
    store(out.unary[kPostIncrementValue], changed[2]++);
    store(out.unary[kPostDecrementValue], changed[3]--);
    store(out.unary[kPostIncremented], changed[2]);
    store(out.unary[kPostDecremented], changed[3]);
  }
  out.mistyped = mistyped;
}

}  // namespace hipcts::kernels
