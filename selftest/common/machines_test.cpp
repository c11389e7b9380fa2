// Starts a test program on each machine that hipsim poses as.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

#include "common/build_facts.h"
#include "common/harness.h"

namespace hipcts {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

struct Start {
  std::string variables{};
  std::string simulator{};  // without --arch, the first architecture of the build
  std::string flags{};
};

class Machines : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("HIPSIM") == nullptr) GTEST_SKIP() << "needs hipsim";
  }

  static bool built_for(const std::string& architecture) {
    return fmt::format(" {} ", kBuiltArchitectures).find(" " + architecture + " ") !=
           std::string::npos;
  }

  // The output of one test of machine_checks.cpp, whose program must end with `status`.
  static std::string run(const char* test, const Start& start, int status = 0) {
    const std::string command = fmt::format(
        R"(ulimit -c 0; {} "$HIPSIM" {} {} -- "$MISTAKES" --gtest_filter=Machine.{} {} 2>&1)",
        start.variables, start.simulator.starts_with("--arch") ? "" : "$HIPSIM_FLAGS",
        start.simulator, test, start.flags);
    FILE* pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    std::string output;
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
    const int ending = pclose(pipe);
    EXPECT_TRUE(WIFEXITED(ending) && WEXITSTATUS(ending) == status)
        << command << " ended with " << ending << ":\n"
        << output;
    return output;
  }

  static void expect_advice(const Start& start, const std::string& advice) {
    for (const char* test : {"Describe", "InAFreshProcess"}) {
      EXPECT_THAT(run(test, start, 1), HasSubstr(advice));
    }
  }
};

TEST_F(Machines, ThePlainOneSkipsNothing) {
  for (const char* test : {"SecondDevice", "Hostcall", "HalfOfTheMemory"}) {
    EXPECT_THAT(run(test, {.simulator = "--devices 2"}), HasSubstr("[       OK ]"));
  }
}

TEST_F(Machines, AnApuHasHalfOfTheHostsMemoryAndATestGetsLittleOfIt) {
  const long half = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2 >> 20;
  const bool reported = header_version() >= Version{6, 3, 0};
  EXPECT_THAT(run("Describe", {.simulator = "--machine apu"}),
              HasSubstr(fmt::format("{}, {} MiB", reported ? "integrated 1" : "", half)));
  if (reported) {
    EXPECT_THAT(run("HalfOfTheMemory", {.simulator = "--machine apu"}), HasSubstr("an eighth"));
  }
}

TEST_F(Machines, WithoutPcieAtomicsHostcallSkips) {
  EXPECT_THAT(run("Hostcall", {.simulator = "--machine no-pcie-atomics"}),
              HasSubstr("needs PCIe atomics"));
}

// On RDNA a multiprocessor is a pair of compute units.
TEST_F(Machines, ALargeGpuHas304ComputeUnits) {
  EXPECT_THAT(run("Describe", {.simulator = "--machine 304-cus"}),
              ContainsRegex("(gfx9.* 304|gfx1.* 152) multiprocessors"));
}

TEST_F(Machines, AnIntegratedGpuWithoutCodeIsNotTheSecondDevice) {
  EXPECT_THAT(run("SecondDevice", {.simulator = "--machine mixed"}),
              HasSubstr("needs a second device of the same model"));
  EXPECT_THAT(run("Describe", {.simulator = "--machine mixed --devices 3"}),
              HasSubstr("like devices [0 1] of"));
}

TEST_F(Machines, NorIsOneThatPosesAsTheDiscreteGpu) {
  if (!built_for("gfx1100")) GTEST_SKIP() << "needs code for gfx1100";
  const std::string posing = "HSA_OVERRIDE_GFX_VERSION=11.0.0";
  const std::string mixed = "--arch gfx1100 --machine mixed --devices 3";
  EXPECT_THAT(run("Describe", {posing, mixed}), HasSubstr("like devices [0 1] of 3"));
  EXPECT_THAT(run("Describe", {posing + " HIP_VISIBLE_DEVICES=2,0,1", mixed, "--device=1"}),
              HasSubstr("like devices [1 2] of 3"));
}

TEST_F(Machines, AnIntegratedGpuThatComesFirstOrIsAskedForGetsAdviceThatWorks) {
  if (built_for("gfx1103")) GTEST_SKIP() << "has code for the integrated GPU";
  const std::string mixed = "--machine mixed";
  const std::string advice = "ROCR_VISIBLE_DEVICES=0";
  expect_advice({"", mixed, "--device=1"}, "-DHIPCTS_ARCHITECTURES=gfx1103");
  for (const std::string layer : {"ROCR", "HIP", "CUDA"}) {
    expect_advice({layer + "_VISIBLE_DEVICES=1,0", mixed}, advice);
    expect_advice({layer + "_VISIBLE_DEVICES=1,0", mixed, "--device=1"}, advice);
  }
  EXPECT_THAT(run("Describe", {advice, mixed}), HasSubstr("like devices [0] of 1"));
}

TEST_F(Machines, HipIgnoresGpuDeviceOrdinalAsTheHarnessDoes) {
  EXPECT_THAT(run("Describe", {"GPU_DEVICE_ORDINAL=1", "--devices 2"}), HasSubstr("[0 1] of 2"));
}

TEST_F(Machines, AGfx1031RunsCodeForGfx1030WhenTold) {
  if (!built_for("gfx1030") || built_for("gfx1031")) GTEST_SKIP() << "needs only gfx1030's code";
  const std::string posing = "HSA_OVERRIDE_GFX_VERSION=10.3.0";
  expect_advice({"", "--arch gfx1031"}, "or set " + posing);
  EXPECT_THAT(run("Describe", {posing, "--arch gfx1031"}), HasSubstr("gfx1030, like"));
}

TEST_F(Machines, AWrongOverrideGetsAdvice) {
  expect_advice({"HSA_OVERRIDE_GFX_VERSION=10.3.2", "--arch gfx1030"}, "pose as a gfx1032");
  expect_advice({"HSA_OVERRIDE_GFX_VERSION=9.0.10", "--arch gfx1030"}, "cannot run");
  EXPECT_THAT(run("Describe", {.variables = "HSA_OVERRIDE_GFX_VERSION=gfx1030"}, 1),
              HasSubstr("must be a version"));
}

TEST_F(Machines, NoLibdrmCallReachesTheRealLibrary) {
  run("ExportsMemory", {});
  EXPECT_THAT(run("CallsLibdrm", {}, 86), HasSubstr("not simulated: amdgpu_bo_cpu_unmap"));
}

}  // namespace
}  // namespace hipcts
