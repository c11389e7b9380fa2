#pragma once

#include <array>
#include <span>

#include "sim/isa/types.h"
#include "sim/machine/address_space.h"

namespace hipsim {

// One thread's way into the GPU's memory, with a small cache of translations.
class MemoryPort {
 public:
  explicit MemoryPort(const AddressSpace& memory) : memory_(memory) {}

  // Drops the cache if anything was unmapped. Call it between time slices.
  void refresh();

  // These throw WaveFault.
  const Mapping& mapping_of(u64 address, bool writing);
  void read(u64 address, std::span<std::byte> bytes);
  void write(u64 address, std::span<const std::byte> bytes);

 private:
  const AddressSpace& memory_;
  std::array<Mapping, 8> cached_{};
  std::size_t oldest_ = 0;
  u64 generation_ = 0;
};

}  // namespace hipsim
