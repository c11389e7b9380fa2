// No test asks for these kernels on NVIDIA.
#ifndef __HIP_PLATFORM_NVIDIA__
#include "kernels/matrix/kernel.h"

namespace hipcts::kernels::matrix {
#include "kernels/matrix/mfma_rows.h"
#include "kernels/matrix/wmma_rows.h"
}  // namespace hipcts::kernels::matrix
#endif
