#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/program/promise.h"
#include "kernels/launch/calls.h"

namespace hipcts {

// A HIP call that launches one kernel.
struct LaunchCall {
  std::string name;
  Citation described_in{};
  bool takes_module_function = false;  // a hipFunction_t, and not a pointer to a kernel
  bool takes_argument_array = false;
  bool takes_events = false;
  bool cooperative = false;
  bool null_is_per_thread_stream = false;
  bool counts_grid_in_threads = false;
  std::function<hipError_t(const kernels::LaunchParameters&)> launch{};
};

// All but hipModuleLaunchKernel and hipHccModuleLaunchKernel.
const std::vector<LaunchCall>& launch_calls();
const LaunchCall& launch_call_named(std::string_view name);
const LaunchCall& hip_launch_kernel();
// Deprecated, and not among launch_calls().
LaunchCall hcc_module_launch_kernel();

// Those that are always cooperative, and those that are with hipLaunchAttributeCooperative.
std::vector<LaunchCall> cooperative_launch_calls();

}  // namespace hipcts
