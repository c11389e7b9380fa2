#pragma once

#include <array>

#include "sim/isa/report/reports.h"

namespace hipsim {

// Finds accesses to global memory that lie outside their allocation, though within its last page.
// Any other stray access is a page fault, since no two allocations are neighbours under --check.
class Bounds {
 public:
  explicit Bounds(Reports& reports) : reports_(reports) {}

  void check(const Wave& wave, unsigned lane, u64 address, u32 bytes, const Transfer& transfer) {
    if (!latest_.holds(address, bytes)) [[unlikely]] {
      look_up(wave, lane, address, bytes, transfer);
    }
  }

  void report(const Wave& wave, unsigned lane, u64 address, const Transfer& transfer);

 private:
  struct Range {
    bool holds(u64 address, u64 bytes) const { return address >= begin && address + bytes <= end; }

    u64 begin = 0;
    u64 end = 0;
  };

  void look_up(const Wave& wave, unsigned lane, u64 address, u32 bytes, const Transfer& transfer);

  Reports& reports_;
  Range latest_;
  std::array<Range, 16> valid_{};
  std::size_t oldest_ = 0;
};

}  // namespace hipsim
