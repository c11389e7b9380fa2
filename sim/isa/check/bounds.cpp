#include "sim/isa/check/bounds.h"

#include <fmt/core.h>

#include "sim/isa/report/whereabouts.h"
#include "sim/machine/allocations.h"

namespace hipsim {
namespace {

constexpr u64 kPageMask = 4095;

}  // namespace

void Bounds::look_up(const Wave& wave, unsigned lane, u64 address, u32 bytes,
                     const Transfer& transfer) {
  for (const Range& range : valid_) {
    if (!range.holds(address, bytes)) continue;
    latest_ = range;
    return;
  }
  const std::optional<Allocation> below = allocation_from(address);
  if (below && address <= ((below->end() - 1) | kPageMask)) {
    latest_ = {below->address, below->end()};
    if (!latest_.holds(address, bytes)) return report(wave, lane, address, transfer);
  } else {
    latest_ = {address & ~kPageMask, (address | kPageMask) + 1};
  }
  valid_[oldest_++ % valid_.size()] = latest_;
}

void Bounds::report(const Wave& wave, unsigned lane, u64 address, const Transfer& transfer) {
  const std::optional<Allocation> nearest = nearest_allocation(address);
  const bool is_freed = nearest && nearest->freed;
  reports_.add(is_freed ? Problem::use_after_free : Problem::out_of_bounds, wave, lane, [&] {
    const bool is_private = (address & ~low_bits(32)) == kPrivateApertureBase;
    return Reports::Text{fmt::format("invalid {} {}", is_private ? "private" : "__global__",
                                     describe_transfer(transfer)),
                         describe_memory(wave, address)};
  });
}

}  // namespace hipsim
