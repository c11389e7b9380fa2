#include <utility>

#include "sim/isa/state/fault.h"
#include "sim/isa/units/executable.h"
#include "sim/isa/units/units.h"

namespace hipsim {

void execute(const Branch& branch, Wave& wave) {
  const u64 tested = branch.tested == kScc ? wave.scalars[kScc] : wave.mask(branch.tested);
  if ((tested == 0) == branch.if_zero) wave.pc += branch.distance;
}

void execute(const Jump& jump, Wave& wave) {
  const u64 next = wave.pc;
  wave.pc = jump.target ? wave.pair(*jump.target) : next + jump.distance;
  wave.set_pair(jump.link, next);
}

void execute(const EndProgram& /*end*/, Wave& wave) { wave.state = Wave::State::ended; }

void execute(const Barrier& barrier, Wave& wave) {
  wave.has_signalled |= barrier.signals;
  if (barrier.waits && !std::exchange(wave.barrier_complete, false)) {
    wave.state = Wave::State::at_barrier;
  }
}

void execute(const Sleep& /*sleep*/, Wave& wave) { wave.poll(); }

void execute(const Interrupt& /*interrupt*/, Wave& wave) {
  wave.host_thread->dispatch.interrupt(field(wave.scalars[kM0], 0, 24));
}

void execute(const Trap& /*trap*/, Wave& /*wave*/) { throw WaveFault{DispatchOutcome::Kind::trap}; }

void execute(const GlobalBarrier& barrier, Wave& wave) {
  GlobalWaveSync& sync = wave.host_thread->global_sync;
  const u32 resource = (field(wave.scalars[kM0], 16, 6) + barrier.offset) % kGlobalBarriers;
  const u32 others = wave.row(barrier.count)[wave.first_lane()];
  if (barrier.initialises) return sync.initialise(resource, others);
  if (!wave.awaited_round) wave.awaited_round = sync.arrive(resource, others);
  if (sync.has_ended(resource, *wave.awaited_round)) return wave.awaited_round.reset();
  wave.pc = wave.last->address;
  wave.poll();
  wave.state = Wave::State::yielded;
}

}  // namespace hipsim
