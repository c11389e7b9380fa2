#pragma once

#include "sim/isa/semantics/operation.h"

namespace hipsim {

// A wave's MODE register, applied to one operation. While it lives, the host rounds as it says.
class FloatMode {
 public:
  FloatMode(u32 mode, const Operation& operation);
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;
  ~FloatMode();

  // Flushes the rows of a source, if the operation is to see no subnormals.
  void admit(Type type, u32* rows) const;

  // Scales, clamps and flushes a float result.
  void finish(u32* rows, u64 lanes, float scale, bool clamp) const;

 private:
  u32 rounding() const;
  // Bit 0 allows subnormal sources, and bit 1 subnormal results.
  u32 subnormals(Type type) const;

  u32 mode_;
  const Operation& operation_;
};

}  // namespace hipsim
