#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace hipsim {

// What a buffer's users tell each other about it. The driver only keeps it.
struct BufferMetadata {
  std::uint64_t flags = 0;
  std::uint64_t tiling = 0;
  std::vector<std::byte> bytes{};
};

// A piece of memory that the driver can map into a GPU's address space.
struct Buffer {
  std::byte* host = nullptr;
  std::uint64_t size = 0;
  std::uint64_t file_offset = 0;  // what the runtime passes to mmap
  std::uint32_t gpu_id = 0;
  std::uint32_t flags = 0;            // KFD_IOC_ALLOC_MEM_FLAGS_*
  mutable BufferMetadata metadata{};  // guarded by the memory manager
};

// The memory is given back when the last handle, mapping or exported descriptor goes.
using SharedBuffer = std::shared_ptr<const Buffer>;

}  // namespace hipsim
