#include "sim/driver/dma_descriptor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <string>

#include "sim/driver/host_calls.h"
#include "sim/driver/kfd.h"
#include "sim/driver/memory_file.h"

namespace hipsim {
namespace {

struct flock lock_on(std::uint64_t record_offset, short type) {
  struct flock lock{};
  lock.l_type = type;
  lock.l_whence = SEEK_SET;
  lock.l_start = record_offset;
  lock.l_len = sizeof(DmaBufferRecord);
  return lock;
}

}  // namespace

std::optional<DmaDescriptor> as_dma_buffer(int fd) {
  struct stat status{};
  if (fstat(fd, &status) != 0 || status.st_mode != (S_IFREG | MemoryFile::kMode)) {
    return std::nullopt;
  }
  const off_t position = host_lseek(fd, 0, SEEK_CUR);
  DmaBufferRecord record;
  if (pread(fd, &record, sizeof record, position) != sizeof record ||
      record.signature != DmaBufferRecord::kSignature) {
    return std::nullopt;
  }
  return DmaDescriptor{status.st_ino, static_cast<std::uint64_t>(position), record};
}

int open_dma_buffer(int file, std::uint64_t record_offset, int flags) {
  const std::string path = "/proc/thread-self/fd/" + std::to_string(file);
  const int fd = open(path.c_str(), flags & (O_RDWR | O_CLOEXEC));
  if (fd < 0) throw Refusal{errno};
  struct flock lock = lock_on(record_offset, F_RDLCK);
  if (host_lseek(fd, record_offset, SEEK_SET) >= 0 && fcntl(fd, F_OFD_SETLK, &lock) == 0) return fd;
  const int error = errno;
  close(fd);
  throw Refusal{error};
}

bool dma_buffer_is_open(int file, std::uint64_t record_offset) {
  struct flock lock = lock_on(record_offset, F_WRLCK);
  return fcntl(file, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

DmaBufferRecord read_record(int file, std::uint64_t record_offset) {
  DmaBufferRecord record;
  require(pread(file, &record, sizeof record, record_offset) == sizeof record, EIO);
  return record;
}

void write_record(int file, std::uint64_t record_offset, const DmaBufferRecord& record) {
  require(pwrite(file, &record, sizeof record, record_offset) == sizeof record, ENOMEM);
}

}  // namespace hipsim
