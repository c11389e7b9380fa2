#include "sim/driver/shared_ranges.h"

#include <sys/mman.h>

namespace hipsim {
namespace {

constexpr std::uint32_t kLargestGranularity = 63;

void keep_if_same(std::uint32_t& location, std::uint32_t other) {
  if (location != other) location = KFD_IOCTL_SVM_LOCATION_UNDEFINED;
}

}  // namespace

void require_host_pages(std::uint64_t address, std::uint64_t size) {
  require(size != 0 && address % kPageSize == 0 && size % kPageSize == 0);
  // This form of msync does nothing but check the range.
  require(msync(reinterpret_cast<void*>(address), size, MS_ASYNC) == 0, EFAULT);
}

void SharedRanges::set(std::uint64_t address, std::uint64_t size,
                       std::span<const Attribute> attributes) {
  check_range(address, size);
  const auto changed = [&](State state) {
    for (const Attribute& attribute : attributes) apply(attribute, state);
    return state;
  };
  const State fresh = changed({});
  const std::uint64_t end = address + size;
  for (const auto& part : states_.within(address, end)) {
    if (address < part.begin) store(address, part.begin, fresh);
    store(part.begin, part.end, changed(part.value));
    address = part.end;
  }
  if (address < end) store(address, end, fresh);
}

void SharedRanges::get(std::uint64_t address, std::uint64_t size,
                       std::span<Attribute> attributes) const {
  check_range(address, size);
  const auto parts = states_.within(address, address + size);
  State common = parts.empty() ? State{} : parts.front().value;
  std::uint32_t flags_anywhere = common.flags;
  for (const auto& [begin, end, state] : parts) {
    keep_if_same(common.preferred_location, state.preferred_location);
    keep_if_same(common.prefetch_location, state.prefetch_location);
    common.flags &= state.flags;
    flags_anywhere |= state.flags;
    common.granularity = std::min(common.granularity, state.granularity);
    common.access &= state.access;
    common.access_in_place &= state.access_in_place;
  }

  for (auto& [type, value] : attributes) {
    switch (type) {
      case KFD_IOCTL_SVM_ATTR_PREFERRED_LOC:
        value = common.preferred_location;
        break;
      case KFD_IOCTL_SVM_ATTR_PREFETCH_LOC:
        value = common.prefetch_location;
        break;
      case KFD_IOCTL_SVM_ATTR_ACCESS: {
        const std::uint32_t device = devices_.with_id(value).index();
        if (common.access[device]) break;
        type = common.access_in_place[device] ? KFD_IOCTL_SVM_ATTR_ACCESS_IN_PLACE
                                              : KFD_IOCTL_SVM_ATTR_NO_ACCESS;
        break;
      }
      case KFD_IOCTL_SVM_ATTR_SET_FLAGS:
        value = common.flags;
        break;
      case KFD_IOCTL_SVM_ATTR_CLR_FLAGS:
        value = ~flags_anywhere;
        break;
      case KFD_IOCTL_SVM_ATTR_GRANULARITY:
        value = common.granularity;
        break;
      default:
        throw Refusal{EINVAL};
    }
  }
}

void SharedRanges::forget(std::uint64_t address, std::uint64_t size) {
  for (const auto& part : states_.within(address, address + size)) {
    states_.erase(part.begin, part.end);
    for (const auto& device : devices_) {
      device->page_table().unmap(part.begin, part.end - part.begin);
    }
  }
}

void SharedRanges::check_range(std::uint64_t address, std::uint64_t size) const {
  require_host_pages(address, size);
  for (const auto& device : devices_) {
    require(!device->page_table().buffer_within(address, size), EADDRINUSE);
  }
}

void SharedRanges::apply(const Attribute& attribute, State& state) const {
  const auto [type, value] = attribute;
  const auto location = [this](std::uint32_t id) {
    return id == KFD_IOCTL_SVM_LOCATION_SYSMEM ? id : devices_.with_id(id).gpu_id();
  };
  switch (type) {
    case KFD_IOCTL_SVM_ATTR_PREFERRED_LOC:
      state.preferred_location =
          value == KFD_IOCTL_SVM_LOCATION_UNDEFINED ? value : location(value);
      break;
    case KFD_IOCTL_SVM_ATTR_PREFETCH_LOC:
      state.prefetch_location = location(value);
      break;
    case KFD_IOCTL_SVM_ATTR_ACCESS:
    case KFD_IOCTL_SVM_ATTR_ACCESS_IN_PLACE:
    case KFD_IOCTL_SVM_ATTR_NO_ACCESS: {
      const std::uint32_t device = devices_.with_id(value).index();
      state.access[device] = type == KFD_IOCTL_SVM_ATTR_ACCESS;
      state.access_in_place[device] = type == KFD_IOCTL_SVM_ATTR_ACCESS_IN_PLACE;
      break;
    }
    case KFD_IOCTL_SVM_ATTR_SET_FLAGS:
      state.flags |= value;
      break;
    case KFD_IOCTL_SVM_ATTR_CLR_FLAGS:
      state.flags &= ~value;
      break;
    case KFD_IOCTL_SVM_ATTR_GRANULARITY:
      state.granularity = std::min(value, kLargestGranularity);
      break;
    default:
      throw Refusal{EINVAL};
  }
}

// As in the driver, taking access away leaves pages mapped that already are.
void SharedRanges::store(std::uint64_t begin, std::uint64_t end, const State& state) {
  states_.assign(begin, end, state);
  const Mapping mapping{.address = begin,
                        .size = end - begin,
                        .host = reinterpret_cast<std::byte*>(begin),
                        .writable = (state.flags & KFD_IOCTL_SVM_FLAG_GPU_RO) == 0,
                        .kind = {.grain = (state.flags & KFD_IOCTL_SVM_FLAG_COHERENT) != 0
                                              ? PageKind::Grain::fine
                                              : PageKind::Grain::coarse}};
  const auto reaching = state.access | state.access_in_place;
  for (const auto& device : devices_) {
    if (reaching[device->index()]) device->page_table().map(mapping, nullptr);
  }
}

}  // namespace hipsim
