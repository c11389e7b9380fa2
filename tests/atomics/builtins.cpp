// The compiler's __hip_atomic_* builtins, which take a memory order and a scope. These tests are
// about one cell at a time, so they do not show how an order arranges other accesses.
#include "kernels/atomics/builtins.h"

#include "common/harness.h"
#include "tests/atomics/atomic_run.h"
#include "tests/atomics/lone_calls.h"
#include "tests/atomics/serialization.h"

namespace hipcts {
namespace {

using kernels::AtomicScope;
using kernels::OrderAndScope;

using MakePart = std::function<AtomicWork(AtomicScope scope, CellPlace place)>;
using CheckPart = std::function<void(const std::string& subject, const AtomicWork& part,
                                     const AtomicOutcome& outcome)>;

std::string name_of_pair(OrderAndScope pair) {
  constexpr std::array kOrders{"RELAXED", "ACQUIRE", "RELEASE", "ACQ_REL", "SEQ_CST"};
  constexpr std::array kScopes{"SINGLETHREAD", "WAVEFRONT", "WORKGROUP", "AGENT", "SYSTEM"};
  return fmt::format("__ATOMIC_{}, __HIP_MEMORY_SCOPE_{}",
                     kOrders.at(static_cast<std::size_t>(pair.order)),
                     kScopes.at(static_cast<std::size_t>(pair.scope)));
}

// One launch has a part for each order and scope. All parts have one size, and as many cells as
// calls.
void check_each_order_and_scope(const AtomicOverload& builtin, const MakePart& make,
                                const CheckPart& check) {
  const int pairs = builtin.type_name == "Unsigned" ? kernels::kEveryPair : kernels::kEachOnce;
  for (const CellPlace place : {CellPlace::device, CellPlace::shared}) {
    std::vector<AtomicWork> parts;
    AtomicWork whole;
    for (int index = 0; index < pairs; ++index) {
      const AtomicWork& part =
          parts.emplace_back(make(kernels::order_and_scope(index, pairs).scope, place));
      const auto first = static_cast<unsigned>(whole.cells.size());
      for (const AtomicCall& call : part.calls) {
        whole.calls.push_back({call.operand, call.compare, first + call.cell});
      }
      whole.cells.insert(whole.cells.end(), part.cells.begin(), part.cells.end());
    }
    AtomicRun run(builtin, place, whole);
    run.start(AtomicForm::plain);
    const AtomicOutcome outcome = run.finish();
    for (int index = 0; index < pairs; ++index) {
      const auto own = [&](const std::vector<std::uint64_t>& all) {
        const std::ptrdiff_t size = std::ssize(all) / pairs;
        return std::vector(all.begin() + index * size, all.begin() + (index + 1) * size);
      };
      check(run.subject() + ", " + name_of_pair(kernels::order_and_scope(index, pairs)),
            parts[index], {own(outcome.cells), own(outcome.returned)});
    }
  }
}

void check_builtin_values(const AtomicOverload& builtin) {
  const AtomicWork all = one_cell_each(builtin);
  std::size_t next = 0;
  const auto take_some = [&](AtomicScope, CellPlace) {
    AtomicWork part;
    for (unsigned cell = 0; cell < kAtomicBlock * by_level(1, 1, 64); ++cell) {
      const AtomicCall& call = all.calls[next++ % all.calls.size()];
      part.cells.push_back(all.cells[call.cell]);
      part.calls.push_back({call.operand, call.compare, cell});
    }
    return part;
  };
  check_each_order_and_scope(builtin, take_some,
                             [&](const auto& subject, const auto& part, const auto& outcome) {
                               expect_each_call_alone(subject, builtin, part, outcome);
                             });
}

// Threads share a cell only if the scope has them all.
AtomicWork contended_within(AtomicScope scope, CellPlace place, const AtomicOverload& builtin,
                            Random& random) {
  constexpr unsigned kCellsOfAGroup = 7;
  const unsigned threads = kAtomicBlock * by_level(2, 2, 64);
  unsigned group = place == CellPlace::shared ? kAtomicBlock : threads;
  if (scope == AtomicScope::workgroup) group = kAtomicBlock;
  if (scope == AtomicScope::wavefront) group = device_properties().warpSize;
  if (scope == AtomicScope::single_thread) group = 1;
  AtomicWork part;
  part.cells.assign(threads, first_value(builtin));
  for (unsigned thread = 0; thread < threads; ++thread) {
    const unsigned cell = thread - thread % group + thread % group % kCellsOfAGroup;
    part.calls.push_back(draw_call(builtin, static_cast<int>(thread), cell, random));
  }
  return part;
}

void contend_within_each_scope(const AtomicOverload& builtin, const CheckPart& check) {
  Random random;
  const auto make = [&](AtomicScope scope, CellPlace place) {
    return contended_within(scope, place, builtin, random);
  };
  check_each_order_and_scope(builtin, make, check);
}

// A cell that was stored to is left with one of its own operands.
void expect_whole_values(const std::string& subject, const AtomicWork& part,
                         const AtomicOutcome& outcome) {
  expect_only_operands(subject, part, outcome);
  std::vector<std::uint64_t> want = part.cells;
  for (const AtomicCall& call : part.calls) want[call.cell] = call.operand;
  for (const AtomicCall& call : part.calls) {
    if (outcome.cells[call.cell] == call.operand) want[call.cell] = call.operand;
  }
  expect_values(subject + ", stored", outcome.cells, want);
}

struct BuiltinType {
  const char* name;
  CellType cell;
};

const std::vector<BuiltinType> kBitTypes{{"Unsigned", CellType::uint32},
                                         {"UnsignedLongLong", CellType::uint64}};
const std::vector<BuiltinType> kNumberTypes{
    kBitTypes[0], kBitTypes[1], {"Float", CellType::float32}, {"Double", CellType::float64}};
// Only a minimum or a maximum depends on the sign of an integer.
const std::vector<BuiltinType> kOrderedTypes{
    kNumberTypes[0], kNumberTypes[1],          kNumberTypes[2],
    kNumberTypes[3], {"Int", CellType::int32}, {"LongLong", CellType::int64}};

Citation builtins_written_in() {
  return document("C++, operations on atomic types") +
         document("LLVM's User Guide for AMDGPU Backend, Memory Scopes");
}

CONFORMANCE_TABLE(AtomicBuiltins) {
  struct Builtin {
    RowName function;
    AtomicOperation operation;
    std::vector<BuiltinType> types;
  };
  using enum AtomicOperation;
  const Builtin builtins[]{
      {"__hip_atomic_fetch_add", add, kNumberTypes},
      {"__hip_atomic_fetch_sub", subtract, kNumberTypes},
      {"__hip_atomic_fetch_min", minimum, kOrderedTypes},
      {"__hip_atomic_fetch_max", maximum, kOrderedTypes},
      {"__hip_atomic_fetch_and", bit_and, kBitTypes},
      {"__hip_atomic_fetch_or", bit_or, kBitTypes},
      {"__hip_atomic_fetch_xor", bit_xor, kBitTypes},
      {"__hip_atomic_exchange", exchange, kNumberTypes},
      {"__hip_atomic_compare_exchange_strong", compare_exchange, kNumberTypes},
      {"__hip_atomic_compare_exchange_weak", compare_exchange, kNumberTypes},
  };
  for (const auto& [function, operation, types] : builtins) {
    for (const BuiltinType& type : types) {
      const AtomicOverload builtin{function, type.name, operation, type.cell};
      const std::string name = builtin.test_name().substr(2);
      add_test(
          "AtomicBuiltinValues", name,
          {covers(function), from_row(function), from_level(Level::standard),
           promises(fmt::format("With any order and scope, {} stores {} and gives the old value.",
                                builtin.function, what_is_stored(operation)),
                    builtins_written_in())},
          [builtin] { check_builtin_values(builtin); });
      add_test("AtomicBuiltinContention", name,
               {covers(function), from_row(function), from_level(Level::standard),
                promises(fmt::format("With any order, calls of {} on one address from within its "
                                     "scope take effect one at a time.",
                                     builtin.function),
                         builtins_written_in())},
               [builtin] {
                 contend_within_each_scope(
                     builtin, [&](const auto& subject, const auto& part, const auto& outcome) {
                       expect_serialized(subject, builtin, part, outcome);
                     });
               });
    }
  }
}

// Each thread loads and then stores, which without contention is an exchange.
CONFORMANCE_TABLE(AtomicLoadAndStore) {
  for (const BuiltinType& type : kNumberTypes) {
    const AtomicOverload both{"__hip_atomic_load", type.name, AtomicOperation::exchange, type.cell};
    const std::string name = "hip_atomic_load_and_store_" + both.type_name;
    const Trait covered = covers("__hip_atomic_load", "__hip_atomic_store");
    add_test(
        "AtomicBuiltinValues", name,
        {covered, from_level(Level::standard),
         promises("With any order and scope, __hip_atomic_load gives the value at its address, "
                  "and __hip_atomic_store replaces it.",
                  builtins_written_in())},
        [both] { check_builtin_values(both); });
    add_test("AtomicBuiltinContention", name,
             {covered, from_level(Level::standard),
              promises("Within their scope, __hip_atomic_load and __hip_atomic_store never mix the "
                       "bytes of two values.",
                       builtins_written_in())},
             [both] { contend_within_each_scope(both, expect_whole_values); });
  }
}

}  // namespace
}  // namespace hipcts
