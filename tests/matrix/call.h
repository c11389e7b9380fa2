#pragma once

#include <string>
#include <vector>

#include "common/reference/matrices.h"
#include "common/reference/matrix_layout.h"
#include "common/reference/number_format.h"
#include "kernels/matrix/variants.h"

namespace hipcts::matrix {

using namespace kernels::matrix;
using reference::Format;
using reference::Matrices;

// A builtin with one choice of its controls, and what the documents make of that on this GPU.
struct Call {
  Call(const Builtin& builtin, const Variant& variant);

  Builtin builtin;
  Variant variant;
  reference::MatrixLayout layout;
  Format a;
  Format b;
  Format d;
};

// "cbsz 1, abid 1"; empty for the plain call.
std::string describe_controls(const Variant& variant);

struct Factors {
  Matrices a;  // as stored: without the zeros, if it is sparse
  Matrices b;
  Matrices indices;   // of a sparse A's values
  Matrices scales_a;  // exponents, for each row of A and each 32 of its columns
  Matrices scales_b;  // likewise, for each column of B
};

// What one wave works on.
struct Operands {
  std::vector<Factors> steps;
  Matrices c;
};

Matrices expected_d(const Call& call, const Operands& operands);

}  // namespace hipcts::matrix
