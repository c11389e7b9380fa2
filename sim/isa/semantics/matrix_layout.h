#pragma once

#include <array>

#include "sim/isa/semantics/matrix_operation.h"

namespace hipsim {

// Which element of a matrix each lane holds in each of its items. Items lie side by side in the
// lane's registers, lowest first.
//
// An input's elements are numbered `k * lines + line`, where k counts what is stored along the
// depth. A result's are numbered `line * side + column`, where the line is a row of A.
struct MatrixLayout {
  static constexpr unsigned kMostItems = 32;

  unsigned element(unsigned lane, unsigned item) const { return of_lane[lane] + of_item[item]; }
  unsigned registers() const { return (items * item_bits + 31) / 32; }

  unsigned lanes = 0;
  unsigned items = 0;
  unsigned item_bits = 0;  // may exceed the element's
  std::array<u16, kRow> of_lane{};
  std::array<u16, kMostItems> of_item{};
};

struct MatrixLayouts {
  std::array<MatrixLayout, 2> inputs;
  MatrixLayout result;  // of C too
  // On RDNA 3 each 16 lanes hold all of A and B, as further lines, and work out their rows of the
  // result from that copy alone. rocWMMA relies on it: its copies order the depth differently.
  unsigned copies = 1;
};

MatrixLayouts layouts_of(const MatrixOperation& operation, std::array<MatrixElement, 2> inputs,
                         Generation generation, unsigned wave_size);

}  // namespace hipsim
