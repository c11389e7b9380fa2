#include <sys/resource.h>

#include "common/device/steps.h"
#include "common/harness.h"
#include "common/platform/hip7.h"

namespace hipcts {
namespace {

CONFORMANCE_TEST(
    KernelFault, IsAnErrorAndNotAnAbort, covers("hipDeviceSynchronize"),
    promises("From HIP 7, without core dumps, a kernel's illegal access makes the next "
             "wait fail, and the process goes on.",
             hip_7_changes() + hip_api("hipErrorIllegalAddress")),
    runs_alone("faults_device"), from_level(Level::standard)) {
  require_hip_7();
  const rlimit no_core_dumps{0, 0};
  if (setrlimit(RLIMIT_CORE, &no_core_dumps) != 0) throw HarnessError("cannot forbid core dumps");
  // Never freed, since the fault is the answer to every later call.
  const auto* const source = static_cast<unsigned*>(allocate_device_memory(4).release());
  auto* const unmapped = reinterpret_cast<unsigned*>(256);
  // A kernel that faults at once may be reported by its own launch.
  hipError_t result = try_launch(kernels::triple_and_add, {1, 1}, unmapped, source, 1, 0);
  if (result == hipSuccess) result = hipDeviceSynchronize();
  expect_error(result, {hipErrorIllegalAddress, hipErrorLaunchFailure}, "waiting for the kernel");
}

}  // namespace
}  // namespace hipcts
