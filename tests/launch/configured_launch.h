#pragma once

#include <array>
#include <vector>

#include "tests/launch/launch_calls.h"
#include "tests/launch/platform.h"

// The launch calls that take a configuration with a list of attributes.
namespace hipcts {

using LaunchAttributes = std::vector<LaunchAttribute>;

LaunchAttribute launch_attribute(AttributeId id, const AttributeValue& value);

// Each points into `attributes`.
LaunchConfig launch_config(const kernels::LaunchParameters& p, LaunchAttributes& attributes);
DriverLaunchConfig driver_launch_config(const kernels::LaunchParameters& p,
                                        LaunchAttributes& attributes);

hipError_t launch_kernel_ex(const kernels::LaunchParameters& p, LaunchAttributes attributes);
hipError_t launch_kernel_ex_c(const kernels::LaunchParameters& p, LaunchAttributes attributes);
hipError_t drv_launch_kernel_ex(const kernels::LaunchParameters& p, LaunchAttributes attributes);

struct ConfiguredLaunch {
  const char* name;
  hipError_t (*launch)(const kernels::LaunchParameters&, LaunchAttributes);

  // Its row of launch_calls(), with these attributes in each launch.
  LaunchCall with(const LaunchAttributes& attributes) const;
};

inline constexpr std::array<ConfiguredLaunch, 3> kConfiguredLaunches{
    {{"hipLaunchKernelEx", launch_kernel_ex},
     {"hipLaunchKernelExC", launch_kernel_ex_c},
     {"hipDrvLaunchKernelEx", drv_launch_kernel_ex}}};

}  // namespace hipcts
