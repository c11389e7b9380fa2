#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/device/steps.h"
#include "common/harness.h"
#include "common/platform/hip7.h"

namespace hipcts {
namespace {

enum FaultOutcome { kReported = 40, kUnnoticed, kNotSetUp };

// The fault is the answer to every later call, so no test could go on in this process.
[[noreturn]] void store_through_a_bad_pointer() {
  const rlimit no_core_dumps{0, 0};
  if (setrlimit(RLIMIT_CORE, &no_core_dumps) != 0) _exit(kNotSetUp);
  unsigned* words = nullptr;
  if (hipSetDevice(settings().device) != hipSuccess || hipMalloc(&words, 4) != hipSuccess) {
    _exit(kNotSetUp);
  }
  // Nothing is mapped in the first page, and a kernel that faults at once may fail its own launch.
  hipError_t result =
      try_launch(kernels::triple_and_add, {1, 1}, reinterpret_cast<unsigned*>(256), words, 1, 0);
  if (result == hipSuccess) result = hipDeviceSynchronize();
  const bool reported = result == hipErrorIllegalAddress || result == hipErrorLaunchFailure;
  _exit(reported ? kReported : kUnnoticed);
}

CONFORMANCE_TEST(
    KernelFault, IsAnErrorAndNotAnAbort, covers("hipDeviceSynchronize"),
    promises("From HIP 7, without core dumps, a kernel's illegal access makes the next "
             "wait fail, and the process goes on.",
             hip_7_changes() + hip_api("hipErrorIllegalAddress")),
    runs_alone("faults_device"), from_level(Level::standard)) {
  // The runtime cannot be asked yet: it must start in the child. Its soname has the same major.
  require_capability(header_version() >= Version{7}, "HIP 7");
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) store_through_a_bad_pointer();
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) throw HarnessError("cannot run a child");
  if (WIFSIGNALED(status)) throw Failure(fmt::format("signal {} ended it", WTERMSIG(status)));
  if (WEXITSTATUS(status) == kUnnoticed) throw Failure("no call reported the fault");
  expect_number("the child's exit status", WEXITSTATUS(status), kReported);
}

}  // namespace
}  // namespace hipcts
