#pragma once

#include <bitset>
#include <span>

#include "sim/driver/device.h"
#include "sim/driver/range_map.h"

namespace hipsim {

// Refuses a range of which the process has not mapped every page.
void require_host_pages(std::uint64_t address, std::uint64_t size);

// Shared virtual memory: the process's own pages, which GPUs reach at the same addresses. Managed
// and registered memory are made of it. Pages never move; locations are only remembered.
// Not thread-safe.
class SharedRanges {
 public:
  using Attribute = kfd_ioctl_svm_attribute;

  explicit SharedRanges(const Devices& devices) : devices_(devices) {}

  void set(std::uint64_t address, std::uint64_t size, std::span<const Attribute> attributes);
  // Answers with what holds for the whole range.
  void get(std::uint64_t address, std::uint64_t size, std::span<Attribute> attributes) const;
  // For pages that the process no longer has.
  void forget(std::uint64_t address, std::uint64_t size);

 private:
  struct State {
    std::uint32_t preferred_location = KFD_IOCTL_SVM_LOCATION_UNDEFINED;
    std::uint32_t prefetch_location = KFD_IOCTL_SVM_LOCATION_UNDEFINED;
    std::uint32_t flags = KFD_IOCTL_SVM_FLAG_HOST_ACCESS | KFD_IOCTL_SVM_FLAG_COHERENT;
    std::uint32_t granularity = 9;
    std::bitset<kDeviceLimit> access;
    std::bitset<kDeviceLimit> access_in_place;
    bool operator==(const State&) const = default;
  };

  void check_range(std::uint64_t address, std::uint64_t size) const;
  void apply(const Attribute& attribute, State& state) const;
  void store(std::uint64_t begin, std::uint64_t end, const State& state);

  const Devices& devices_;
  RangeMap<State> states_;
};

}  // namespace hipsim
