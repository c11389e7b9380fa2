#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

namespace hipcts {

// Where there is no linker, anything will do to reach its skip.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 60400000
using LinkState = hipLinkState_t;
inline constexpr auto kSpirvInput = hipJitInputSpirv;
#else
using LinkState = void*;
inline constexpr int kSpirvInput = 0;
#endif

}  // namespace hipcts
