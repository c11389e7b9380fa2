#include "sim/driver/dma_buffers.h"

#include <fcntl.h>
#include <unistd.h>

#include "sim/driver/kfd.h"

namespace hipsim {

DmaDescriptor require_dma_buffer(int fd) {
  if (const std::optional<DmaDescriptor> descriptor = as_dma_buffer(fd)) return *descriptor;
  throw Refusal{fcntl(fd, F_GETFD) < 0 ? EBADF : EINVAL};
}

int DmaBuffers::export_buffer(const SharedBuffer& buffer, int flags) {
  release_closed();
  const Origin& place = origin(*buffer);
  if (place.file == file_.descriptor()) exported_[place.record_offset] = buffer;
  return open_dma_buffer(place.file, place.record_offset, flags);
}

SharedBuffer DmaBuffers::import_buffer(int fd) {
  const DmaDescriptor descriptor = require_dma_buffer(fd);
  if (file_.is_behind(fd)) {
    const auto found = exported_.find(descriptor.record_offset);
    require(found != exported_.end());
    return found->second;
  }
  std::weak_ptr<const Buffer>& known = attached_[{descriptor.file, descriptor.record_offset}];
  SharedBuffer buffer = known.lock();
  if (!buffer) known = buffer = attach(fd, descriptor);
  return buffer;
}

void DmaBuffers::release_closed() {
  std::erase_if(exported_, [this](const auto& entry) {
    return !dma_buffer_is_open(file_.descriptor(), entry.first);
  });
  std::erase_if(attached_, [](const auto& entry) { return entry.second.expired(); });
}

const Origin& DmaBuffers::origin(const Buffer& buffer) {
  if (buffer.origin) return *buffer.origin;
  const std::shared_ptr<const Origin> made(
      new Origin{file_.descriptor(), buffer.file_offset, file_.allocate(kPageSize)},
      [&file = file_](const Origin* released) {
        file.release(released->record_offset, kPageSize);
        delete released;
      });
  write_record(made->file, made->record_offset,
               {.offset = made->offset,
                .size = buffer.size,
                .gpu_id = buffer.gpu_id,
                .flags = buffer.flags});
  buffer.origin = made;
  return *made;
}

// Another process's buffer takes the place of an extent here, but none of this process's budget.
SharedBuffer DmaBuffers::attach(int fd, const DmaDescriptor& descriptor) {
  const DmaBufferRecord& record = descriptor.record;
  const std::shared_ptr<const Origin> held(
      new Origin{open_dma_buffer(fd, descriptor.record_offset, O_RDWR | O_CLOEXEC), record.offset,
                 descriptor.record_offset},
      [](const Origin* released) {
        close(released->file);
        delete released;
      });
  const std::uint64_t offset = file_.allocate(record.size);
  SharedBuffer buffer(
      new Buffer{file_.view(offset), record.size, offset, record.gpu_id, record.flags, held},
      [&file = file_](const Buffer* released) {
        file.show(released->file_offset, released->size, file.descriptor(), released->file_offset);
        file.release(released->file_offset, released->size);
        delete released;
      });
  require(file_.show(offset, record.size, held->file, record.offset), ENOMEM);
  return buffer;
}

}  // namespace hipsim
