#include "sim/driver/page_table.h"

namespace hipsim {

Mapping PageTable::find(std::uint64_t address) const {
  const std::lock_guard lock(mutex_);
  const auto* range = entries_.find(address);
  if (range == nullptr) return {};
  return {.address = range->begin,
          .size = range->end - range->begin,
          .host = reinterpret_cast<std::byte*>(range->begin + range->value.distance_to_host),
          .writable = range->value.writable,
          .kind = range->value.kind};
}

void PageTable::map(const Mapping& mapping, const SharedBuffer& buffer) {
  const Entry entry{reinterpret_cast<std::uint64_t>(mapping.host) - mapping.address,
                    mapping.writable, mapping.kind, buffer};
  const std::uint64_t end = mapping.address + mapping.size;
  const std::lock_guard lock(mutex_);
  for (const auto& replaced : entries_.within(mapping.address, end)) {
    if (replaced.value != entry) ++generation_;
  }
  entries_.assign(mapping.address, end, entry);
}

void PageTable::unmap(std::uint64_t address, std::uint64_t size) {
  const std::lock_guard lock(mutex_);
  if (entries_.erase(address, address + size)) ++generation_;
}

SharedBuffer PageTable::buffer_within(std::uint64_t address, std::uint64_t size) const {
  const std::lock_guard lock(mutex_);
  for (const auto& range : entries_.within(address, address + size)) {
    if (range.value.buffer) return range.value.buffer;
  }
  return nullptr;
}

}  // namespace hipsim
