#include "common/reference/atomics.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <stdexcept>
#include <type_traits>

#include "common/reference/number_format.h"

namespace hipcts::reference {
namespace {

template <typename T>
using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <typename T>
T value_of(std::uint64_t word) {
  return std::bit_cast<T>(static_cast<Bits<T>>(word));
}

template <typename T>
std::uint64_t word_of(T value) {
  return std::bit_cast<Bits<T>>(value);
}

// Signed integers wrap round, so they are added as their unsigned `Sum`.
template <typename T, typename Sum = T>
std::uint64_t apply(AtomicOperation operation, std::uint64_t old, std::uint64_t operand,
                    std::uint64_t compare) {
  switch (operation) {
    case AtomicOperation::add:
      return word_of(value_of<Sum>(old) + value_of<Sum>(operand));
    case AtomicOperation::subtract:
      return word_of(value_of<Sum>(old) - value_of<Sum>(operand));
    case AtomicOperation::minimum:
      return word_of(std::min(value_of<T>(old), value_of<T>(operand)));
    case AtomicOperation::maximum:
      return word_of(std::max(value_of<T>(old), value_of<T>(operand)));
    case AtomicOperation::bit_and:
      return old & operand;
    case AtomicOperation::bit_or:
      return old | operand;
    case AtomicOperation::bit_xor:
      return old ^ operand;
    case AtomicOperation::increment:
      return old >= operand ? 0 : old + 1;
    case AtomicOperation::decrement:
      return old == 0 || old > operand ? operand : old - 1;
    case AtomicOperation::exchange:
      return operand;
    case AtomicOperation::compare_exchange:
      return old == compare ? operand : old;
  }
  throw std::invalid_argument("unknown atomic operation");
}

const Format& half_format(CellType type) { return type == CellType::half2 ? kHalf : kBfloat16; }

}  // namespace

std::uint64_t after_atomic(AtomicOperation operation, CellType type, std::uint64_t old,
                           std::uint64_t operand, std::uint64_t compare) {
  switch (type) {
    case CellType::int32:
      return apply<std::int32_t, std::uint32_t>(operation, old, operand, compare);
    case CellType::uint32:
      return apply<std::uint32_t>(operation, old, operand, compare);
    case CellType::int64:
      return apply<std::int64_t, std::uint64_t>(operation, old, operand, compare);
    case CellType::uint64:
      return apply<std::uint64_t>(operation, old, operand, compare);
    case CellType::float32:
      return apply<float>(operation, old, operand, compare);
    case CellType::float64:
      return apply<double>(operation, old, operand, compare);
    default:
      const auto sum = [&](int shift) {
        return static_cast<int>(decode(half_format(type), old >> shift & 0xFFFF) +
                                decode(half_format(type), operand >> shift & 0xFFFF));
      };
      return cell_holding(type, sum(0), sum(16));
  }
}

std::uint64_t cell_holding(CellType type, int number, int high) {
  switch (type) {
    case CellType::int32:
    case CellType::uint32:
      return word_of(number);
    case CellType::int64:
    case CellType::uint64:
      return word_of(std::int64_t{number});
    case CellType::float32:
      return word_of(static_cast<float>(number));
    case CellType::float64:
      return word_of(static_cast<double>(number));
    default:
      return encode(half_format(type), number) | encode(half_format(type), high) << 16;
  }
}

// Such an order is an Euler path: it exists if each value is left as often as it is reached, the
// two ends aside, and every transition can be reached from the start.
bool can_be_serialized(std::uint64_t first, const std::vector<Transition>& transitions,
                       std::uint64_t last) {
  std::map<std::uint64_t, int> surplus;
  std::map<std::uint64_t, std::vector<std::uint64_t>> unreached;
  ++surplus[first];
  --surplus[last];
  for (const auto& [before, after] : transitions) {
    --surplus[before];
    ++surplus[after];
    unreached[before].push_back(after);
  }
  for (std::vector<std::uint64_t> reached{first}; !reached.empty();) {
    const auto next = unreached.extract(reached.back());
    reached.pop_back();
    if (next) reached.insert(reached.end(), next.mapped().begin(), next.mapped().end());
  }
  return unreached.empty() &&
         std::ranges::all_of(surplus, [](const auto& entry) { return entry.second == 0; });
}

}  // namespace hipcts::reference
