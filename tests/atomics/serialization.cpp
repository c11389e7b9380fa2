#include "tests/atomics/serialization.h"

#include <set>

#include "common/harness.h"

namespace hipcts {
namespace {

using reference::cell_holding;

constexpr unsigned kCounterLimit = 37;
constexpr int kMiddle = 1 << 20;

std::uint64_t all_bits(const AtomicOverload& overload) {
  return low_bits(8 * static_cast<int>(overload.bytes()));
}

}  // namespace

std::uint64_t first_value(const AtomicOverload& overload) {
  switch (overload.operation) {
    case AtomicOperation::minimum:
    case AtomicOperation::maximum:
      return cell_holding(overload.type, kMiddle);
    case AtomicOperation::bit_and:
      return all_bits(overload);
    default:
      return 0;
  }
}

AtomicCall draw_call(const AtomicOverload& overload, int thread, unsigned cell, Random& random) {
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  const auto number = [&](int value) { return cell_holding(overload.type, value); };
  const std::uint64_t bit = std::uint64_t{1} << below(8 * overload.bytes());
  if (overload.is_packed()) return {cell_holding(overload.type, below(2), -below(2)), 0, cell};
  switch (overload.operation) {
    case AtomicOperation::minimum:
      return {number(kMiddle - thread - below(512)), 0, cell};
    case AtomicOperation::maximum:
      return {number(kMiddle + thread + below(512)), 0, cell};
    case AtomicOperation::bit_and:
      return {all_bits(overload) ^ bit, 0, cell};
    case AtomicOperation::bit_or:
      return {bit, 0, cell};
    case AtomicOperation::increment:
    case AtomicOperation::decrement:
      return {kCounterLimit, 0, cell};
    case AtomicOperation::compare_exchange:
      return {number(below(4)), number(below(4)), cell};
    default:
      return {overload.is_real() ? number(below(31) - 15) : random.bits() & all_bits(overload), 0,
              cell};
  }
}

void expect_only_operands(const std::string& subject, const AtomicWork& work,
                          const AtomicOutcome& outcome) {
  std::set<std::uint64_t> possible(work.cells.begin(), work.cells.end());
  for (const AtomicCall& call : work.calls) possible.insert(call.operand);
  Differences differences(subject + ", among its operands", std::source_location::current());
  for (std::size_t i = 0; i < outcome.returned.size(); ++i) {
    if (possible.contains(outcome.returned[i])) continue;
    differences.add(i,
                    [&] { return fmt::format("got {:#x}, which is none", outcome.returned[i]); });
  }
  differences.report(outcome.returned.size());
}

void expect_serialized(const std::string& subject, const AtomicOverload& overload,
                       const AtomicWork& work, const AtomicOutcome& outcome) {
  // A minimum or maximum makes no new values. This holds even if the order of those returned is
  // wrong.
  if (overload.operation == AtomicOperation::minimum ||
      overload.operation == AtomicOperation::maximum) {
    expect_only_operands(subject, work, outcome);
  }
  std::vector<std::vector<reference::Transition>> histories(work.cells.size());
  for (std::size_t i = 0; i < work.calls.size(); ++i) {
    const std::uint64_t old = outcome.returned[i];
    histories[work.calls[i].cell].push_back({old, after(overload, old, work.calls[i])});
  }
  Differences differences(subject, std::source_location::current());
  for (std::size_t cell = 0; cell < histories.size(); ++cell) {
    const auto& history = histories[cell];
    if (reference::can_be_serialized(work.cells[cell], history, outcome.cells[cell])) continue;
    differences.add(cell, [&] {
      return fmt::format("no order of the {} values returned leads from {:#x} to {:#x}",
                         history.size(), work.cells[cell], outcome.cells[cell]);
    });
  }
  differences.report(histories.size());
}

}  // namespace hipcts
