#include "sim/isa/memory/translations.h"

#include <algorithm>

#include "sim/isa/state/fault.h"

namespace hipsim {

void Translations::refresh() {
  const u64 generation = memory_.generation();
  if (generation != generation_) cached_ = {};
  generation_ = generation;
}

const Mapping& Translations::look_up(u64 address, bool writing) {
  if (address >= kAddressLimit) {
    throw WaveFault{DispatchOutcome::Kind::aperture_violation, address, writing};
  }
  Mapping& mapping = cached_[oldest_++ % cached_.size()];
  mapping = memory_.find(address);
  if (!allows(mapping, address, writing)) {
    throw WaveFault{DispatchOutcome::Kind::page_fault, address, writing};
  }
  return mapping;
}

void Translations::read(u64 address, std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    const Mapping& mapping = mapping_of(address, false);
    const u64 count = std::min<u64>(bytes.size(), mapping.address + mapping.size - address);
    std::memcpy(bytes.data(), mapping.host + (address - mapping.address), count);
    address += count;
    bytes = bytes.subspan(count);
  }
}

void Translations::write(u64 address, std::span<const std::byte> bytes) {
  for (const std::byte byte : bytes) {
    const Mapping& mapping = mapping_of(address, true);
    mapping.host[address++ - mapping.address] = byte;
  }
}

}  // namespace hipsim
