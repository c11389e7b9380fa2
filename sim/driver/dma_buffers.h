#pragma once

#include <map>
#include <utility>

#include "sim/driver/buffer.h"
#include "sim/driver/dma_descriptor.h"
#include "sim/driver/memory_file.h"

namespace hipsim {

// The buffers that this process has exported or imported as file descriptors. Not thread-safe.
class DmaBuffers {
 public:
  explicit DmaBuffers(MemoryFile& file) : file_(file) {}

  int export_buffer(const SharedBuffer& buffer, int flags);
  // Refuses a descriptor that did not come from export_buffer(), in this process or another.
  SharedBuffer import_buffer(int fd);
  // Lets go of the buffers to which no process has a descriptor any more.
  void release_closed();

  // Gives the buffer a record if it has none.
  const Origin& origin(const Buffer& buffer);

 private:
  SharedBuffer attach(int fd, const DmaDescriptor& descriptor);

  MemoryFile& file_;
  std::map<std::uint64_t, SharedBuffer> exported_;  // by the offset of the record
  std::map<std::pair<ino_t, std::uint64_t>, std::weak_ptr<const Buffer>> attached_;
};

// Refuses any other descriptor, as dma_buf_get does.
DmaDescriptor require_dma_buffer(int fd);

}  // namespace hipsim
