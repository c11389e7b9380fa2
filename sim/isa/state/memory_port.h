#pragma once

#include <array>
#include <span>

#include "sim/isa/semantics/operation.h"
#include "sim/isa/types.h"

namespace hipsim {

struct Wave;

// The waves with which an access is coherent: it passes every cache that they do not all share.
enum class Scope : u8 { wave, work_group, agent, system };

struct CachePolicy {
  Scope scope = Scope::wave;
  bool non_temporal = false;
};

struct CacheControl {
  enum class Action : u8 { invalidate, write_back };

  Action action = Action::invalidate;
  Scope scope = Scope::agent;
  bool scalar = false;     // of the scalar unit's cache
  bool one_level = false;  // of the caches narrower than the scope, only the widest
};

// What a vector memory instruction does at each lane's address.
struct Transfer {
  enum class Action : u8 { load, store, atomic };
  enum class Space : u8 { global, flat, scratch, group, buffer };
  enum class WordHalf : u8 { whole, lower, upper };

  bool has_result() const { return action == Action::load || returns; }

  Action action = Action::load;
  Space space = Space::global;
  CachePolicy policy;
  u8 bytes = 4;
  bool sign_extends = false;
  WordHalf half = WordHalf::whole;
  u16 data = 0;
  u16 result = 0;

  const Operation* atomic = nullptr;
  u16 second_data = 0;
  bool returns = false;
};

// Group and private memory have their flat addresses.
struct LaneAddresses {
  u64 of_lane(unsigned lane) const { return base + join(low[lane], high[lane]); }

  u64 base;
  // Rows of words. They may be the very registers that a load writes.
  const u32* low;
  const u32* high;
  u64 out_of_range;  // lanes that read zero and write nothing
};

// The one way from waves into memory. Each host thread has its own. All of it may throw WaveFault.
class MemoryPort {
 public:
  virtual ~MemoryPort() = default;

  // Call it between time slices, so that what was unmapped meanwhile is out of reach.
  virtual void refresh() = 0;

  // From `address` to the end of its mapping.
  virtual std::span<const std::byte> code_at(u64 address) = 0;

  // For kernel descriptors, scalar loads and texels.
  virtual void read(u64 address, std::span<std::byte> bytes, CachePolicy policy) = 0;
  virtual void write(u64 address, std::span<const std::byte> bytes, CachePolicy policy) = 0;

  // Between memory and the registers of the wave's active lanes.
  virtual void move(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave) = 0;

  virtual void control_caches(const CacheControl& control) = 0;
};

}  // namespace hipsim
