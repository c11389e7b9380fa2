#pragma once

#include <cstdint>
#include <span>

#include "kernels/matrix/arguments.h"
#include "tests/matrix/call.h"

// Puts matrices into a wave's registers. Bits that the instruction has no use for stay as they are.
namespace hipcts::matrix {

void put_factors(const Call& call, const Factors& factors, std::span<FactorRegisters> lanes);
void put_c(const Call& call, const Matrices& c, std::span<SumRegisters> lanes);

reference::MatrixPlace place_in_sum(const Call& call, int block, int row, int column);

std::uint64_t item_of(const SumRegisters& lane, int bits, int item);

// "lane 37, register 2, bits 31:16"
std::string describe_place(reference::MatrixPlace place, int bits);

}  // namespace hipcts::matrix
