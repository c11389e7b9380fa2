#pragma once

#include <vector>

namespace hipcts::reference {

// One matrix for each block of an instruction, at first all zero.
class Matrices {
 public:
  Matrices(int blocks, int rows, int columns)
      : blocks_(blocks), rows_(rows), columns_(columns), values_(blocks * rows * columns) {}

  int blocks() const { return blocks_; }
  int rows() const { return rows_; }
  int columns() const { return columns_; }

  double& operator()(int block, int row, int column) { return values_[at(block, row, column)]; }
  double operator()(int block, int row, int column) const {
    return values_[at(block, row, column)];
  }

  // Calls visit(block, row, column) for each element.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (int block = 0; block < blocks_; ++block) {
      for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) visit(block, row, column);
      }
    }
  }

  // Matrices of this size, whose elements are element(block, row, column).
  template <typename Element>
  Matrices with(const Element& element) const {
    Matrices result(blocks_, rows_, columns_);
    for_each([&](int block, int row, int column) {
      result(block, row, column) = element(block, row, column);
    });
    return result;
  }

 private:
  int at(int block, int row, int column) const { return (block * rows_ + row) * columns_ + column; }

  int blocks_;
  int rows_;
  int columns_;
  std::vector<double> values_;
};

// a * b + c. The caller sees to it that doubles hold every product and sum.
Matrices multiply_add(const Matrices& a, const Matrices& b, const Matrices& c);

// A sparse matrix with its zeros. Each pair of stored columns stands for four, and `indices` says
// which of the four a value is in.
Matrices expanded(const Matrices& stored, const Matrices& indices);

}  // namespace hipcts::reference
