#pragma once

#include <vector>

#include "sim/driver/buffer.h"

namespace hipsim {

// Buffers that are exported as file descriptors, within this process. Each descriptor is one end of
// a pipe: the other end tells when the last copy of it has been closed. Not thread-safe.
class DmaBuffers {
 public:
  DmaBuffers() = default;
  DmaBuffers(const DmaBuffers&) = delete;
  DmaBuffers& operator=(const DmaBuffers&) = delete;
  ~DmaBuffers();

  int export_buffer(const SharedBuffer& buffer);
  // Refuses a descriptor that did not come from export_buffer().
  SharedBuffer find(int fd) const;
  void release_closed();

 private:
  struct Export {
    int other_end;
    SharedBuffer buffer;
  };

  std::vector<Export> exports_;
};

}  // namespace hipsim
