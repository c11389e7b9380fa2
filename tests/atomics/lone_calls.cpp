#include "tests/atomics/lone_calls.h"

#include "common/harness.h"

namespace hipcts {
namespace {

using Pairs = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

std::size_t thread_count() { return std::size_t{kAtomicBlock} * by_level(4, 8, 512); }

template <typename T, typename Bits = T>
Pairs pairs_of() {
  Pairs pairs;
  const auto add = [&](T old, T operand) {
    pairs.emplace_back(std::bit_cast<Bits>(old), std::bit_cast<Bits>(operand));
  };
  const std::vector<T> keys = key_values<T>();
  for (const T old : keys) {
    for (const T operand : keys) add(old, operand);
  }
  for (Random random; pairs.size() < thread_count();) {
    const T old = random_value<T>(random);
    add(old, random_value<T>(random));
  }
  return pairs;
}

Pairs small_whole_numbers(CellType type) {
  Random random;
  const auto number = [&] { return static_cast<int>(random.below(201)) - 100; };
  Pairs pairs(thread_count());
  for (auto& [old, operand] : pairs) {
    old = reference::cell_holding(type, number(), number());
    operand = reference::cell_holding(type, number(), number());
  }
  return pairs;
}

Pairs candidates(const AtomicOverload& overload) {
  if (overload.unsafe && overload.is_sum()) return small_whole_numbers(overload.type);
  if (overload.type == CellType::float32) return pairs_of<float, std::uint32_t>();
  if (overload.type == CellType::float64) return pairs_of<double, std::uint64_t>();
  return overload.bytes() == 4 ? pairs_of<std::uint32_t>() : pairs_of<std::uint64_t>();
}

int class_of(const AtomicOverload& overload, std::uint64_t word) {
  if (overload.type == CellType::float64) return std::fpclassify(std::bit_cast<double>(word));
  if (overload.type != CellType::float32) return FP_NORMAL;
  return std::fpclassify(std::bit_cast<float>(static_cast<std::uint32_t>(word)));
}

// Hardware may flush subnormals, and nothing says how NaN compares or whether -0 is below 0.
bool is_defined(const AtomicOverload& overload, std::uint64_t old, std::uint64_t operand) {
  if (overload.operation == AtomicOperation::exchange) return true;
  const std::uint64_t result =
      reference::after_atomic(overload.operation, overload.type, old, operand, old);
  const std::array classes{class_of(overload, old), class_of(overload, operand),
                           class_of(overload, result)};
  if (std::ranges::count(classes, FP_SUBNORMAL) != 0) return false;
  if (overload.is_sum()) return true;
  return std::ranges::count(classes, FP_NAN) == 0 &&
         (classes[0] != FP_ZERO || classes[1] != FP_ZERO);
}

template <typename Want>
void expect_words(const std::string& subject, const AtomicOverload& overload,
                  const AtomicWork& work, const std::vector<std::uint64_t>& got, const Want& want) {
  Differences differences(subject, std::source_location::current());
  for (std::size_t i = 0; i < got.size(); ++i) {
    const std::uint64_t wanted = want(work.cells[i], work.calls[i]);
    const bool both_nan =
        class_of(overload, got[i]) == FP_NAN && class_of(overload, wanted) == FP_NAN;
    if (got[i] == wanted || (both_nan && overload.is_sum())) continue;
    differences.add(i, [&] {
      const bool compares = overload.operation == reference::AtomicOperation::compare_exchange;
      return fmt::format("cell {:#x}, operand {:#x}{}: got {:#x}, want {:#x}", work.cells[i],
                         work.calls[i].operand,
                         compares ? fmt::format(", compare {:#x}", work.calls[i].compare) : "",
                         got[i], wanted);
    });
  }
  differences.report(got.size());
}

}  // namespace

AtomicWork one_cell_each(const AtomicOverload& overload) {
  AtomicWork work;
  Random random(1);
  const auto add = [&](std::uint64_t old, std::uint64_t operand) {
    // Half of the comparisons fail, by one bit other than the sign.
    const std::uint64_t flip = random.below(2) << random.below(8 * overload.bytes() - 1);
    work.calls.push_back({operand, old ^ flip, static_cast<unsigned>(work.cells.size())});
    work.cells.push_back(old);
  };
  for (const auto& [old, operand] : candidates(overload)) {
    if (is_defined(overload, old, operand)) add(old, operand);
  }
  while (work.calls.size() % kAtomicBlock != 0) {
    add(reference::cell_holding(overload.type, 1), reference::cell_holding(overload.type, 2));
  }
  return work;
}

void expect_each_call_alone(const std::string& subject, const AtomicOverload& overload,
                            const AtomicWork& work, const AtomicOutcome& outcome) {
  const auto old_value = [](std::uint64_t old, const AtomicCall&) { return old; };
  const auto new_value = [&](std::uint64_t old, const AtomicCall& call) {
    return after(overload, old, call);
  };
  expect_words(subject + ", stored", overload, work, outcome.cells, new_value);
  if (outcome.returned.empty()) return;
  expect_words(subject + ", returned", overload, work, outcome.returned, old_value);
}

const char* what_is_stored(AtomicOperation operation) {
  // In the order of AtomicOperation.
  constexpr std::array kStored{"the sum",
                               "the difference",
                               "the minimum",
                               "the maximum",
                               "the bitwise AND",
                               "the bitwise OR",
                               "the bitwise XOR",
                               "one more, or 0 from the limit on,",
                               "one less, or the limit from 0 and above the limit,",
                               "its operand",
                               "its operand if the comparison holds,"};
  return kStored.at(static_cast<std::size_t>(operation));
}

}  // namespace hipcts
