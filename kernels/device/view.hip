#include "common/device/portability.h"
#include "kernels/device/view.h"

namespace hipcts::kernels {

__global__ void view_device(DeviceView* view) {
  *view = {warpSize, {}};
#ifdef __amdgcn_processor__
  __builtin_memcpy(view->processor, __amdgcn_processor__, sizeof __amdgcn_processor__);
#endif
}

}  // namespace hipcts::kernels
