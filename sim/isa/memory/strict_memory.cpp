#include "sim/isa/memory/strict_memory.h"

#include <algorithm>
#include <utility>

namespace hipsim {
namespace {

// In rounds. Without it, waves would keep much in step.
constexpr u64 kLatestStart = 64;

}  // namespace

StrictMemory::StrictMemory(const Setup& setup)
    : direct_(setup.memory),
      shared_{setup.caches, Translations(setup.memory), Junk(setup.seed)},
      groups_span_two_units_(setup.groups_span_two_units),
      trace_(setup.trace) {}

Caches::Client StrictMemory::client_for(const Wave& wave) {
  RunningGroup& group = groups_[wave.group];
  if (!groups_span_two_units_)
    return {wave.compute_unit, &group.invalidations, &group.invalidations};
  return {wave.compute_unit / 2 * 2 + wave.index_in_group % 2, &group.invalidations,
          &group.invalidations_by_wave[wave.index_in_group]};
}

void StrictMemory::begin_slice(Wave& wave) {
  const auto [place, is_new] = places_.try_emplace(&wave);
  if (is_new) {
    place->second =
        waves_.insert(waves_.end(), {wave, shared_.now + shared_.junk.next() % kLatestStart,
                                     AccessesInFlight(shared_, wave, client_for(wave))});
  }
  running_ = &*place->second;
}

bool StrictMemory::admits(const Executable& executable) {
  const Instruction& instruction = executable.instruction;
  if (shared_.now < running_->starts_at || running_->accesses.holds_up(instruction)) return false;
  running_->accesses.begin(instruction);
  if (trace_ != nullptr) trace_->add_instruction(running_->wave, executable);
  if (std::holds_alternative<EndProgram>(instruction.work)) {
    waves_.erase(places_.extract(&running_->wave).mapped());
    running_ = nullptr;
  }
  return true;
}

void StrictMemory::refresh() {
  direct_.refresh();
  shared_.translations.refresh();
  ++shared_.now;
  for (RunningWave& each : waves_) each.accesses.advance();
}

Caches::Route StrictMemory::route_to(u64 address, bool writing, Scope scope) {
  const Mapping& mapping = shared_.translations.mapping_of(address, writing);
  const u64 line = address - address % kLineSize;
  return {running_->accesses.client(), scope, line, mapping.host + (line - mapping.address),
          mapping.kind};
}

// Scalar loads and texels are of memory that does not change during a dispatch.
void StrictMemory::read(u64 address, std::span<std::byte> bytes, CachePolicy policy) {
  while (!bytes.empty()) {
    const u64 size = std::min<u64>(bytes.size(), kLineSize - address % kLineSize);
    const Line line = shared_.caches.read_latest(route_to(address, false, policy.scope));
    std::memcpy(bytes.data(), &line[address % kLineSize], size);
    address += size;
    bytes = bytes.subspan(size);
  }
}

void StrictMemory::write(u64 address, std::span<const std::byte> bytes, CachePolicy policy) {
  while (!bytes.empty()) {
    const u64 size = std::min<u64>(bytes.size(), kLineSize - address % kLineSize);
    Line line{};
    std::memcpy(&line[address % kLineSize], bytes.data(), size);
    shared_.caches.write(route_to(address, true, policy.scope), line,
                         low_bits(size) << address % kLineSize);
    address += size;
    bytes = bytes.subspan(size);
  }
}

void StrictMemory::move(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave) {
  keep_order_within_unit();
  const u64 active = wave.exec();
  const u64 global = lanes_by_memory(transfer, addresses, wave).global;
  if (global == 0) return direct_.move(transfer, addresses, wave);
  try {
    if (trace_ != nullptr) trace_->add_addresses(wave, addresses, global, shared_.translations);
    running_->accesses.add(transfer, addresses, global);
  } catch (WaveFault& fault) {
    blame_a_lane(fault, transfer, addresses, wave);
    throw;
  }
  if (global != active) {
    wave.set_mask(kExec, active & ~global);
    direct_.move(transfer, addresses, wave);
    wave.set_mask(kExec, active);
  }
  if (shared_.junk.next() % 2 == 0) wave.state = Wave::State::yielded;
}

void StrictMemory::control_caches(const CacheControl& control) {
  if (control.scalar) return;
  keep_order_within_unit();
  if (control.action == CacheControl::Action::write_back) {
    return running_->accesses.add_write_back(control);
  }
  shared_.caches.control(running_->accesses.client(), control);
}

// A group on one compute unit needs no waits among its waves, and the compiler gives it none. So
// whatever one of them has begun ends before another looks.
void StrictMemory::keep_order_within_unit() {
  if (groups_span_two_units_) return;
  const Wave& wave = running_->wave;
  const Wave* const previous = std::exchange(groups_[wave.group].last_to_access, &wave);
  if (previous == &wave) return;
  if (const auto place = places_.find(previous); place != places_.end()) {
    place->second->accesses.finish();
  }
}

}  // namespace hipsim
