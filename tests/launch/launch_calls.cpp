#include "tests/launch/launch_calls.h"

#include "common/harness.h"
#include "common/platform/hip_api.h"
#include "tests/launch/configured_launch.h"

namespace hipcts {

const std::vector<LaunchCall>& launch_calls() {
  using kernels::LaunchParameters;
  static const std::vector<LaunchCall> calls{
      {.name = "hipLaunchKernel",
       .described_in = hip_api("hipLaunchKernel"),
       .takes_argument_array = true,
       .launch =
           [](const LaunchParameters& p) {
             return hipLaunchKernel(address_of(p.kernel), p.grid, p.block, p.arguments,
                                    p.shared_bytes, p.stream);
           }},
      {.name = "hipLaunchKernel_spt",
       .described_in = hip_api("hipLaunchKernel"),
       .takes_argument_array = true,
       .null_is_per_thread_stream = true,
       .launch =
           [](const LaunchParameters& p) {
             return hipLaunchKernel_spt(address_of(p.kernel), p.grid, p.block, p.arguments,
                                        p.shared_bytes, p.stream);
           }},
      {.name = "hipLaunchKernelGGL",
       .described_in = hip_manual("HIP C++ language extensions"),
       .launch = kernels::launch_with_ggl},
      {.name = "hipLaunchByPtr",
       .described_in = hip_api("hipConfigureCall") + hip_api("hipLaunchByPtr"),
       .launch =
           [](const LaunchParameters& p) {
             REQUIRE_HIP(hipConfigureCall(p.grid, p.block, p.shared_bytes, p.stream));
             // In reverse, since it is the offsets that place the arguments.
             REQUIRE_HIP(
                 hipSetupArgument(&p.shared_words, sizeof p.shared_words, 2 * sizeof(void*)));
             REQUIRE_HIP(hipSetupArgument(&p.word, sizeof(void*), sizeof(void*)));
             REQUIRE_HIP(hipSetupArgument(&p.out, sizeof(void*), 0));
             return hipLaunchByPtr(address_of(p.kernel));
           }},
      {.name = "hipLaunchKernelEx",
       .described_in = hip_api("hipLaunchKernelEx"),
       .launch = [](const LaunchParameters& p) { return launch_kernel_ex(p, {}); }},
      {.name = "hipLaunchKernelExC",
       .described_in = hip_api("hipLaunchKernelExC"),
       .takes_argument_array = true,
       .launch = [](const LaunchParameters& p) { return launch_kernel_ex_c(p, {}); }},
      {.name = "hipDrvLaunchKernelEx",
       .described_in = hip_api("hipDrvLaunchKernelEx"),
       .takes_module_function = true,
       .takes_argument_array = true,
       .launch = [](const LaunchParameters& p) { return drv_launch_kernel_ex(p, {}); }},
      {.name = "hipExtLaunchKernel",
       .described_in = hip_api("hipExtLaunchKernel"),
       .takes_argument_array = true,
       .takes_events = true,
       .launch =
           [](const LaunchParameters& p) {
             return hipExtLaunchKernel(address_of(p.kernel), p.grid, p.block, p.arguments,
                                       p.shared_bytes, p.stream, p.start, p.stop, p.flags);
           }},
      {.name = "hipExtLaunchKernelGGL",
       .described_in = hip_api("hipExtLaunchKernelGGL"),
       .takes_events = true,
       .launch = kernels::launch_with_ext_ggl},
      {.name = "hipExtModuleLaunchKernel",
       .described_in = hip_api("hipExtModuleLaunchKernel"),
       .takes_module_function = true,
       .takes_argument_array = true,
       .takes_events = true,
       .counts_grid_in_threads = true,
       .launch = kernels::launch_with_ext_module},
      {.name = "hipLaunchCooperativeKernel",
       .described_in = hip_api("hipLaunchCooperativeKernel"),
       .takes_argument_array = true,
       .cooperative = true,
       .launch =
           [](const LaunchParameters& p) {
             return hipLaunchCooperativeKernel(address_of(p.kernel), p.grid, p.block, p.arguments,
                                               p.shared_bytes, p.stream);
           }},
      {.name = "hipLaunchCooperativeKernel_spt",
       .described_in = hip_api("hipLaunchCooperativeKernel"),
       .takes_argument_array = true,
       .cooperative = true,
       .null_is_per_thread_stream = true,
       .launch =
           [](const LaunchParameters& p) {
             return hipLaunchCooperativeKernel_spt(address_of(p.kernel), p.grid, p.block,
                                                   p.arguments, p.shared_bytes, p.stream);
           }},
      {.name = "hipModuleLaunchCooperativeKernel",
       .described_in = hip_api("hipModuleLaunchCooperativeKernel"),
       .takes_module_function = true,
       .takes_argument_array = true,
       .cooperative = true,
       .launch = [](const LaunchParameters& p) {
         return hipModuleLaunchCooperativeKernel(p.function, p.grid.x, p.grid.y, p.grid.z,
                                                 p.block.x, p.block.y, p.block.z, p.shared_bytes,
                                                 p.stream, p.arguments);
       }}};
  return calls;
}

const LaunchCall& launch_call_named(std::string_view name) {
  const auto found = std::ranges::find(launch_calls(), name, &LaunchCall::name);
  if (found == launch_calls().end()) throw HarnessError(fmt::format("no launch call {}", name));
  return *found;
}

std::vector<LaunchCall> cooperative_launch_calls() {
  std::vector<LaunchCall> calls;
  std::ranges::copy_if(launch_calls(), std::back_inserter(calls), &LaunchCall::cooperative);
  for (const ConfiguredLaunch& configured : kConfiguredLaunches) {
    calls.push_back(configured.with({launch_attribute(kCooperativeId, attribute_value(1))}));
    calls.back().cooperative = true;
  }
  return calls;
}

const LaunchCall& hip_launch_kernel() { return launch_calls().front(); }

LaunchCall hcc_module_launch_kernel() {
  return {.name = "hipHccModuleLaunchKernel",
          .takes_module_function = true,
          .launch = kernels::launch_with_hcc_module};
}

}  // namespace hipcts
