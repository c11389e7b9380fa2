#pragma once

#include <array>
#include <memory>
#include <optional>

#include "sim/isa/instruction/operand.h"
#include "sim/isa/semantics/matrix_layout.h"

namespace hipsim {

struct MatrixInput {
  u16 row = 0;
  MatrixElement element = MatrixElement::f32;
  std::array<u8, kRow> source_of{};  // the lane that is read in each lane's place
  std::array<bool, 2> negates{};     // the even items, and the odd ones
  // A byte in each lane: the exponent of a factor for 32 steps of one line.
  std::optional<Operand> scale;
};

// Says for each stored element of a sparse A, in two bits, which of four places it has.
struct SparseIndices {
  u16 row = 0;
  u32 set = 0;  // a register may hold several
};

// An MFMA, SMFMAC, WMMA or SWMMAC instruction. It works on all lanes, whatever EXEC says.
struct MatrixProduct {
  const MatrixLayouts& layouts_in(u32 wave_size) const { return *layouts[wave_size / 64]; }

  const MatrixOperation* operation = nullptr;
  std::array<MatrixInput, 2> inputs;
  std::optional<SparseIndices> indices;
  Operand addend;
  u16 target = 0;
  u8 result_offset = 0;  // within its item, of C and of D
  bool clamp = false;
  // For a wave32 and a wave64. CDNA has the second in both places.
  std::array<std::shared_ptr<const MatrixLayouts>, 2> layouts;
};

}  // namespace hipsim
