#pragma once

#include <functional>
#include <string>

namespace hipcts {

// What only HIP can say about the stack.
struct DeviceFacts {
  std::string platform;        // "amd" or "nvidia"
  std::string hip_version;     // the runtime's, "5.2.21153"
  std::string header_version;  // likewise, of the headers at build time
  std::string compiler;        // the device compiler, "clang 15.0.6"
  std::string device_flags{};  // HIPCTS_DEVICE_FLAGS, separated by spaces
  std::string arch;            // "gfx90a", without target features
  std::string target;          // "gfx90a:sramecc+:xnack-"
  std::string device;
  int device_count = 0;
};

// The parts of a test program that depend on HIP. Each may throw Skip, Failure or HarnessError.
struct Fixture {
  // Runs a kernel, to prove that the device answers. Throws Failure with the likely cause if not.
  std::function<DeviceFacts()> probe;
  std::function<void()> before_test;
  // Runs whenever before_test returned, however the test ended.
  std::function<void()> after_test;
  std::string folder_of_device_code{};  // what the tests load from outside the program
  std::string architectures{};          // that its device code is built for, with spaces between
};

// The whole of main(): flags, listing, GoogleTest, and the worker's side of hipcts-run.
int run_program(int argc, char** argv, const Fixture& fixture);

}  // namespace hipcts
