// A test program without HIP, whose tests misbehave on purpose. Its "device" is a folder.
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "common/program/outcome.h"
#include "common/program/program.h"
#include "common/program/settings.h"
#include "selftest/runner/sample/device.h"

namespace {

void use_device() {
  if (sample::process_is_ruined || std::filesystem::exists(sample::state_file("dead"))) {
    throw hipcts::Failure("the sample device does not answer");
  }
  ++sample::uses_of_device;
}

hipcts::DeviceFacts probe() {
  use_device();
  if (!sample::setting("PROBE_FAILS").empty()) throw hipcts::Failure("the probe got a wrong value");
  if (!sample::setting("PROBE_COMPLAINS").empty()) hipcts::fail("the probe damaged a guard");
  const bool is_odd_one =
      std::to_string(hipcts::settings().device) == sample::setting("ODD_DEVICE");
  const std::string arch = is_odd_one ? "gfx1036" : sample::setting("ARCH", "gfx90a");
  return {.platform = "amd",
          .hip_version = sample::setting("RUNTIME", "5.2.21153"),
          .header_version = "5.2.21153",
          .compiler = "clang 15.0.6",
          .device_flags = sample::setting("FLAGS"),
          .arch = arch,
          .target = arch + ":xnack-",
          .device = "Sample device",
          .device_count = std::stoi(sample::setting("DEVICES", "1"))};
}

}  // namespace

int main(int argc, char** argv) {
  return hipcts::run_program(argc, argv,
                             {probe, use_device, {}, "modules", sample::setting("BUILT_FOR")});
}
