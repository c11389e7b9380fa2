#include "sim/isa/check/pending_loads.h"

#include <fmt/core.h>

#include "sim/isa/report/whereabouts.h"

namespace hipsim {
namespace {

HIPSIM_INLINE bool overlap(const Registers& used, const Registers& results, u32 wave_size) {
  if ((used.vectors & results.vectors).any()) return true;
  if (results.scalars.none()) return false;
  const auto masks = wave_size == 64 ? used.lane_masks | used.lane_masks << 1 : used.lane_masks;
  return ((used.scalars | masks) & results.scalars).any();
}

bool is_of_scalar_unit(const Work& work) {
  return std::holds_alternative<ScalarLoad>(work) || std::holds_alternative<ReadClock>(work) ||
         std::holds_alternative<Interrupt>(work);
}

// A flat access has two counters, and its result needs only those of the memories that it reaches.
bool needs_counter(const MemoryAccess& access, Counter counter, const Wave& wave) {
  if (access.first().space != Transfer::Space::flat) return true;
  const u32* const high = &wave.vectors[(access.lane_address.index + 1) * kRow];
  for (const unsigned lane : Lanes(wave.exec())) {
    if ((high[lane] == kSharedApertureBase >> 32) == (counter == kLgkmcnt)) return true;
  }
  return false;
}

}  // namespace

void PendingLoads::clear() {
  loads_.clear();
  results_ = {};
}

void PendingLoads::check_while_loading(const Instruction& instruction, const Wave& wave,
                                       Reports& reports) {
  if (const Wait* wait = std::get_if<Wait>(&instruction.work)) return cover(*wait);
  if (!overlap(instruction.reads, results_, wave.size) &&
      !overlap(instruction.writes, results_, wave.size)) {
    return;
  }
  if (std::holds_alternative<MatrixProduct>(instruction.work)) {
    const Generation generation = wave.host_thread->architecture.generation;
    return report_uses({instruction.name, instruction.work, generation, wave.size}, wave, reports);
  }
  report_uses(instruction, wave, reports);
}

void PendingLoads::report_uses(const Instruction& instruction, const Wave& wave,
                               Reports& reports) const {
  for (const Load& load : loads_) {
    const Registers& results = load.executable->instruction.writes;
    const bool reads = overlap(instruction.reads, results, wave.size);
    // A later load of the same kind also arrives later.
    const bool queues_behind = load.in_order && instruction.counted_by[load.counter];
    if (!reads && (queues_behind || !overlap(instruction.writes, results, wave.size))) continue;
    if (results.vectors.any() && wave.exec() == 0) continue;
    reports.add(Problem::missing_wait, wave, wave.first_lane(), [&] {
      return Reports::Text{
          fmt::format("a register is {} before the wait for its load", reads ? "read" : "written"),
          fmt::format("{}The load is '{}'{}", kNextLine, load.executable->text,
                      describe_code(load.executable->address, wave.group->kernel_entry))};
    });
  }
}

void PendingLoads::issue(const Executable& executable, const Wave& wave) {
  const Instruction& instruction = executable.instruction;
  const auto* access = std::get_if<MemoryAccess>(&instruction.work);
  const bool in_order = !is_of_scalar_unit(instruction.work);
  // The other half of a register may be in use while one half is loaded.
  const bool is_watched = (instruction.writes.vectors.any() || instruction.writes.scalars.any()) &&
                          (access == nullptr || access->first().half == Transfer::WordHalf::whole);
  for (const unsigned index : Lanes(instruction.counted_by.to_ulong())) {
    const auto counter = static_cast<Counter>(index);
    if (in_order) ++issued_in_order_[counter];
    if (!is_watched || (access != nullptr && !needs_counter(*access, counter, wave))) continue;
    // A loop may load a register again and again, and never use it.
    std::erase_if(loads_, [&](const Load& earlier) {
      return earlier.executable == &executable && earlier.counter == counter;
    });
    note_results_of(
        loads_.emplace_back(Load{&executable, counter, in_order, issued_in_order_[counter]}));
  }
}

void PendingLoads::cover(const Wait& wait) {
  std::erase_if(loads_, [&](const Load& load) {
    const std::optional<u8> limit = wait.limits[load.counter];
    return limit &&
           (load.in_order ? load.number + *limit <= issued_in_order_[load.counter] : *limit == 0);
  });
  results_ = {};
  for (const Load& load : loads_) note_results_of(load);
}

void PendingLoads::note_results_of(const Load& load) {
  const Registers& written = load.executable->instruction.writes;
  results_.vectors |= written.vectors;
  results_.scalars |= written.scalars;
}

}  // namespace hipsim
