#pragma once

#include <cstdint>

#include "common/platform/hip_api.h"
#include "common/platform/versions.h"

#if HIPCTS_AMD_FROM(7, 2)
#include <hip/amd_detail/hip_storage.h>
#endif

// Where a function is missing, anything will do to reach its skip.
namespace hipcts {

#if !HIPCTS_AMD_FROM(7, 0)
enum hipMemRangeHandleType { hipMemRangeHandleTypeDmaBufFd = 1 };
#endif

inline constexpr bool kDeclaresFileTransfers = HIPCTS_AMD_FROM(7, 2);
#if !HIPCTS_AMD_FROM(7, 2)
struct hipAmdFileHandle_t {
  int fd;
};
#endif

}  // namespace hipcts
