#include "runner/execution/devices.h"

#include <fmt/format.h>

#include <cstdlib>

#include "runner/execution/worker.h"
#include "runner/support/pattern.h"

namespace runner {
namespace {

std::optional<int> chosen_device(const RunOptions& options) {
  const char* allotted = std::getenv("CTEST_RESOURCE_GROUP_0_GPUS");
  if (options.device || allotted == nullptr) return options.device;
  if (!Pattern("^id:[0-9]{1,4},").occurs_in(allotted)) {
    throw InvalidRun(
        fmt::format("ctest allotted the GPU '{}', whose id is no device number", allotted));
  }
  return std::stoi(allotted + std::string_view("id:").size());
}

}  // namespace

int first_device(const RunOptions& options) { return chosen_device(options).value_or(0); }

std::vector<int> usable_devices(const Launch& launch, const Stack& first, Strings& warnings) {
  const RunOptions& options = launch.options();
  std::vector<int> devices{first_device(options)};
  if (first.simulated || chosen_device(options) || options.jobs == 1) return devices;
  for (int device = 1; device < first.device_count; ++device) {
    try {
      Worker worker(launch, device);
      const Stack other = worker.probe();
      worker.quit();
      if (other.arch != first.arch || other.device != first.device) {
        throw InvalidRun(fmt::format("it is another model ({}, {}); test it with --device {}",
                                     other.arch, other.device, device));
      }
      devices.push_back(device);
    } catch (const InvalidRun& error) {
      warnings.push_back(fmt::format("device {} was left out: {}", device, error.what()));
    }
  }
  return devices;
}

}  // namespace runner
