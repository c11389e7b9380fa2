#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace hipsim {

// A piece of memory that the driver can map into a GPU's address space.
struct Buffer {
  std::byte* host = nullptr;
  std::uint64_t size = 0;
  std::uint64_t file_offset = 0;  // what the runtime passes to mmap
  std::uint32_t gpu_id = 0;
  std::uint32_t flags = 0;  // KFD_IOC_ALLOC_MEM_FLAGS_*
};

// The memory is given back when the last handle, mapping or exported descriptor goes.
using SharedBuffer = std::shared_ptr<const Buffer>;

}  // namespace hipsim
