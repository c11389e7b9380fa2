#include "common/reference/narrow_float.h"

#include <algorithm>
#include <cmath>

namespace hipcts::reference {

// The product is exact. Where one term is too small to show in the sum, it still decides a tie, so
// it is replaced by one that shows and is still far below the other's last bit.
Number multiply_add(Number x, Number y, Number z) {
  const Number product = x * y;
  if (!std::isnormal(product) || !std::isnormal(z)) return product + z;
  const Number least = std::max(std::abs(product), std::abs(z)) * 0x1p-40L;
  const auto visible = [&](Number term) {
    return std::copysign(std::max(std::abs(term), least), term);
  };
  return visible(product) + visible(z);
}

Number greater_of(Number x, Number y) {
  if (std::isnan(x)) return y;
  if (x == y) return std::signbit(x) ? y : x;
  return y > x ? y : x;
}

Number lesser_of(Number x, Number y) { return -greater_of(-x, -y); }

Number saturated(Number x) { return x > 0 ? std::min<Number>(x, 1) : 0; }

}  // namespace hipcts::reference
