// ROCm's own tools, and programs with AddressSanitizer, under hipsim.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "selftest/sim/launcher/shell.h"

namespace hipsim {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

// Not the default, and not what hipcc falls back on.
const std::string kOnGpu = "\"$hipsim\" --arch gfx1030 ";
const std::string kHipcc = "env HIP_PLATFORM=amd '" HIPCC "' ";

std::string beside_hipcc(const char* tool) {
  return "'" + (fs::path(HIPCC).parent_path() / tool).string() + "'";
}

std::string ask_hipcc(const std::string& question) {
  const std::string answer =
      shell(kHipcc + "--offload-arch=gfx1030 " + question + " | tail -1").output;
  return answer.substr(0, answer.find('\n'));
}

TEST(Tools, RocminfoDescribesTheGpu) {
  const Result result = shell(kOnGpu + beside_hipcc("rocminfo"));
  EXPECT_THAT(result.output, AllOf(HasSubstr("module is loaded"), ContainsRegex("Name: +gfx1030"),
                                   HasSubstr("*** Done ***")));
  EXPECT_THAT(result.output, testing::Not(HasSubstr("ERROR")));
  EXPECT_EQ(result.status, 0);
}

TEST(Tools, RocmAgentEnumeratorListsEachGpu) {
  EXPECT_THAT(shell(kOnGpu + "--devices 2 " + beside_hipcc("rocm_agent_enumerator")).output,
              testing::MatchesRegex("(gfx000\n)?gfx1030\ngfx1030\n"));
}

TEST(Tools, AmdgpuArchListsEachGpu) {
  const std::string tool = ask_hipcc("--print-prog-name=amdgpu-arch");
  if (!fs::exists(tool)) GTEST_SKIP() << "hipcc's clang comes without amdgpu-arch";
  EXPECT_EQ(shell(kOnGpu + "--devices 2 '" + tool + "'").output, "gfx1030\ngfx1030\n");
}

// Each build links the one object that a bare hipcc has made.
class Sanitized : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    fs::create_directories(folder());
    expect_to_build(kOnGpu + kHipcc + "-fPIC -c '" SOURCES "/square.hip' -o square.o");
  }
  static void TearDownTestSuite() { fs::remove_all(folder()); }

  static void build_with_gcc(const std::string& flags) {
    expect_to_build("g++ -fsanitize=address " + flags +
                    " '" SOURCES "/overrun.cpp' square.o '" HIP_LIBRARY "' -o overrun");
  }

  static void build_with_hipcc(const std::string& flags) {
    expect_to_build(kOnGpu + kHipcc + "-fsanitize=address -fno-gpu-sanitize " + flags +
                    " square.o '" SOURCES "/overrun.cpp' -o overrun");
  }

  // Status 42 comes from the user's own options.
  static void expect_kernel_then_report(const std::string& command) {
    const Result result = in_folder(
        "export LD_LIBRARY_PATH=\"$(dirname '" HIP_LIBRARY "'):$LD_LIBRARY_PATH\" && " + command);
    EXPECT_THAT(result.output,
                AllOf(HasSubstr("7 squared is 49"), HasSubstr("heap-buffer-overflow")))
        << command;
    EXPECT_EQ(result.status, 42) << command;
  }

  const std::string with_options_ = "ASAN_OPTIONS=exitcode=42:symbolize=0 " + kOnGpu + "./overrun";

 private:
  static fs::path folder() {
    return fs::path(testing::TempDir()) / ("hipsim-tools-" + std::to_string(getpid()));
  }
  static Result in_folder(const std::string& script) {
    return shell("cd '" + folder().string() + "' && " + script);
  }
  static void expect_to_build(const std::string& command) {
    const Result result = in_folder("rm -f overrun && " + command);
    EXPECT_EQ(result.status, 0) << result.output;
  }
};

TEST_F(Sanitized, ByGccWithTheSharedRuntime) {
  build_with_gcc("");
  expect_kernel_then_report(with_options_);
  expect_kernel_then_report(kOnGpu + "env ASAN_OPTIONS=exitcode=42:symbolize=0 ./overrun");
}

TEST_F(Sanitized, WithDefaultOptionsOfItsOwn) {
  build_with_gcc("-DWITH_OWN_DEFAULTS");
  expect_kernel_then_report(kOnGpu + "./overrun");
}

TEST_F(Sanitized, ByGccWithTheStaticRuntime) {
  build_with_gcc("-static-libasan");
  expect_kernel_then_report(with_options_);
}

TEST_F(Sanitized, ByHipccWithTheSharedRuntime) {
  const fs::path runtime = ask_hipcc("--print-file-name=libclang_rt.asan-x86_64.so");
  build_with_hipcc("-shared-libasan -Wl,-rpath,'" + runtime.parent_path().string() + "'");
  expect_kernel_then_report(with_options_);
}

TEST_F(Sanitized, ByHipccWithTheStaticRuntime) {
  build_with_hipcc("");
  expect_kernel_then_report(with_options_);
}

}  // namespace
}  // namespace hipsim
