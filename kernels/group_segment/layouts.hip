#include "kernels/group_segment/layout_kernels.h"

#define SHARED_MEMORY_LAYOUT(accessor, kernel, bytes, alignment)                 \
  const SharedMemoryLayout& accessor() {                                         \
    static const SharedMemoryLayout layout{                                      \
        #kernel, bytes, alignment, kernel,                                       \
        [](unsigned blocks, unsigned threads, SharedMemoryArguments arguments) { \
          kernel<<<blocks, threads, arguments.dynamic_bytes>>>(arguments);       \
        }};                                                                      \
    return layout;                                                               \
  }

namespace hipcts::kernels {

SHARED_MEMORY_LAYOUT(no_static_part, shared_no_static_part, 0, 1)
SHARED_MEMORY_LAYOUT(static_256_ints, shared_256_ints, 1024, alignof(int))
SHARED_MEMORY_LAYOUT(static_13_bytes, shared_13_bytes, 13, 1)
SHARED_MEMORY_LAYOUT(static_aligned_to_64, shared_aligned_to_64, 65, 64)
SHARED_MEMORY_LAYOUT(static_32_kib, shared_32_kib, 32768, alignof(double))

}  // namespace hipcts::kernels
