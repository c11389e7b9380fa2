#pragma once

#include <hip/hip_runtime_api.h>

#include "common/hip/device.h"
#include "common/platform/versions.h"
#include "common/program/outcome.h"

namespace hipcts {

// The rate of wall_clock64(). Skips the test where HIP does not tell it.
inline int wall_clock_kilohertz() {
#if HIPCTS_AMD_FROM(5, 7)
  return device_attribute(hipDeviceAttributeWallClockRate);
#else
  throw Skip("needs hipDeviceAttributeWallClockRate");
#endif
}

}  // namespace hipcts
