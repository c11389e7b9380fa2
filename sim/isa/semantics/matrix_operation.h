#pragma once

#include <span>
#include <string_view>

#include "sim/isa/semantics/matrix_element.h"
#include "sim/machine/architecture.h"

namespace hipsim {

// D = A * B + C for each of several blocks, where A has `side` rows and `depth` columns, and D is
// square. A sparse A stores two of every four elements in a row.
struct MatrixOperation {
  bool is_sparse() const { return name.starts_with("v_s"); }
  unsigned stored_depth() const { return is_sparse() ? depth / 2 : depth; }
  // The rows of A, or the columns of B, over all blocks.
  unsigned lines() const { return side * blocks; }

  std::string_view name;
  Generations generations;
  u8 side;
  u8 depth;
  u8 blocks;
  MatrixElement result;
  // An instruction's modifiers may choose others.
  MatrixElement a;
  MatrixElement b = a;
};

std::span<const MatrixOperation> matrix_operations();
// Null if the generation has none of that name.
const MatrixOperation* find_matrix_operation(std::string_view name, Generation generation);

}  // namespace hipsim
