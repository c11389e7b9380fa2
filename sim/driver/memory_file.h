#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/driver/range_map.h"

namespace hipsim {

// One sparse file in memory holds every buffer that the driver hands out. The device files are
// copies of its descriptor. Not thread-safe.
class MemoryFile {
 public:
  // Only the user may open it. The sticky bit means nothing on a file, and tells it from others.
  static constexpr mode_t kMode = S_ISVTX | S_IRUSR | S_IWUSR;

  // Extents are whole pages, and lie behind the first `reserved` bytes.
  MemoryFile(std::uint64_t reserved, std::uint64_t capacity, std::uint64_t seed);
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  int descriptor() const { return fd_; }
  int duplicate_descriptor() const;
  bool is_behind(int fd) const;

  // Returns the offset of a new extent, which reads as zeros and takes no memory until touched.
  std::uint64_t allocate(std::uint64_t size);
  void release(std::uint64_t offset, std::uint64_t size);
  // A large extent is filled only at its two ends, so that it stays cheap.
  void fill_with_junk(std::uint64_t offset, std::uint64_t size);

  // Stays accessible for as long as the file lives, whatever is released.
  std::byte* view(std::uint64_t offset) const { return view_ + offset; }
  // Makes the view of an extent show a part of `file`. Returns whether that worked.
  bool show(std::uint64_t offset, std::uint64_t size, int file, std::uint64_t file_offset) const;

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
