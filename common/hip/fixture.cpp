#include "common/hip/fixture.h"

#include <fmt/format.h>

#include "common/build_facts.h"
#include "common/device/probe.h"
#include "common/hip/buffer.h"
#include "common/hip/device.h"
#include "common/hip/diagnosis.h"
#include "common/hip/files.h"
#include "common/hip/handles.h"
#include "common/hip/launch.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"
#include "common/program/registry.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

[[noreturn]] void fail_for_no_device(std::string_view cause, std::string_view advice = {}) {
  throw Failure(fmt::format("no usable GPU: {}.{}", cause, advice));
}

// Must come before the first call of HIP.
void require_code_for_the_gpu() {
  if (kNvidia) return;
  static const auto mismatch = [] {
    auto advice = architecture_mismatch(kBuiltArchitectures, settings().device);
    if (!advice) hide_gpus_without_code(kBuiltArchitectures);
    return advice;
  }();
  if (mismatch) fail_for_no_device(*mismatch);
}

void require_device() {
  int count = 0;
  const hipError_t result = hipGetDeviceCount(&count);
  // From HIP 7 a fault on the GPU is the answer to every later call.
  if (result == hipErrorLaunchFailure || result == hipErrorIllegalAddress) {
    fail_for_no_device("it has faulted, with " + std::string(error_name(result)));
  }
  if (result != hipSuccess || count == 0) {
    fail_for_no_device(kAmd ? likely_cause_of_no_device() : error_name(result),
                       "\nWithout a GPU, use the simulator: hipsim -- hipcts, or hipcts-run "
                       "--target sim.");
  }
  if (settings().device >= count) {
    fail_for_no_device(fmt::format("device {} was asked for, and HIP counts {}, from 0",
                                   settings().device, count));
  }
  // Only HIP knows the target's features, and which GPUs its release leaves out.
  static const auto mismatch =
      kAmd ? target_mismatch(kBuiltArchitectures, target_name(device_properties())) : std::nullopt;
  if (mismatch) fail_for_no_device(*mismatch);
  select_test_device();
}

DeviceFacts probe() {
  require_code_for_the_gpu();
  require_device();
  const Buffer<int> answer(1);
  launch(kernels::probe, {1, 1}, answer.data(), 41);
  if (answer.read_one() != 42) throw Failure("the device does not run a trivial kernel correctly");
  return {.platform = kAmd ? "amd" : "nvidia",
          .hip_version = to_string(runtime_version()),
          .header_version = to_string(header_version()),
          .compiler = kernels::device_compiler(),
          .device_flags = std::string(kDeviceFlags),
          .arch = device_architecture(),
          .target = target_name(device_properties()),
          .device = device_properties().name,
          .device_count = device_count()};
}

void before_test() {
  require_code_for_the_gpu();
  if (!current_traits().fresh_process || current_traits().runs_alone) require_device();
}

void after_test() {
  // A test that faults the device leaves its process unusable, by design.
  if (current_traits().runs_alone) return;
  expect_no_leftover_error();
  require_device();
  if (!expect_idle(nullptr)) retire_process();
}

}  // namespace

Fixture hip_fixture() {
  return {probe, before_test, after_test, suite_file(""), std::string(kBuiltArchitectures)};
}

}  // namespace hipcts
