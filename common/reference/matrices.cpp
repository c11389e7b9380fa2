#include "common/reference/matrices.h"

namespace hipcts::reference {

Matrices multiply_add(const Matrices& a, const Matrices& b, const Matrices& c) {
  return c.with([&](int block, int row, int column) {
    double sum = c(block, row, column);
    for (int k = 0; k < a.columns(); ++k) sum += a(block, row, k) * b(block, k, column);
    return sum;
  });
}

Matrices expanded(const Matrices& stored, const Matrices& indices) {
  Matrices dense(stored.blocks(), stored.rows(), 2 * stored.columns());
  stored.for_each([&](int block, int row, int column) {
    const int index = static_cast<int>(indices(block, row, column));
    dense(block, row, column / 2 * 4 + index) = stored(block, row, column);
  });
  return dense;
}

}  // namespace hipcts::reference
