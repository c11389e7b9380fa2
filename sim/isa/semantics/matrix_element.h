#pragma once

#include "sim/isa/types.h"

namespace hipsim {

// The format of a matrix's elements. A double holds each of them exactly.
enum class MatrixElement : u8 {
  f64,
  f32,
  xf32,
  f16,
  bf16,
  fp8,
  bf8,
  fp8_fnuz,
  bf8_fnuz,
  fp6,
  bf6,
  fp4,
  int32,
  int8,
  uint8,
  int4,
  uint4,
};

struct ElementFormat {
  unsigned bits;
  double (*widen)(u64 bits);  // ignores the bits above the element's
  double least_normal = 0;    // of those that some instruction flushes
};

const ElementFormat& format_of(MatrixElement element);

// For the formats of results. Floats round to nearest even, and integers wrap.
u64 narrow(MatrixElement element, double value);

}  // namespace hipsim
