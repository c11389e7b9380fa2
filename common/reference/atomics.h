#pragma once

#include <cstdint>
#include <vector>

// Values are bit patterns in the low bytes of a word.
namespace hipcts::reference {

enum class AtomicOperation {
  add,
  subtract,
  minimum,
  maximum,
  bit_and,
  bit_or,
  bit_xor,
  increment,
  decrement,
  exchange,
  compare_exchange,
};

// The two packed types are for adding whole numbers of magnitude up to 256, which both hold
// exactly.
enum class CellType { int32, uint32, int64, uint64, float32, float64, half2, bfloat162 };

// What the operation leaves in a cell that held `old`.
std::uint64_t after_atomic(AtomicOperation operation, CellType type, std::uint64_t old,
                           std::uint64_t operand, std::uint64_t compare);

// A packed type gets `number` in its low half and `high` in the other.
std::uint64_t cell_holding(CellType type, int number, int high = 0);

struct Transition {
  std::uint64_t before;
  std::uint64_t after;
};

// Whether the transitions, all of them and in some order, lead from `first` to `last`.
bool can_be_serialized(std::uint64_t first, const std::vector<Transition>& transitions,
                       std::uint64_t last);

}  // namespace hipcts::reference
