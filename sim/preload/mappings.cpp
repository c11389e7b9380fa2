// The C library calls that map the driver's files, of which the kernel tells the real driver.
// Allocators make these calls too, so dlsym is avoided here.

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>

#include "sim/driver/dma_descriptor.h"
#include "sim/driver/host_calls.h"
#include "sim/machine/allocations.h"
#include "sim/preload/interposing.h"
#include "sim/preload/process.h"

namespace hipsim {
namespace {

// Under --check, where to suggest that a reservation goes: far from the others, and where none has
// been before, so that an overrun or a late access faults.
void* unused_address(std::uint64_t size) {
  constexpr std::uint64_t kFirst = std::uint64_t{0x20} << 40;
  constexpr std::uint64_t kExtent = std::uint64_t{0x20} << 40;
  constexpr std::uint64_t kBlock = 2 << 20;
  static std::atomic<std::uint64_t> taken = 0;
  const std::uint64_t offset = taken.fetch_add((size / kBlock + 8) * kBlock) % kExtent;
  // ROCr starts after a guard page, and can share memory only from the start of a block.
  return reinterpret_cast<void*>(kFirst + offset - kPageSize);
}

void* map_for_program(HostMapping wanted) {
  Process* process = Process::current();
  if ((wanted.flags & MAP_ANONYMOUS) == 0) {
    if (const std::optional<DmaDescriptor> exported = as_dma_buffer(wanted.fd)) {
      const DmaBufferRecord& buffer = exported->record;
      require(wanted.offset <= buffer.size && wanted.size <= buffer.size - wanted.offset);
      wanted.offset += buffer.offset;
    } else if (process != nullptr && process->owns(wanted.fd)) {
      return process->driver().memory().map_to_host(wanted);
    }
  }
  if (process != nullptr && wanted.address == nullptr && (wanted.flags & MAP_NORESERVE) != 0 &&
      process->driver().settings().scrutiny.checks_bounds()) {
    wanted.address = unused_address(wanted.size);
  }
  void* const address = host_mmap(wanted);
  if (process != nullptr && address != MAP_FAILED && (wanted.flags & MAP_FIXED) != 0) {
    process->driver().memory().host_replaced(reinterpret_cast<std::uint64_t>(address), wanted.size);
  }
  return address;
}

}  // namespace

HIPSIM_EXPORT void* mmap(void* address, std::size_t size, int protection, int flags, int fd,
                         off_t offset) noexcept {
  try {
    return map_for_program(
        {address, size, protection, flags, fd, static_cast<std::uint64_t>(offset)});
  } catch (const Refusal& refusal) {
    errno = refusal.error;
    return MAP_FAILED;
  }
}

HIPSIM_EXPORT int munmap(void* address, std::size_t size) noexcept {
  if (Process* process = Process::current()) {
    process->driver().memory().host_unmapped(reinterpret_cast<std::uint64_t>(address), size);
    note_free(reinterpret_cast<std::uint64_t>(address), size);
  }
  return syscall(SYS_munmap, address, size);
}

// A dma-buf has no position: seeking only tells its size.
HIPSIM_EXPORT off_t lseek(int fd, off_t offset, int whence) noexcept {
  const std::optional<DmaDescriptor> exported = as_dma_buffer(fd);
  if (!exported) return host_lseek(fd, offset, whence);
  if (offset != 0 || (whence != SEEK_SET && whence != SEEK_END)) return fail_with(EINVAL);
  return whence == SEEK_END ? exported->record.size : 0;
}

// On a 64-bit host the large-file forms are the same functions.
HIPSIM_EXPORT void* mmap64(void*, std::size_t, int, int, int, off64_t) noexcept
    __attribute__((alias("mmap")));
HIPSIM_EXPORT off64_t lseek64(int, off64_t, int) noexcept __attribute__((alias("lseek")));

}  // namespace hipsim
