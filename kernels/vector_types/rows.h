#pragma once

#include <cstddef>

#include "common/device/function_table.h"

// What the kernels of the vector types take and give. Each has a row of its own for each thread.

// X(name, component): the types name1 to name4.
#define HIPCTS_COMMON_VECTOR_TYPES(X) X(int, int) X(float, float) X(double, double)
#define HIPCTS_VECTOR_TYPES(X)  \
  HIPCTS_COMMON_VECTOR_TYPES(X) \
  X(char, signed char)          \
  X(uchar, unsigned char)       \
  X(short, short)               \
  X(ushort, unsigned short)     \
  X(uint, unsigned)             \
  X(long, long)                 \
  X(ulong, unsigned long)       \
  X(longlong, long long)        \
  X(ulonglong, unsigned long long)

namespace hipcts::kernels {

// Room for any vector, which lies at its start.
struct alignas(32) VectorSlot {
  unsigned char bytes[32];
};

struct VectorOperands {
  VectorSlot a;
  VectorSlot b;
  VectorSlot divisor;  // no integer in it is 0 or -1
  VectorSlot shift;    // less than the component's width
};

struct VectorMembers {
  VectorSlot made;     // by make_*, of the components of a
  VectorSlot read;     // the members of a, last first
  VectorSlot written;  // b, after each member but x was given that of a
  unsigned size;
  unsigned alignment;
  TypeSketch component;
  unsigned make_gives_the_type;
};

enum BinaryOperator {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kBitAnd,
  kBitOr,
  kBitXor,
  kShiftLeft,
  kShiftRight,
  kBinaryOperators,
};

// A scalar is the x of the operand whose place it takes.
enum OperandForm {
  kVectors,
  kScalarRight,
  kScalarLeft,
  kAssignVector,
  kAssignScalar,
  kOperandForms,
};

enum UnaryResult {
  kNegated,
  kComplemented,
  kPreIncremented,
  kPreDecremented,
  kPostIncrementValue,
  kPostDecrementValue,
  kPostIncremented,
  kPostDecremented,
  kUnaryResults,
};

struct VectorOperators {
  VectorSlot binary[kBinaryOperators][kOperandForms];
  VectorSlot unary[kUnaryResults];
  unsigned char equal[kAssignVector];
  unsigned char unequal[kAssignVector];
  unsigned mistyped;  // how many results were neither the vector type nor, if compared, bool
};

// The further forms are templates over kVectors that are slow to compile. Each component type has
// them at one rank, and each rank has them for three component types.
constexpr bool has_every_form(int rank, std::size_t component_size) {
  return rank == 2 || component_size == 4;
}

}  // namespace hipcts::kernels
