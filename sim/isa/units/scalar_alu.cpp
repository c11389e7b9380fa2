#include "sim/isa/units/float_mode.h"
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

void execute(const ScalarFloatStep& work, Wave& wave) {
  const ScalarStep& step = work.step;
  const Operation& operation = *step.operation;
  const FloatMode mode(wave.mode, operation);
  std::array<u32, kRow> row{};  // FloatMode works on rows; this one has the scalar as lane 0
  std::array<u32, 3> sources{};
  for (unsigned i = 0; i < operation.arity; ++i) {
    const Type type = operation.sources[i];
    row[0] = step.sources[i].modified(step.sources[i].read(wave), width_of(type));
    mode.admit(type, row.data());
    sources[i] = row[0];
  }
  const LaneResult result = operation.lane(sources[0], sources[1], sources[2], 0);
  row[0] = result.value;
  mode.finish(row.data(), 1, work.output_scale, work.clamp);
  wave.scalars[step.target] = row[0];
  if (operation.sets_flag) wave.scalars[kScc] = result.flag ? 1 : 0;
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
