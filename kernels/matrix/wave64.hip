#include "common/device/named_kernel.h"
#include "common/platform/versions.h"

// Earlier headers refuse to compile for waves of 64 on RDNA.
#if HIPCTS_AMD_FROM(7, 0)
#include "kernels/matrix/kernel.h"

namespace hipcts::kernels::matrix {
#include "kernels/matrix/wmma_wave64_rows.h"
}  // namespace hipcts::kernels::matrix
#else
LEFT_OUT_KERNELS("__builtin_amdgcn_*wmma*_w64*");
#endif
