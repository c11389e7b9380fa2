#include "common/reference/matrix_layout.h"

#include <algorithm>

namespace hipcts::reference {
namespace {

constexpr int kRegisterBits = 32;

// One element of A or B. A line is a row of A or a column of B, and `length` of its elements are
// stored.
struct FactorElement {
  int bits;
  int block;
  int line;
  int along;
  int length;
};

// A line is cut into runs, which are dealt in turn to the lanes that share it.
MatrixPlace dealt_in_runs(const FactorElement& element, const MatrixShape& shape, int sharing,
                          int run) {
  const int turn = element.along / run;
  return {element.line + shape.m * (element.block + shape.blocks * (turn % sharing)),
          element.along % run + run * (turn / sharing)};
}

// CDNA 4's operands of eight registers are two operands of four, each for half of k.
MatrixPlace cdna_factor(const FactorElement& element, const MatrixShape& shape) {
  const int sharing = 64 / (shape.m * shape.blocks);
  const int items = element.length / sharing;
  const bool in_halves = items * element.bits == 8 * kRegisterBits;
  return dealt_in_runs(element, shape, sharing, in_halves ? items / 2 : items);
}

MatrixPlace cdna_result(const MatrixShape& shape, int bits, int block, int row, int column) {
  const int height = bits == 64 ? 1 : 4;
  const int blocks_in_item = std::max(1, 64 * height / (shape.m * shape.n));
  const int rows_in_item = 64 / blocks_in_item / shape.n;
  const int groups = shape.m / (height * rows_in_item);
  const int item =
      row % height + height * (row / (height * rows_in_item) + groups * (block / blocks_in_item));
  // The manual's formula has a block's rows side by side. Only the 4x4 blocks of doubles have
  // several rows and several blocks in an item, and for those the calculator has blocks side by
  // side.
  const int lane_group = block % blocks_in_item + blocks_in_item * (row / height % rows_in_item);
  return {column + shape.n * lane_group, item};
}

// A wave of 64 moves the second half of a lane's registers to the lane 32 further on.
MatrixPlace rdna4_spread(MatrixPlace in_wave32, int items, int bits, int wave_size) {
  if (wave_size == 32 || items * bits == kRegisterBits) return in_wave32;
  const int kept = items / 2;
  return {in_wave32.lane + 32 * (in_wave32.item / kept), in_wave32.item % kept};
}

MatrixPlace rdna4_factor(const FactorElement& element, const MatrixLayout& layout) {
  const int items = element.length / 2;
  const int run = element.bits == 16 ? items / 2 : items;
  return rdna4_spread(dealt_in_runs(element, layout.shape, 2, run), items, element.bits,
                      layout.wave_size);
}

MatrixPlace place_of_factor(const FactorElement& element, const MatrixLayout& layout) {
  if (layout.family == MatrixLayout::kCdna) return cdna_factor(element, layout.shape);
  if (layout.family == MatrixLayout::kRdna4) return rdna4_factor(element, layout);
  return {element.line, element.along};
}

}  // namespace

MatrixPlace MatrixLayout::place_in_a(int bits, int block, int row, int stored_column) const {
  return place_of_factor({bits, block, row, stored_column, stored_columns_of_a()}, *this);
}

MatrixPlace MatrixLayout::place_in_b(int bits, int block, int row, int column) const {
  return place_of_factor({bits, block, column, row, shape.k}, *this);
}

MatrixPlace MatrixLayout::place_in_d(int bits, int block, int row, int column) const {
  if (family == kCdna) return cdna_result(shape, bits, block, row, column);
  if (family == kRdna4) return rdna4_spread({column + 16 * (row / 8), row % 8}, 8, bits, wave_size);
  const int rows_in_register = wave_size / 16;
  return {column + 16 * (row % rows_in_register), row / rows_in_register * (kRegisterBits / bits)};
}

int broadcast_block(int block, int cbsz, int abid) { return (block >> cbsz << cbsz) + abid; }

int lane_in_pattern(int lane, int blgp) {
  if (blgp == 0) return lane;
  if (blgp <= 2) return lane % 32 + 32 * (blgp - 1);
  if (blgp == 3) return (lane + 16) % 64;
  return lane % 16 + 16 * (blgp - 4);
}

}  // namespace hipcts::reference
