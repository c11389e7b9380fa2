#include "sim/isa/dispatch/work_group.h"

#include <algorithm>

namespace hipsim {
namespace {

// In bytes.
constexpr u32 kPrivateMemoryGranule = 16;

// In instructions.
constexpr u32 kShortestSlice = 256;
constexpr u32 kLongestSlice = 4096;

}  // namespace

Extent groups_in(const Dispatch& dispatch) {
  Extent groups{};
  for (unsigned i = 0; i < 3; ++i)
    groups[i] = (dispatch.grid_size[i] - 1) / dispatch.group_size[i] + 1;
  return groups;
}

WorkGroup::WorkGroup(GroupContext& context)
    : context_(context), memory_(context.kernel.group_memory() / 4) {
  if (context.checker == nullptr) return;
  checks_ = std::make_unique<GroupChecks>(context.host_thread.dispatch,
                                          context.kernel.needs().waves, context.checker->reports());
}

WorkGroup::~WorkGroup() {
  for (auto& wave : waves_) context_.pool.give_back(std::move(wave));
}

void WorkGroup::add_wave() {
  Wave& wave = *waves_.emplace_back(context_.pool.take(context_.junk));
  wave.host_thread = &context_.host_thread;
  wave.group = &place_;
  wave.group_memory = memory_;
  wave.private_size =
      round_up_to(kPrivateMemoryGranule, context_.host_thread.dispatch.private_segment_size);
  const std::size_t words = std::size_t{wave.private_size} / 4 * context_.kernel.wave_size();
  if (wave.private_memory.size() >= words) return;
  wave.private_memory.resize(words);
  context_.junk.fill(wave.private_memory);
}

void WorkGroup::start(u64 index) {
  const Dispatch& dispatch = context_.host_thread.dispatch;
  const Kernel& kernel = context_.kernel;
  const u32 compute_unit = index % context_.host_thread.architecture.compute_units;
  const Extent groups = groups_in(dispatch);
  Extent id{};
  Extent size{};
  for (unsigned i = 0; i < 3; ++i) {
    id[i] = index % groups[i];
    index /= groups[i];
    // The last group of a dimension may be cut short.
    size[i] =
        std::min(dispatch.group_size[i], dispatch.grid_size[i] - id[i] * dispatch.group_size[i]);
  }
  if (size != place_.size) work_item_ids_ = kernel.work_item_ids(size);
  place_ = {id, size, kernel.entry()};
  if (checks_) checks_->start();

  const u32 work_items = size[0] * size[1] * size[2];
  live_ = kernel.waves_for(work_items);
  while (waves_.size() < live_) add_wave();
  const std::size_t id_words = work_item_ids_.size() / live_;
  for (u32 i = 0; i < live_; ++i) {
    Wave& wave = *waves_[i];
    kernel.start(wave, id, i, work_items);
    std::copy_n(&work_item_ids_[i * id_words], id_words, wave.row(0));
    wave.compute_unit = compute_unit;
    wave.last = &context_.code.origin();
  }
  context_.junk.fill(memory_);
}

void WorkGroup::run_slice(Wave& wave) {
  context_.running = &wave;
  wave.state = Wave::State::running;
  u32 budget = kShortestSlice + context_.junk.next() % (kLongestSlice - kShortestSlice);
  if (checks_ || context_.strict != nullptr) return run_watched(wave, budget);
  CodeCache& code = context_.code;
  const Executable* instruction = wave.last;
  do {
    instruction = &code.fetch(*instruction, wave);
    wave.last = instruction;
    wave.pc = instruction->end;
    instruction->execute(wave);
  } while (wave.state == Wave::State::running && --budget > 0);
}

void WorkGroup::run_watched(Wave& wave, u32 budget) {
  Checker* const checker = context_.checker;
  StrictMemory* const strict = context_.strict;
  if (checker != nullptr) checker->begin_slice(*checks_, wave);
  if (strict != nullptr) strict->begin_slice(wave);
  do {
    const Executable& instruction = context_.code.fetch(*wave.last, wave);
    if (strict != nullptr && !strict->admits(instruction)) return;
    wave.last = &instruction;
    wave.pc = instruction.end;
    if (checker != nullptr) checker->check(instruction);
    instruction.execute(wave);
  } while (wave.state == Wave::State::running && --budget > 0);
}

void WorkGroup::add_waves_to(WaveCensus& census) const {
  for (u32 i = 0; i < live_; ++i) census.add(*waves_[i]);
}

void WorkGroup::advance() {
  for (u32 i = live_; i > 1; --i) waves_[i - 1].swap(waves_[context_.junk.next() % i]);
  u32 signalled = 0;
  for (u32 i = 0; i < live_;) {
    Wave& wave = *waves_[i];
    if (wave.state != Wave::State::at_barrier) run_slice(wave);
    if (wave.state == Wave::State::ended) {
      waves_[i].swap(waves_[--live_]);
      continue;
    }
    if (wave.has_signalled) ++signalled;
    ++i;
  }
  if (signalled == live_) complete_barrier();
}

void WorkGroup::complete_barrier() {
  if (checks_ && live_ > 0) checks_->complete_barrier(*waves_[0]);
  for (u32 i = 0; i < live_; ++i) {
    Wave& wave = *waves_[i];
    wave.has_signalled = false;
    wave.barrier_complete = wave.state != Wave::State::at_barrier;
    wave.state = Wave::State::running;
  }
}

}  // namespace hipsim
