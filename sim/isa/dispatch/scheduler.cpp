#include "sim/isa/dispatch/scheduler.h"

#include <fmt/core.h>
#include <sched.h>

#include <list>
#include <thread>

#include "sim/isa/dispatch/work_group.h"
#include "sim/isa/memory/direct_memory.h"
#include "sim/isa/report/whereabouts.h"
#include "sim/isa/state/fault.h"
#include "sim/machine/clock.h"
#include "sim/machine/interruption.h"
#include "sim/machine/log.h"

namespace hipsim {
namespace {

// Starting threads would cost a shorter dispatch more than they save.
constexpr u64 kNanosecondsAlone = 500'000;
constexpr u64 kNanosecondsToLookHung = 1'000'000'000;
constexpr u32 kRoundsOfAStrictPoll = 16;

u32 host_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Leaves the core to whatever the waves are waiting for, for longer the longer they have waited.
void rest(u32 idle_rounds) {
  constexpr u32 kEagerRounds = 16;
  constexpr u32 kLongestRest = 500;
  if (idle_rounds < kEagerRounds) return;
  std::this_thread::sleep_for(std::chrono::microseconds(std::min(idle_rounds, kLongestRest)));
}

DispatchOutcome outcome_of(const WaveFault& fault, const Wave* culprit) {
  DispatchOutcome outcome{fault.kind, fault.address, fault.writing, "the start of a kernel"};
  if (culprit == nullptr || culprit->last->text.empty()) return outcome;
  const unsigned lane = fault.lane.value_or(culprit->first_lane());
  outcome.location =
      fmt::format("'{}' at {:#x}{}{}", culprit->last->text, culprit->last->address,
                  describe_culprit(*culprit, lane),
                  fault.has_address() ? describe_memory(*culprit, fault.address) : "");
  return outcome;
}

class Scheduler {
 public:
  Scheduler(ComputeUnits& units, CodeCache& code, const Dispatch& dispatch, const Kernel& kernel)
      : units_(units), code_(code), dispatch_(dispatch), kernel_(kernel) {
    const Extent groups = groups_in(dispatch);
    group_count_ = u64{groups[0]} * groups[1] * groups[2];
  }

  DispatchOutcome run() {
    if (free_places_ == 0) return outcome_of({DispatchOutcome::Kind::out_of_registers}, nullptr);
    const RunningDispatch running;
    units_.caches ? work_strictly() : work(0);
    for (std::thread& helper : helpers_) helper.join();
    if (is_interrupted() && host_nanoseconds() - start_time_ > kNanosecondsToLookHung) {
      const std::string waves =
          census_.describe(group_count_ - std::min(group_count_, next_group_.load()));
      if (!waves.empty()) log_line(waves);
    }
    reports_.conclude();
    return outcome_;
  }

 private:
  void work(u32 thread) {
    DirectMemory memory(units_.memory);
    work_through(memory, nullptr, units_.seed ^ dispatch_.id << 20 ^ u64{thread} << 56,
                 thread == 0);
  }

  // The packet's id would not repeat: the runtime adds barriers when it finds work unfinished.
  void work_strictly() {
    const u64 seed = Junk(units_.seed).next() + units_.strict_dispatches++;
    const bool spans_two_units = kernel_.needs().spans_two_units;
    const auto trace =
        OrderingTrace::begin(units_.architecture, units_.memory, kernel_.entry(), spans_two_units);
    StrictMemory memory({*units_.caches, units_.memory, ~seed, spans_two_units, trace.get()});
    work_through(memory, &memory, seed, false);
  }

  void work_through(MemoryPort& memory, StrictMemory* strict, u64 seed, bool may_recruit) {
    std::optional<Checker> checker;
    if (units_.checked.bits != 0) checker.emplace(memory, reports_);
    GroupContext context{
        kernel_,
        code_,
        units_.waves,
        {units_.architecture, dispatch_, units_.global_sync, checker ? *checker : memory},
        Junk(seed),
        checker ? &*checker : nullptr,
        strict};
    std::list<WorkGroup> resident;
    try {
      run_groups(context, resident, may_recruit);
    } catch (const WaveFault& fault) {
      if (!stopped_) stop(outcome_of(fault, context.running));
    }
    if (!is_interrupted()) return;
    for (const WorkGroup& group : resident) group.add_waves_to(census_);
  }

  // A thread keeps to one group, until its waves look as if they wait for another. In strict mode
  // all that fit take turns.
  void run_groups(GroupContext& context, std::list<WorkGroup>& resident, bool may_recruit) {
    HostThreadState& host_thread = context.host_thread;
    const auto admit = [&] {
      // A place is never given back: the next group takes it over, until there is none.
      if (next_group_ >= group_count_ || free_places_-- <= 0) return false;
      if (start_next(resident.emplace_back(context))) return true;
      resident.pop_back();
      return false;
    };
    while (admit() && context.strict != nullptr) {
    }
    for (u32 idle_rounds = 0; !resident.empty() && !stopped_;) {
      if ((dispatch_.cancelled != nullptr && *dispatch_.cancelled) || is_interrupted()) {
        return stop(outcome_of({DispatchOutcome::Kind::cancelled}, nullptr));
      }
      host_thread.polled = host_thread.wrote_memory = false;
      host_thread.memory.refresh();
      bool some_ended = false;
      resident.remove_if([&](WorkGroup& group) {
        group.advance();
        some_ended |= group.ended();
        return group.ended() && !start_next(group);
      });
      const bool waiting =
          host_thread.polled && !some_ended && !admit() && !host_thread.wrote_memory;
      if (context.strict == nullptr) {
        idle_rounds = waiting ? idle_rounds + 1 : 0;
        rest(idle_rounds);
      } else if (waiting) {
        rest(++idle_rounds / kRoundsOfAStrictPoll);
      } else if (some_ended || host_thread.wrote_memory) {
        idle_rounds = 0;
      }
      if (may_recruit && host_nanoseconds() - start_time_ > kNanosecondsAlone) {
        may_recruit = false;
        recruit();
      }
    }
  }

  bool start_next(WorkGroup& group) {
    const u64 index = next_group_++;
    if (index < group_count_) group.start(index);
    return index < group_count_;
  }

  // One thread more than there are cores, since the runtime spins on one while it waits for us.
  void recruit() {
    const u32 cores = host_cores();
    for (u32 thread = 1; thread <= cores && next_group_ < group_count_; ++thread) {
      helpers_.emplace_back([this, thread] { work(thread); });
    }
  }

  void stop(DispatchOutcome outcome) {
    if (!stopped_.exchange(true)) outcome_ = std::move(outcome);
  }

  ComputeUnits& units_;
  CodeCache& code_;
  const Dispatch& dispatch_;
  const Kernel& kernel_;
  const u64 start_time_ = host_nanoseconds();
  u64 group_count_ = 0;
  std::atomic<i64> free_places_ = resident_groups(units_.architecture, kernel_.needs());
  std::atomic<u64> next_group_ = 0;
  std::atomic<bool> stopped_ = false;
  DispatchOutcome outcome_;
  std::vector<std::thread> helpers_;
  Reports reports_{units_.checked};
  WaveCensus census_;
};

}  // namespace

DispatchOutcome run_work_groups(ComputeUnits& units, CodeCache& code, const Dispatch& dispatch) {
  try {
    DirectMemory memory(units.memory);
    const Kernel kernel(units.architecture, dispatch, memory);
    return Scheduler(units, code, dispatch, kernel).run();
  } catch (const WaveFault& fault) {
    return outcome_of(fault, nullptr);
  }
}

}  // namespace hipsim
