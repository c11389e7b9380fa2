#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

// The device as the code that runs on it sees it.
struct DeviceView {
  int warp_size;
  char processor[32];  // "gfx90a"; empty on NVIDIA
};

__global__ void view_device(DeviceView* view);

}  // namespace hipcts::kernels
