#include "sim/driver/storage.h"

#include <unistd.h>

namespace hipsim {
namespace {

// Follows kfd_ioctl_ais and kfd_ais_rw_file, in AMD's build of the driver.
void move_bytes(const StorageRequest& request, const Devices& devices, MemoryManager& memory,
                std::uint64_t& copied) {
  const bool reading = request.operation == StorageRequest::kRead;
  require((reading || request.operation == StorageRequest::kWrite) && request.fd >= 0);
  const SharedBuffer buffer = memory.buffer(request.handle);
  require(!devices.with_id(buffer->gpu_id).gpu().integrated, ENODEV);
  require((buffer->flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM) != 0);
  require(request.file_offset % kPageSize == 0 && request.size % kPageSize == 0);
  require(request.buffer_offset <= buffer->size &&
          request.size <= buffer->size - request.buffer_offset);
  while (copied < request.size) {
    std::byte* const bytes = buffer->host + request.buffer_offset + copied;
    const std::uint64_t left = request.size - copied;
    const off_t position = request.file_offset + copied;
    const ssize_t moved = reading ? pread(request.fd, bytes, left, position)
                                  : pwrite(request.fd, bytes, left, position);
    if (moved < 0) throw Refusal{errno};
    if (moved == 0) return;
    copied += moved;
  }
}

}  // namespace

void transfer_file(StorageArgs& args, const Devices& devices, MemoryManager& memory) {
  const StorageRequest request = args.request;
  args.result = {};
  try {
    move_bytes(request, devices, memory, args.result.copied);
  } catch (const Refusal& refusal) {
    args.result.status = -refusal.error;
    throw;
  }
}

}  // namespace hipsim
