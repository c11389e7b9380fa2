#pragma once

#include <array>
#include <span>

#include "sim/isa/types.h"
#include "sim/machine/address_space.h"

namespace hipsim {

// One thread's small cache of the mappings of global memory.
class Translations {
 public:
  explicit Translations(const AddressSpace& memory) : memory_(memory) {}

  // Drops the cache if anything was unmapped.
  void refresh();

  // Null if it is not in the cache.
  const Mapping* cached_mapping_of(u64 address, bool writing) const {
    for (const Mapping& mapping : cached_) {
      if (allows(mapping, address, writing)) return &mapping;
    }
    return nullptr;
  }

  // These throw WaveFault.
  const Mapping& mapping_of(u64 address, bool writing) {
    const Mapping* const cached = cached_mapping_of(address, writing);
    return cached != nullptr ? *cached : look_up(address, writing);
  }
  void read(u64 address, std::span<std::byte> bytes);
  void write(u64 address, std::span<const std::byte> bytes);

 private:
  static bool allows(const Mapping& mapping, u64 address, bool writing) {
    return address - mapping.address < mapping.size && (mapping.writable || !writing);
  }
  const Mapping& look_up(u64 address, bool writing);

  const AddressSpace& memory_;
  std::array<Mapping, 8> cached_{};
  std::size_t oldest_ = 0;
  u64 generation_ = 0;
};

}  // namespace hipsim
