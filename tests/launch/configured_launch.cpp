#include "tests/launch/configured_launch.h"

#include "common/harness.h"

namespace hipcts {

LaunchAttribute launch_attribute(AttributeId id, const AttributeValue& value) {
  LaunchAttribute attribute{};
  attribute.id = id;
  attribute.val = value;
  return attribute;
}

LaunchConfig launch_config(const kernels::LaunchParameters& p, LaunchAttributes& attributes) {
  return {p.grid,   p.block,           p.shared_bytes,
          p.stream, attributes.data(), static_cast<unsigned>(attributes.size())};
}

// On NVIDIA the driver has a type of its own for an attribute, with the same layout.
DriverLaunchConfig driver_launch_config(const kernels::LaunchParameters& p,
                                        LaunchAttributes& attributes) {
  return {p.grid.x,
          p.grid.y,
          p.grid.z,
          p.block.x,
          p.block.y,
          p.block.z,
          static_cast<unsigned>(p.shared_bytes),
          p.stream,
          reinterpret_cast<decltype(DriverLaunchConfig::attrs)>(attributes.data()),
          static_cast<unsigned>(attributes.size())};
}

hipError_t launch_kernel_ex(const kernels::LaunchParameters& p, LaunchAttributes attributes) {
  const LaunchConfig config = launch_config(p, attributes);
  return hipLaunchKernelEx(&config, p.kernel, p.out, p.word, p.shared_words);
}

hipError_t launch_kernel_ex_c(const kernels::LaunchParameters& p, LaunchAttributes attributes) {
  const LaunchConfig config = launch_config(p, attributes);
  return hipLaunchKernelExC(&config, address_of(p.kernel), p.arguments);
}

hipError_t drv_launch_kernel_ex(const kernels::LaunchParameters& p, LaunchAttributes attributes) {
  const DriverLaunchConfig config = driver_launch_config(p, attributes);
  return hipDrvLaunchKernelEx(&config, p.function, p.arguments, nullptr);
}

LaunchCall ConfiguredLaunch::with(const LaunchAttributes& attributes) const {
  LaunchCall call = launch_call_named(name);
  call.launch = [attributes, configured = launch](const kernels::LaunchParameters& p) {
    return configured(p, attributes);
  };
  return call;
}

}  // namespace hipcts
