#include "sim/queue/gpu_memory.h"

#include <algorithm>
#include <cstring>

namespace hipsim {

std::span<std::byte> GpuMemory::contiguous(std::uint64_t address, std::uint64_t size,
                                           Access access) const {
  const Mapping mapping = space_.find(address);
  if (mapping.size == 0 || (access == Access::write && !mapping.writable)) {
    throw PageFault{address, access};
  }
  const std::uint64_t offset = address - mapping.address;
  return {mapping.host + offset, std::min(size, mapping.size - offset)};
}

void GpuMemory::copy(std::uint64_t to, std::uint64_t from, std::uint64_t size) const {
  for (std::uint64_t done = 0; done < size;) {
    const auto source = contiguous(from + done, size - done, Access::read);
    const auto target = contiguous(to + done, source.size(), Access::write);
    std::memmove(target.data(), source.data(), target.size());
    done += target.size();
  }
}

void GpuMemory::fill(std::uint64_t address, std::uint32_t word, std::uint64_t count) const {
  address -= address % sizeof(word);
  const std::uint64_t end = address + count * sizeof(word);
  while (address < end) {
    const auto target = contiguous(address, end - address, Access::write);
    std::fill_n(reinterpret_cast<std::uint32_t*>(target.data()), target.size() / sizeof(word),
                word);
    address += target.size();
  }
}

}  // namespace hipsim
