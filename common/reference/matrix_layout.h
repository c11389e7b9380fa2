#pragma once

// Where AMD's matrix instructions keep the elements of their operands. docs/matrix.md has the
// documents. Device code includes this too, so it is C++17.
namespace hipcts::reference {

// In each block, an m x k matrix A times a k x n matrix B is added to C, and gives D.
struct MatrixShape {
  int m;
  int n;
  int k;
  int blocks = 1;
};

// A lane's registers hold an operand as one string of bits, from the lowest bit of the first. Its
// items are as wide as the elements.
struct MatrixPlace {
  int lane;
  int item;
};

// So many values along k share a scale.
inline constexpr int kValuesOfAScale = 32;

struct MatrixLayout {
  enum Family { kCdna, kRdna3, kRdna4 };

  Family family;
  MatrixShape shape;
  int wave_size;
  bool sparse = false;

  // A sparse A stores two of each four columns.
  int stored_columns_of_a() const { return sparse ? shape.k / 2 : shape.k; }

  // `bits` is the width of an element.
  MatrixPlace place_in_a(int bits, int block, int row, int stored_column) const;
  MatrixPlace place_in_b(int bits, int block, int row, int column) const;
  // C is laid out like D. On RDNA 3 a 16-bit element has a register to itself, and this gives the
  // lower half.
  MatrixPlace place_in_d(int bits, int block, int row, int column) const;

  // A and B must be repeated at this distance, in all later lanes.
  int lanes_of_one_copy() const { return family == kRdna3 ? 16 : wave_size; }

  // For a row of A or a column of B, and the scale's number along k.
  int lane_of_scale(int line, int scale) const { return line + shape.m * scale; }
};

// The block of A that stands in for `block`.
int broadcast_block(int block, int cbsz, int abid);

// The lane of B that stands in for `lane`.
int lane_in_pattern(int lane, int blgp);

}  // namespace hipcts::reference
