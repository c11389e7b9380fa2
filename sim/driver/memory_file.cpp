#include "sim/driver/memory_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/driver/host_calls.h"
#include "sim/driver/kfd.h"
#include "sim/isa/state/junk.h"

namespace hipsim {
namespace {

constexpr std::uint64_t kJunkAtEachEnd = 2 << 20;
// Not a power of two, so that buffers at round distances do not hold the same junk.
constexpr std::uint64_t kJunkWords = 17 * kPageSize / sizeof(std::uint64_t);

void* map_view(void* address, std::uint64_t size, int file, std::uint64_t offset) {
  const int flags = MAP_SHARED | MAP_NORESERVE | (address == nullptr ? 0 : MAP_FIXED);
  void* view = host_mmap({address, size, PROT_READ | PROT_WRITE, flags, file, offset});
  if (view == MAP_FAILED) return view;
  madvise(view, size, MADV_DONTDUMP);
  madvise(view, size, MADV_DONTFORK);
  return view;
}

}  // namespace

MemoryFile::MemoryFile(std::uint64_t reserved, std::uint64_t capacity, std::uint64_t seed)
    : size_(reserved + capacity), fd_(memfd_create("hipsim", MFD_CLOEXEC)), junk_(kJunkWords) {
  struct stat status{};
  if (fd_ < 0 || fchmod(fd_, kMode) != 0 || ftruncate(fd_, size_) != 0 ||
      fstat(fd_, &status) != 0) {
    throw Refusal{errno};
  }
  device_ = status.st_dev;
  inode_ = status.st_ino;

  void* view = map_view(nullptr, size_, fd_, 0);
  if (view == MAP_FAILED) throw Refusal{errno};
  view_ = static_cast<std::byte*>(view);
  free_.assign(reserved, size_, {});

  Junk junk(seed);
  for (std::uint64_t& word : junk_) word = junk.next();
}

MemoryFile::~MemoryFile() {
  munmap(view_, size_);
  close(fd_);
}

int MemoryFile::duplicate_descriptor() const {
  constexpr int kAboveStandardStreams = 3;
  return fcntl(fd_, F_DUPFD_CLOEXEC, kAboveStandardStreams);
}

bool MemoryFile::is_behind(int fd) const {
  struct stat status{};
  return fstat(fd, &status) == 0 && status.st_dev == device_ && status.st_ino == inode_;
}

std::uint64_t MemoryFile::allocate(std::uint64_t size) {
  for (const auto& gap : free_.within(0, size_)) {
    if (gap.end - gap.begin < size) continue;
    free_.erase(gap.begin, gap.begin + size);
    return gap.begin;
  }
  throw Refusal{ENOMEM};
}

void MemoryFile::release(std::uint64_t offset, std::uint64_t size) {
  fallocate(fd_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, size);
  free_.assign(offset, offset + size, {});
}

bool MemoryFile::show(std::uint64_t offset, std::uint64_t size, int file,
                      std::uint64_t file_offset) const {
  return map_view(view(offset), size, file, file_offset) != MAP_FAILED;
}

void MemoryFile::fill_with_junk(std::uint64_t offset, std::uint64_t size) {
  const std::uint64_t head = std::min(size, kJunkAtEachEnd);
  const std::uint64_t tail = std::min(size - head, kJunkAtEachEnd);
  write_junk(offset, head);
  write_junk(offset + size - tail, tail);
}

// Writing to the file is much cheaper than taking a page fault for each page of the view.
void MemoryFile::write_junk(std::uint64_t offset, std::uint64_t size) {
  constexpr std::uint64_t kPeriod = kJunkWords * sizeof(std::uint64_t);
  for (const std::uint64_t end = offset + size; offset < end;) {
    const std::uint64_t phase = offset % kPeriod;
    const ssize_t written = pwrite(fd_, reinterpret_cast<const char*>(junk_.data()) + phase,
                                   std::min(end - offset, kPeriod - phase), offset);
    require(written > 0, ENOMEM);
    offset += written;
  }
}

}  // namespace hipsim
