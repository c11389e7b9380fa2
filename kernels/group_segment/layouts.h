#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace hipcts::kernels {

// What one thread saw. The sizes are 0 on NVIDIA, which does not tell a kernel exact ones.
struct SharedMemoryView {
  std::uint32_t static_size;
  std::uint32_t total_size;
  std::uint64_t static_address;
  std::uint64_t dynamic_address;
};

// Each block stores its slice of `input` in its static part and then its dynamic part. After a
// barrier, other threads copy both parts to `output`.
struct SharedMemoryArguments {
  SharedMemoryView* views;
  unsigned char* output;
  const unsigned char* input;
  unsigned dynamic_bytes;
};

// A kernel, linked into the program and also in the module "group_segment/layouts".
struct SharedMemoryLayout {
  const char* name;
  unsigned static_bytes;
  unsigned static_alignment;
  void (*kernel)(SharedMemoryArguments);
  // With <<<>>>, asking for `arguments.dynamic_bytes`.
  void (*launch)(unsigned blocks, unsigned threads, SharedMemoryArguments arguments);
};

// Every kernel declares its dynamic part with this alignment.
inline constexpr unsigned kDynamicAlignment = 16;

const SharedMemoryLayout& no_static_part();
const SharedMemoryLayout& static_256_ints();
const SharedMemoryLayout& static_13_bytes();
const SharedMemoryLayout& static_aligned_to_64();
const SharedMemoryLayout& static_32_kib();

}  // namespace hipcts::kernels
