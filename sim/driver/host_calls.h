#pragma once

// The kernel's own mmap and lseek. The preloaded library stands in front of the C library's, and
// would lead the driver's calls back into the driver.

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>

namespace hipsim {

// The arguments of mmap.
struct HostMapping {
  void* address;
  std::size_t size;
  int protection;
  int flags;
  int fd;
  std::uint64_t offset;
};

inline void* host_mmap(const HostMapping& wanted) {
  return reinterpret_cast<void*>(syscall(SYS_mmap, wanted.address, wanted.size,
                                         long{wanted.protection}, long{wanted.flags},
                                         long{wanted.fd}, wanted.offset));
}

inline off_t host_lseek(int fd, off_t offset, int whence) {
  return syscall(SYS_lseek, long{fd}, offset, long{whence});
}

}  // namespace hipsim
