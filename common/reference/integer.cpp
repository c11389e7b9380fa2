#include "common/reference/integer.h"

#include <cstdlib>

namespace hipcts::reference {
namespace {

bool is_set(std::uint64_t word, int bit) { return (word >> bit & 1) != 0; }

std::uint64_t joined(std::uint32_t low, std::uint32_t high) {
  return std::uint64_t{high} << 32 | low;
}

}  // namespace

int leading_zeros(std::uint64_t word, int width) {
  int count = 0;
  while (count < width && !is_set(word, width - 1 - count)) ++count;
  return count;
}

int first_set(std::uint64_t word) { return nth_set(word, 0, 1) + 1; }

int nth_set(std::uint64_t word, int base, int offset) {
  if (offset == 0) return is_set(word, base) ? base : -1;
  int wanted = std::abs(offset);
  for (int bit = base; 0 <= bit && bit < 64; bit += offset > 0 ? 1 : -1) {
    if (is_set(word, bit) && --wanted == 0) return bit;
  }
  return -1;
}

std::uint64_t reversed(std::uint64_t word, int width) {
  std::uint64_t result = 0;
  for (int bit = 0; bit < width; ++bit) result = result << 1 | (word >> bit & 1);
  return result;
}

std::uint32_t permuted_bytes(std::uint32_t low, std::uint32_t high, std::uint32_t selector) {
  std::uint32_t result = 0;
  for (int byte = 0; byte < 4; ++byte) {
    const std::uint32_t source = selector >> 4 * byte & 7;
    result |= (joined(low, high) >> 8 * source & 0xFF) << 8 * byte;
  }
  return result;
}

std::uint32_t funnel_left(std::uint32_t low, std::uint32_t high, std::uint32_t shift) {
  return joined(low, high) << shift >> 32;
}

std::uint32_t funnel_right(std::uint32_t low, std::uint32_t high, std::uint32_t shift) {
  return joined(low, high) >> shift;
}

}  // namespace hipcts::reference
