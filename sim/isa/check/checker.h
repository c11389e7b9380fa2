#pragma once

#include <optional>

#include "sim/isa/check/barriers.h"
#include "sim/isa/check/bounds.h"
#include "sim/isa/check/pending_loads.h"
#include "sim/isa/check/shared_history.h"

namespace hipsim {

// What is checked of one work-group at a time.
struct GroupChecks {
  GroupChecks(const Dispatch& dispatch, u32 waves, Reports& reports);

  void start();
  void complete_barrier(Wave& any);

  std::vector<PendingLoads> loads;  // by the wave's index
  BarrierAttendance barriers;
  std::optional<SharedHistory> shared;
};

// Looks at what the waves of one host thread do, and passes their accesses on.
class Checker final : public MemoryPort {
 public:
  Checker(MemoryPort& memory, Reports& reports);

  Reports& reports() const { return reports_; }

  void begin_slice(GroupChecks& group, Wave& wave);

  // Call it before each instruction, which is the wave's last.
  void check(const Executable& executable) {
    if (checks_waits_) loads_->check(executable, *wave_, reports_);
    const auto* barrier = std::get_if<Barrier>(&executable.instruction.work);
    if (barrier != nullptr && barrier->signals) group_->barriers.arrive(*wave_);
  }

  void refresh() override { memory_.refresh(); }
  std::span<const std::byte> code_at(u64 address) override { return memory_.code_at(address); }
  void read(u64 address, std::span<std::byte> bytes, CachePolicy policy) override;
  void write(u64 address, std::span<const std::byte> bytes, CachePolicy policy) override;
  void move(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave) override;
  void control_caches(const CacheControl& control) override { memory_.control_caches(control); }

 private:
  template <class Access>
  void reporting_faults(const Transfer& transfer, const Access& access);

  MemoryPort& memory_;
  Reports& reports_;
  Bounds bounds_;
  bool checks_waits_;
  bool checks_bounds_;
  GroupChecks* group_ = nullptr;
  PendingLoads* loads_ = nullptr;
  Wave* wave_ = nullptr;
};

}  // namespace hipsim
