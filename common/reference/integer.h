#pragma once

#include <cstdint>

// HIP's integer intrinsics, as CUDA's manual words them. A `word` has `width` bits.
namespace hipcts::reference {

int leading_zeros(std::uint64_t word, int width);

// The position of the lowest set bit, counted from 1; 0 if there is none.
int first_set(std::uint64_t word);

// The position of the offset-th set bit from `base` on, which counts too: upwards for a positive
// offset and downwards for a negative one. An offset of 0 looks at `base` alone. -1 if there is
// none.
int nth_set(std::uint64_t word, int base, int offset);

std::uint64_t reversed(std::uint64_t word, int width);

// Each of the selector's four low nibbles picks one of the eight bytes of high:low.
std::uint32_t permuted_bytes(std::uint32_t low, std::uint32_t high, std::uint32_t selector);

// The upper half of high:low shifted left, and the lower half of it shifted right, by up to 32.
std::uint32_t funnel_left(std::uint32_t low, std::uint32_t high, std::uint32_t shift);
std::uint32_t funnel_right(std::uint32_t low, std::uint32_t high, std::uint32_t shift);

}  // namespace hipcts::reference
