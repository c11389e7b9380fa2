#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/harness.h"
#include "common/hip/host_link.h"
#include "common/program/command_line.h"
#include "kernels/kernel_language/services.h"

namespace hipcts {
namespace {

const Citation kAssertions = hip_manual("Kernel language C++ support, Assertions");

using StoppingKernel = void (*)(int, int*);
constexpr unsigned kStoppingThreads = 128;

void expect_goes_on(StoppingKernel kernel) {
  const Buffer<int> passed(kStoppingThreads);
  launch(kernel, {1, kStoppingThreads}, 7, passed.data());
  expect_all("threads that went on", passed.read(), 1);
}

constexpr const char* kChildVariable = "HIPCTS_STOPPING_CHILD";
constexpr const char* kChildIsReady = "launching the kernel that stops";

[[noreturn]] void stop_this_process(StoppingKernel kernel) {
  expect_goes_on(kernel);
  const Buffer<int> passed(kStoppingThreads);
  std::puts(kChildIsReady);
  // A kernel that stops at once may be reported by its own launch.
  const hipError_t launched = try_launch(kernel, {1, kStoppingThreads}, 8, passed.data());
  if (launched != hipErrorLaunchFailure) require_success(launched, "hipLaunchKernel");
  const bool stopped = launched != hipSuccess || hipDeviceSynchronize() != hipSuccess;
  std::fflush(nullptr);
  _exit(stopped ? 0 : 1);
}

// Either the next wait fails or the process aborts, so the running test is started again in a
// child process. Gives that one's output.
std::string expect_stops(StoppingKernel kernel) {
  if (std::getenv(kChildVariable) != nullptr) stop_this_process(kernel);
  std::string command = fmt::format("ulimit -c 0; {}=1 exec /proc/{}/exe 2>&1 --fresh-test={}",
                                    kChildVariable, getpid(), current_test_name());
  for (const std::string& argument : settings_as_arguments()) command += " " + argument;
  std::FILE* const child = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  if (child == nullptr) throw HarnessError("cannot start a child process");
  std::string output;
  for (int c = 0; (c = std::fgetc(child)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(child);
  const bool stopped = status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
  count_values_checked(1);
  if (!stopped || output.find(kChildIsReady) == std::string::npos) {
    throw Failure(
        fmt::format("the kernel was not stopped (wait status {:#x}):\n{}", status, output));
  }
  return output;
}

CONFORMANCE_TEST(Assert, DoesNothingIfTrue, covers("assert"),
                 promises("Every thread runs on past an assert that holds.", kAssertions)) {
  require_hostcall();
  expect_goes_on(kernels::assert_seven);
}

CONFORMANCE_TEST(Assert, StopsTheKernelAndSaysWhereIfFalse, covers("assert", "__assert_fail"),
                 runs_alone("faults_device"), from_level(Level::standard),
                 promises("A failed assert prints its file, function and condition, and aborts or "
                          "fails the next wait.",
                          kAssertions + cuda_guide("Assertion"))) {
  require_hostcall();
  const std::string output = expect_stops(kernels::assert_seven);
  for (const char* const part : {"services.hip", "assert_seven", "value == 7"}) {
    if (output.find(part) == std::string::npos) fail(fmt::format("the message lacks \"{}\"", part));
  }
}

CONFORMANCE_TEST(
    Abort, DoesNothingUnlessReached, covers("abort"),
    promises("A kernel that holds a call of abort runs to its end if no thread makes that call.",
             kAssertions)) {
  expect_goes_on(kernels::abort_unless_seven);
}

CONFORMANCE_TEST(Abort, StopsTheKernel, covers("abort"), runs_alone("faults_device"),
                 from_level(Level::standard),
                 promises("abort in one thread aborts the process or makes the next wait fail.",
                          kAssertions)) {
  expect_stops(kernels::abort_unless_seven);
}

}  // namespace
}  // namespace hipcts
