#pragma once

#include <atomic>
#include <mutex>

#include "sim/driver/buffer.h"
#include "sim/driver/range_map.h"
#include "sim/machine/address_space.h"

namespace hipsim {

// The address space of one GPU.
class PageTable final : public AddressSpace {
 public:
  Mapping find(std::uint64_t address) const override;
  std::uint64_t generation() const override { return generation_; }

  // Replaces what was there. `buffer` is null for the process's own pages.
  void map(const Mapping& mapping, const SharedBuffer& buffer);
  void unmap(std::uint64_t address, std::uint64_t size);

  // The first buffer that is mapped in the range, if any.
  SharedBuffer buffer_within(std::uint64_t address, std::uint64_t size) const;

 private:
  struct Entry {
    std::uint64_t distance_to_host;
    bool writable;
    PageKind kind;
    SharedBuffer buffer;
    bool operator==(const Entry&) const = default;
  };

  mutable std::mutex mutex_;
  RangeMap<Entry> entries_;
  std::atomic<std::uint64_t> generation_ = 0;
};

}  // namespace hipsim
