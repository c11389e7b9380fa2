#pragma once

#include <list>
#include <memory>

#include "sim/isa/memory/accesses_in_flight.h"
#include "sim/isa/memory/direct_memory.h"
#include "sim/isa/memory/ordering_trace.h"

namespace hipsim {

// Global memory with caches, where an access takes time. It serves a whole dispatch, on one thread.
class StrictMemory final : public MemoryPort {
 public:
  struct Setup {
    Caches& caches;
    const AddressSpace& memory;
    u64 seed;
    bool groups_span_two_units;
    OrderingTrace* trace;  // may be null
  };

  explicit StrictMemory(const Setup& setup);

  void begin_slice(Wave& wave);
  // Whether the wave may run the instruction now. If so, it must.
  bool admits(const Executable& executable);

  // Each call is one round of time.
  void refresh() override;
  std::span<const std::byte> code_at(u64 address) override { return direct_.code_at(address); }
  void read(u64 address, std::span<std::byte> bytes, CachePolicy policy) override;
  void write(u64 address, std::span<const std::byte> bytes, CachePolicy policy) override;
  void move(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave) override;
  void control_caches(const CacheControl& control) override;

 private:
  struct RunningWave {
    Wave& wave;
    u64 starts_at;
    AccessesInFlight accesses;
  };

  struct RunningGroup {
    const Wave* last_to_access = nullptr;
    Caches::Invalidations invalidations{};
    std::array<Caches::Invalidations, kGroupSizeLimit / 32> invalidations_by_wave{};
  };

  Caches::Client client_for(const Wave& wave);
  Caches::Route route_to(u64 address, bool writing, Scope scope);
  void keep_order_within_unit();

  DirectMemory direct_;
  AccessesInFlight::Shared shared_;
  bool groups_span_two_units_;
  OrderingTrace* trace_;
  std::list<RunningWave> waves_;
  std::unordered_map<const Wave*, std::list<RunningWave>::iterator> places_;
  std::unordered_map<const GroupPlace*, RunningGroup> groups_;
  RunningWave* running_ = nullptr;
};

}  // namespace hipsim
