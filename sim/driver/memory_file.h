#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/driver/range_map.h"

namespace hipsim {

// One sparse file in memory holds every buffer that the driver hands out. The device files are
// copies of its descriptor, so the runtime's mmap calls need no help. Not thread-safe.
class MemoryFile {
 public:
  // Extents are whole pages, and lie behind the first `reserved` bytes.
  MemoryFile(std::uint64_t reserved, std::uint64_t capacity, std::uint64_t seed);
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  int duplicate_descriptor() const;
  bool is_behind(int fd) const;

  // Returns the offset of a new extent, which reads as zeros and takes no memory until touched.
  std::uint64_t allocate(std::uint64_t size);
  void release(std::uint64_t offset, std::uint64_t size);
  // A large extent is filled only at its two ends, so that it stays cheap.
  void fill_with_junk(std::uint64_t offset, std::uint64_t size);

  // Stays accessible for as long as the file lives, whatever is released.
  std::byte* view(std::uint64_t offset) const { return view_ + offset; }

 private:
  struct Free {
    bool operator==(const Free&) const = default;
  };

  void write_junk(std::uint64_t offset, std::uint64_t size);

  std::uint64_t size_;
  int fd_;
  dev_t device_ = 0;
  ino_t inode_ = 0;
  std::byte* view_ = nullptr;
  RangeMap<Free> free_;
  std::vector<std::uint64_t> junk_;
};

}  // namespace hipsim
