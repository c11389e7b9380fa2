#pragma once

#include <cstddef>
#include <cstring>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hipcts {

// Every byte of a new buffer holds this.
inline constexpr unsigned char kPoison = 0xA5;

template <typename T>
T poisoned() {
  T value;
  std::memset(static_cast<void*>(&value), kPoison, sizeof value);
  return value;
}

enum class MemoryKind {
  device,      // hipMalloc
  pinned,      // hipHostMalloc, mapped and coherent
  registered,  // hipHostRegister, mapped
  managed,     // hipMallocManaged; skips the test on a device without it
  pageable,    // plain host memory, out of a kernel's reach
};

// "Device", "Pinned" and so on, for test names.
std::string_view name_of(MemoryKind kind);

// At the base of its allocation, memory has no guard before it.
enum class Start { behind_guard, at_base };

// Poisoned bytes between two guards. A damaged guard fails the test when the memory is freed.
// The bytes are aligned to 256, and do not start at the allocation's base unless that is asked for.
class GuardedBytes {
 public:
  // `contents`, unless null, takes the place of the poison.
  GuardedBytes(std::size_t size, const void* contents, MemoryKind kind, Start start,
               std::source_location where);
  GuardedBytes(GuardedBytes&& other) noexcept;
  ~GuardedBytes();

  std::byte* device_address() const;
  std::byte* host_address() const;
  void read(void* to, std::size_t size) const;
  void write(const void* from, std::size_t size) const;

 private:
  void allocate();
  void fill(std::byte* base, const void* contents) const;
  void copy(void* to, const void* from, std::size_t size) const;
  void check_guards() const;
  void free() const;

  std::size_t size_;
  std::size_t front_;  // the size of the first guard
  MemoryKind kind_;
  std::source_location where_;
  std::byte* device_base_ = nullptr;
  std::byte* host_base_ = nullptr;
};

// An array for kernels and copies to work on. Construction, read() and write() are synchronous,
// and wait for earlier work in the null stream and in blocking streams. Destruction waits for the
// whole device, so declare buffers before a HeldStream.
template <typename T>
class Buffer {
  static_assert(!std::is_same_v<T, bool>, "poison is not a valid bool: use an integer type");

 public:
  explicit Buffer(std::size_t size, MemoryKind kind = MemoryKind::device,
                  std::source_location where = std::source_location::current())
      : size_(size), bytes_(size * sizeof(T), nullptr, kind, Start::behind_guard, where) {}

  explicit Buffer(const std::vector<T>& contents, MemoryKind kind = MemoryKind::device,
                  std::source_location where = std::source_location::current())
      : Buffer(contents, kind, Start::behind_guard, where) {}

  Buffer(const std::vector<T>& contents, MemoryKind kind, Start start,
         std::source_location where = std::source_location::current())
      : size_(contents.size()), bytes_(size_ * sizeof(T), contents.data(), kind, start, where) {}

  std::size_t size() const { return size_; }
  std::size_t size_bytes() const { return size_ * sizeof(T); }

  // The address for kernels. For pageable memory, the same as host().
  T* data() const { return reinterpret_cast<T*>(bytes_.device_address()); }
  // The address for the host, without any waiting. Null for device memory.
  T* host() const { return reinterpret_cast<T*>(bytes_.host_address()); }

  std::vector<T> read() const {
    std::vector<T> values(size_);
    bytes_.read(values.data(), size_bytes());
    return values;
  }

  T read_one() const {
    T value{};
    bytes_.read(&value, sizeof value);
    return value;
  }

  void write(const std::vector<T>& values) const {
    bytes_.write(values.data(), values.size() * sizeof(T));
  }

 private:
  std::size_t size_;
  GuardedBytes bytes_;
};

}  // namespace hipcts
