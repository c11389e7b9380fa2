#include "sim/isa/dispatch/scheduler.h"

#include <fmt/core.h>
#include <sched.h>

#include <list>
#include <thread>

#include "sim/isa/dispatch/work_group.h"
#include "sim/isa/memory/direct_memory.h"
#include "sim/isa/state/fault.h"
#include "sim/machine/clock.h"

namespace hipsim {
namespace {

// Starting threads would cost a shorter dispatch more than they save.
constexpr u64 kNanosecondsAlone = 500'000;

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

DispatchOutcome outcome_of(const WaveFault& fault, const Executable* culprit) {
  return {fault.kind, fault.address, fault.writing,
          culprit == nullptr || culprit->text.empty()
              ? "the start of a kernel"
              : fmt::format("'{}' at {:#x}", culprit->text, culprit->address)};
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
    work(0);
    for (std::thread& helper : helpers_) helper.join();
    return outcome_;
  }

 private:
  void work(u32 thread) {
    DirectMemory memory(units_.memory);
    GroupContext context{kernel_,
                         code_,
                         units_.waves,
                         {units_.architecture, dispatch_, units_.global_sync, memory},
                         Junk(units_.seed ^ dispatch_.id << 20 ^ u64{thread} << 56)};
    std::list<WorkGroup> resident;
    try {
      run_groups(context, resident, thread == 0);
    } catch (const WaveFault& fault) {
      stop(outcome_of(fault, context.running->last));
    }
  }

  // A thread keeps to one group, until its waves look as if they wait for another.
  void run_groups(GroupContext& context, std::list<WorkGroup>& resident, bool may_recruit) {
    HostThreadState& host_thread = context.host_thread;
    const auto admit = [&] {
      // A place is never given back: the next group takes it over, until there is none.
      if (next_group_ >= group_count_ || free_places_-- <= 0) return false;
      if (start_next(resident.emplace_back(context))) return true;
      resident.pop_back();
      return false;
    };
    admit();
    for (u32 idle_rounds = 0; !resident.empty() && !stopped_;) {
      if (dispatch_.cancelled != nullptr && *dispatch_.cancelled) {
        return stop(outcome_of({DispatchOutcome::Kind::cancelled}, nullptr));
      }
      host_thread.memory.refresh();
      host_thread.polled = host_thread.wrote_memory = false;
      bool some_ended = false;
      resident.remove_if([&](WorkGroup& group) {
        group.advance();
        some_ended |= group.ended();
        return group.ended() && !start_next(group);
      });
      const bool waiting =
          host_thread.polled && !some_ended && !admit() && !host_thread.wrote_memory;
      idle_rounds = waiting ? idle_rounds + 1 : 0;
      rest(idle_rounds);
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
