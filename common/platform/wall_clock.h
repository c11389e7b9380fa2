#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include "common/hip/device.h"
#include "common/program/outcome.h"

namespace hipcts {

// The rate of wall_clock64(). Skips the test where HIP does not tell it.
inline int wall_clock_kilohertz() {
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 507
  return device_attribute(hipDeviceAttributeWallClockRate);
#else
  throw Skip("needs hipDeviceAttributeWallClockRate");
#endif
}

}  // namespace hipcts
