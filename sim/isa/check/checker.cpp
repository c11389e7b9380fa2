#include "sim/isa/check/checker.h"

#include "sim/isa/state/fault.h"

namespace hipsim {

GroupChecks::GroupChecks(const Dispatch& dispatch, u32 waves, Reports& reports)
    : loads(waves), barriers(reports) {
  if (reports.wants(Problem::shared_out_of_bounds) ||
      reports.wants(Problem::shared_uninitialised) || reports.wants(Problem::shared_race)) {
    shared.emplace(dispatch.group_segment_size, reports);
  }
}

void GroupChecks::start() {
  for (PendingLoads& of_wave : loads) of_wave.clear();
  barriers.start_group();
  if (shared) shared->start_group();
}

void GroupChecks::complete_barrier(Wave& any) {
  barriers.complete(any);
  if (shared) shared->pass_barrier();
}

Checker::Checker(MemoryPort& memory, Reports& reports)
    : memory_(memory),
      reports_(reports),
      bounds_(reports),
      checks_waits_(reports.wants(Problem::missing_wait)),
      checks_bounds_(reports.wants(Problem::out_of_bounds)) {}

void Checker::begin_slice(GroupChecks& group, Wave& wave) {
  group_ = &group;
  loads_ = &group.loads[wave.index_in_group];
  wave_ = &wave;
}

template <class Access>
void Checker::reporting_faults(const Transfer& transfer, const Access& access) {
  try {
    access();
  } catch (const WaveFault& fault) {
    if (fault.has_address()) {
      bounds_.report(*wave_, fault.lane.value_or(wave_->first_lane()), fault.address, transfer);
    }
    throw;
  }
}

void Checker::read(u64 address, std::span<std::byte> bytes, CachePolicy policy) {
  Transfer load;
  load.bytes = bytes.size();
  // The compiler may widen a scalar load as far as its alignment goes.
  const bool may_be_widened = address % std::bit_ceil(bytes.size()) == 0;
  if (checks_bounds_) {
    bounds_.check(*wave_, wave_->first_lane(), address, may_be_widened ? 1 : load.bytes, load);
  }
  reporting_faults(load, [&] { memory_.read(address, bytes, policy); });
}

void Checker::write(u64 address, std::span<const std::byte> bytes, CachePolicy policy) {
  Transfer store;
  store.action = Transfer::Action::store;
  store.bytes = bytes.size();
  if (checks_bounds_) bounds_.check(*wave_, wave_->first_lane(), address, store.bytes, store);
  reporting_faults(store, [&] { memory_.write(address, bytes, policy); });
}

void Checker::move(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave) {
  const LanesByMemory lanes = lanes_by_memory(transfer, addresses, wave);
  if (checks_bounds_) {
    for (const unsigned lane : Lanes(lanes.global)) {
      bounds_.check(wave, lane, addresses.of_lane(lane), transfer.bytes, transfer);
    }
  }
  if (std::optional<SharedHistory>& shared = group_->shared) {
    if (lanes.shared != 0) shared->check(transfer, addresses, lanes.shared, wave);
    if (transfer.atomic != nullptr) shared->synchronise(transfer, wave);
  }
  reporting_faults(transfer, [&] { memory_.move(transfer, addresses, wave); });
}

}  // namespace hipsim
