#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/machine/address_space.h"

namespace hipsim {

enum class Access { read, write };

struct PageFault {
  std::uint64_t address;
  Access access;
};

// Memory as a packet processor reaches it: by GPU address. A stray access throws PageFault.
class GpuMemory {
 public:
  explicit GpuMemory(const AddressSpace& space) : space_(space) {}

  // An object that lies within one mapping.
  template <typename T>
  T& object(std::uint64_t address, Access access = Access::write) const {
    const std::span<std::byte> bytes = contiguous(address, sizeof(T), access);
    if (bytes.size() < sizeof(T)) throw PageFault{address + bytes.size(), access};
    return *reinterpret_cast<T*>(bytes.data());
  }

  template <typename T>
  std::atomic_ref<T> atomic(std::uint64_t address, Access access = Access::write) const {
    return std::atomic_ref<T>(object<T>(address, access));
  }

  template <typename T>
  T read(std::uint64_t address) const {
    return object<T>(address, Access::read);
  }

  void copy(std::uint64_t to, std::uint64_t from, std::uint64_t size) const;
  void fill(std::uint64_t address, std::uint32_t word, std::uint64_t count) const;

 private:
  // As many of the `size` bytes at `address` as follow each other on the host.
  std::span<std::byte> contiguous(std::uint64_t address, std::uint64_t size, Access access) const;

  const AddressSpace& space_;
};

}  // namespace hipsim
