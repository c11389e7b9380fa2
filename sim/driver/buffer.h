#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace hipsim {

// Where a buffer that has been exported lies, in the memory file of the process that allocated it.
struct Origin {
  int file;
  std::uint64_t offset;
  std::uint64_t record_offset;  // of its DmaBufferRecord
};

// A piece of memory that the driver can map into a GPU's address space.
struct Buffer {
  std::byte* host = nullptr;
  std::uint64_t size = 0;
  std::uint64_t file_offset = 0;  // what the runtime passes to mmap
  std::uint32_t gpu_id = 0;
  std::uint32_t flags = 0;                         // KFD_IOC_ALLOC_MEM_FLAGS_*
  mutable std::shared_ptr<const Origin> origin{};  // guarded by the memory manager
};

// The memory is given back when the last handle, mapping or exported descriptor goes.
using SharedBuffer = std::shared_ptr<const Buffer>;

}  // namespace hipsim
