// Atomics on one cell "are serialized in an undefined order": some order of the calls must explain
// every value returned and the value left.
#include <thread>

#include "common/harness.h"
#include "common/hip/host_link.h"
#include "common/hip/memory_capabilities.h"
#include "tests/atomics/atomic_run.h"
#include "tests/atomics/serialization.h"

namespace hipcts {
namespace {

// Each cell is wanted by several lanes of every wave that can reach it.
AtomicWork contended_work(const AtomicOverload& overload, CellPlace place, unsigned cells) {
  // A bfloat16 counts exactly up to 256.
  const unsigned blocks = overload.is_packed() ? 2 : by_level(2, 4, 512);
  const bool shared = place == CellPlace::shared;
  AtomicWork work;
  work.cells.assign(shared ? std::size_t{blocks} * cells : cells, first_value(overload));
  Random random;
  for (unsigned thread = 0; thread < blocks * kAtomicBlock; ++thread) {
    const unsigned cell = (shared ? thread / kAtomicBlock * cells : 0) + thread % cells;
    work.calls.push_back(draw_call(overload, static_cast<int>(thread), cell, random));
  }
  return work;
}

// Many calls leave a cell all ones, or at an extreme, even if some are lost. Two calls do not.
AtomicWork paired_work(const AtomicOverload& overload) {
  AtomicWork work;
  work.cells.assign(kAtomicBlock, first_value(overload));
  Random random;
  for (unsigned thread = 0; thread < 2 * kAtomicBlock; ++thread) {
    work.calls.push_back(draw_call(overload, static_cast<int>(thread), thread / 2, random));
  }
  return work;
}

// For operations whose order makes no difference to the value left.
void expect_totals(const std::string& subject, const AtomicOverload& overload,
                   const AtomicWork& work, const AtomicOutcome& outcome) {
  std::vector<std::uint64_t> want = work.cells;
  for (const AtomicCall& call : work.calls)
    want[call.cell] = after(overload, want[call.cell], call);
  expect_values(subject + ", stored", outcome.cells, want);
}

// With no values returned, only the orders of two calls are few enough to try.
void expect_either_order(const std::string& subject, const AtomicOverload& overload,
                         const AtomicWork& work, const AtomicOutcome& outcome) {
  Differences differences(subject + ", stored", std::source_location::current());
  for (std::size_t cell = 0; cell < work.cells.size(); ++cell) {
    const auto in_order = [&](std::size_t first, std::size_t second) {
      return after(overload, after(overload, work.cells[cell], work.calls[2 * cell + first]),
                   work.calls[2 * cell + second]);
    };
    const std::uint64_t got = outcome.cells[cell];
    if (got == in_order(0, 1) || got == in_order(1, 0)) continue;
    differences.add(cell, [&] {
      return fmt::format("got {:#x}, want {:#x} or {:#x}", got, in_order(0, 1), in_order(1, 0));
    });
  }
  differences.report(work.cells.size());
}

void contend(const AtomicOverload& overload, CellPlace place, const AtomicWork& work,
             std::initializer_list<AtomicForm> forms) {
  const bool commutes = overload.operation < AtomicOperation::exchange;
  const bool is_paired = work.calls.size() == 2 * work.cells.size();
  AtomicRun run(overload, place, work);
  for (const AtomicForm form : forms) {
    if (form == AtomicForm::result_unused && !commutes && !is_paired) continue;
    run.start(form);
    const AtomicOutcome outcome = run.finish();
    if (commutes) {
      expect_totals(run.subject(), overload, work, outcome);
    } else if (is_paired) {
      expect_either_order(run.subject(), overload, work, outcome);
    }
    if (!outcome.returned.empty()) expect_serialized(run.subject(), overload, work, outcome);
  }
}

void contend_on_the_device(const AtomicOverload& overload) {
  for (const CellPlace place : {CellPlace::device, CellPlace::shared}) {
    for (const AtomicWork& work : {contended_work(overload, place, 13), paired_work(overload)}) {
      contend(overload, place, work,
              {AtomicForm::plain, AtomicForm::result_unused, AtomicForm::generic_pointer});
    }
  }
  contend(overload, CellPlace::device, contended_work(overload, CellPlace::device, 1),
          {AtomicForm::same_address});
}

template <typename Word>
std::uint64_t call_on_host(const AtomicOverload& overload, void* cells, const AtomicCall& call) {
  const std::atomic_ref<Word> cell(static_cast<Word*>(cells)[call.cell]);
  Word old = cell.load();
  while (!cell.compare_exchange_weak(old, static_cast<Word>(after(overload, old, call)))) {
  }
  return old;
}

// The host repeats the device's calls for as long as the kernel runs.
void contend_with_the_host(const AtomicOverload& overload) {
  const std::size_t most_host_calls = by_level(500, 2000, 200000);
  require_capability(link_carries_atomics(), "atomics between host and device");
  AtomicWork work = contended_work(overload, CellPlace::fine_host, 13);
  AtomicRun run(overload, CellPlace::fine_host, work);
  const auto call =
      overload.bytes() == 4 ? call_on_host<std::uint32_t> : call_on_host<std::uint64_t>;
  std::vector<std::uint64_t> returned;
  const auto is_running = [] { return hipStreamQuery(nullptr) == hipErrorNotReady; };
  run.start(AtomicForm::plain);
  // A host that began first could reach every minimum, and leave the device nothing to do.
  // `eventually` sleeps between looks, for long enough to miss the kernel.
  while (!run.has_changed_a_cell() && is_running()) std::this_thread::yield();
  do {
    const AtomicCall repeated = work.calls[returned.size()];
    work.calls.push_back(repeated);
    returned.push_back(call(overload, run.cells(), repeated));
  } while (returned.size() < most_host_calls && is_running());
  static_cast<void>(hipGetLastError());  // some releases keep "not ready" as an error
  AtomicOutcome outcome = run.finish();
  outcome.returned.insert(outcome.returned.end(), returned.begin(), returned.end());
  expect_serialized(run.subject() + ", with the host", overload, work, outcome);
}

void add_contention(const char* suite, const AtomicOverload& overload, const char* calls,
                    const Citation& written_in, std::function<void()> body,
                    std::source_location where = std::source_location::current()) {
  const bool smoke = overload.function == "atomicAdd" && overload.type_name == "Int";
  add_test(suite, overload.test_name(),
           {covers(overload.function), from_level(smoke ? Level::smoke : Level::standard),
            promises(fmt::format("Calls of {} on one address {} take effect one at a time.",
                                 overload.function, calls),
                     written_in)},
           std::move(body), where);
}

CONFORMANCE_TABLE(AtomicContention) {
  for (const AtomicOverload& overload : atomic_overloads()) {
    const auto contend_in = [&](CellPlace place) {
      return [=] {
        contend(overload, place, contended_work(overload, place, 13), {AtomicForm::plain});
      };
    };
    add_contention("AtomicContention", overload, "in global or shared memory",
                   overload.written_in(), [=] { contend_on_the_device(overload); });
    if (overload.unsafe) continue;
    const Citation by_memory =
        overload.written_in() + document("ROCm documentation, Hardware atomics operation support");
    add_contention("AtomicFineGrainedDeviceMemory", overload, "in fine-grained device memory",
                   by_memory, contend_in(CellPlace::fine_device));
    const bool system_scope = overload.function.ends_with("_system");
    if (!system_scope) {
      add_contention("AtomicCoarseGrainedHostMemory", overload,
                     "in hipHostMallocNonCoherent memory", by_memory,
                     contend_in(CellPlace::coarse_host));
    }
    if (!overload.crosses_pcie()) continue;
    add_contention("AtomicCoherentHostMemory", overload, "in hipHostMallocCoherent memory",
                   by_memory, contend_in(CellPlace::fine_host));
    add_contention("AtomicManagedMemory", overload, "in managed memory", by_memory,
                   contend_in(CellPlace::managed));
    if (system_scope) {
      add_contention("AtomicWithTheHost", overload, "and the host's atomics on it", by_memory,
                     [=] { contend_with_the_host(overload); });
    }
  }
}

}  // namespace
}  // namespace hipcts
