#pragma once

#include <vector>

#include "common/check/numeric_table.h"
#include "common/reference/narrow_float.h"

// The tables that half and bfloat16 share, for kernels/half/families.h. HIP's headers say little
// more than each function's name, so the meanings are those of cuda_fp16.h and cuda_bf16.h.
// A `type` is a single value or a pair; a `format` stands for both.
namespace hipcts::narrow {

using reference::Format;
using Rows = std::vector<NumericRow>;

// shared_functions.cpp
Rows arithmetic_rows(const Shape& type);
Rows min_max_rows(const Shape& type);
Rows math_rows(const Shape& type);
Rows reciprocal_rows(const Shape& type);
Rows comparison_rows(const Format& format);
// __hequ2 and its kin, which only half has kernels for.
Rows unordered_pair_rows(const Format& format);
// __hadd_rn and its kin, alone and beside an operation that they might be fused with.
Rows unfused_rows(const Shape& type);

// shared_lanes.cpp
Rows lane_rows(const Format& format);
Rows float_conversion_rows(const Format& format);
Rows raw_rows(const Format& format);
Rows constant_rows(const Format& format);

// shared_operators.cpp
Rows operator_rows(const Shape& type);
NumericRow assignment_row(const Shape& to, const Shape& from);
Rows construct_and_assign_rows(const Format& format, const std::vector<Format>& sources);
Rows class_conversion_rows(const Format& format);

inline reference::Exact sum(const reference::Operands& x) { return x[0] + x[1]; }
inline reference::Exact difference(const reference::Operands& x) { return x[0] - x[1]; }
inline reference::Exact product(const reference::Operands& x) { return x[0] * x[1]; }
inline reference::Exact quotient(const reference::Operands& x) { return x[0] / x[1]; }
inline reference::Exact negation(const reference::Operands& x) { return -x[0]; }
inline reference::Exact fused(const reference::Operands& x) {
  return reference::multiply_add(x[0], x[1], x[2]);
}

using Relation = std::function<bool(reference::Number, reference::Number)>;

// `x` has all lanes of one argument, and then those of the other.
inline int lanes_where(const Relation& holds, const reference::Operands& x) {
  const int lanes = x.count / 2;
  int count = 0;
  for (int i = 0; i < lanes; ++i) count += holds(x[i], x[lanes + i]);
  return count;
}

inline reference::Definition in_all_lanes(Relation holds) {
  return [holds = std::move(holds)](const reference::Operands& x) {
    return lanes_where(holds, x) == x.count / 2;
  };
}

}  // namespace hipcts::narrow
