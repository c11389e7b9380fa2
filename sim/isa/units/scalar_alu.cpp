#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

void write_scalar(Wave& wave, u16 target, u64 value, bool wide) {
  if (wide) return wave.set_pair(target, value);
  wave.scalars[target] = value;
}

}  // namespace

void execute(const ScalarStep& step, Wave& wave) {
  const auto& [first, second, third] = step.sources;
  // SCC is followed by a word that stays zero.
  const LaneResult result =
      step.operation->lane(first.read(wave), second.read(wave), third.read(wave), 0);
  write_scalar(wave, step.target, result.value, step.wide);
  if (step.operation->sets_flag) wave.scalars[kScc] = result.flag ? 1 : 0;
}

void execute(const ExecUpdate& update, Wave& wave) {
  const u64 old = wave.pair(kExec);
  execute(update.step, wave);
  write_scalar(wave, update.copy, update.saves_old ? old : wave.pair(kExec), update.step.wide);
}

void execute(const IndexedMove& move, Wave& wave) {
  const auto indexed = [&](u16 first) -> u16 { return (first + wave.scalars[kM0]) % kVcc; };
  if (move.indexes_source) {
    write_scalar(wave, move.target, wave.pair(indexed(move.source.index)), move.wide);
  } else {
    write_scalar(wave, indexed(move.target), move.source.read(wave), move.wide);
  }
}

}  // namespace hipsim
