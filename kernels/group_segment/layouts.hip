#include "kernels/group_segment/layout_kernels.h"

#define GROUP_LAYOUT(accessor, kernel, bytes, alignment)                                         \
  const GroupLayout& accessor() {                                                                \
    static const GroupLayout layout{#kernel, bytes, alignment, kernel,                           \
                                    [](unsigned groups, unsigned threads, GroupSegmentJob job) { \
                                      kernel<<<groups, threads, job.dynamic_bytes>>>(job);       \
                                    }};                                                          \
    return layout;                                                                               \
  }

namespace hipcts::kernels {

GROUP_LAYOUT(no_static_part, group_no_static_part, 0, 1)
GROUP_LAYOUT(static_256_ints, group_256_ints, 1024, alignof(int))
GROUP_LAYOUT(static_13_bytes, group_13_bytes, 13, 1)
GROUP_LAYOUT(static_aligned_to_64, group_aligned_to_64, 65, 64)
GROUP_LAYOUT(static_32_kib, group_32_kib, 32768, alignof(double))

}  // namespace hipcts::kernels
