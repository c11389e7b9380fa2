#pragma once

#include "sim/isa/memory/translations.h"
#include "sim/isa/state/memory_port.h"

namespace hipsim {

// Memory without caches: each access is one on the host, at once.
class DirectMemory final : public MemoryPort {
 public:
  explicit DirectMemory(const AddressSpace& memory) : translations_(memory) {}

  void refresh() override { translations_.refresh(); }
  std::span<const std::byte> code_at(u64 address) override;
  void read(u64 address, std::span<std::byte> bytes, CachePolicy policy) override;
  void write(u64 address, std::span<const std::byte> bytes, CachePolicy policy) override;
  void move(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave) override;
  void control_caches(const CacheControl& control) override;

 private:
  Translations translations_;
};

}  // namespace hipsim
