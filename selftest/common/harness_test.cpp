#include "common/harness.h"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdio>

namespace hipcts {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

struct Ending {
  int status = -1;
  std::string output;
};

// ctest sets the variables; without a simulator in the build, HIPSIM is unset and the GPU is used.
constexpr std::string_view kOnDevice = R"(${HIPSIM:+"$HIPSIM" $HIPSIM_FLAGS --})";
constexpr std::string_view kWithoutDevice = "ROCR_VISIBLE_DEVICES=none CUDA_VISIBLE_DEVICES=-1";

Ending run_mistake(std::string_view prefix, std::string_view name) {
  const std::string command =
      fmt::format(R"({} "$MISTAKES" --seed=7 --gtest_filter=Mistake.{} 2>&1)", prefix, name);
  Ending ending;
  FILE* pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) ending.output += static_cast<char>(byte);
  const int status = pclose(pipe);
  if (WIFEXITED(status)) ending.status = WEXITSTATUS(status);
  return ending;
}

struct Mistake {
  const char* name;
  const char* message;
};

class HarnessFails : public ::testing::TestWithParam<Mistake> {};

TEST_P(HarnessFails, AndSaysWhy) {
  const Ending ending = run_mistake(kOnDevice, GetParam().name);
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.output, HasSubstr(GetParam().message));
  EXPECT_THAT(ending.output,
              HasSubstr(fmt::format("--gtest_filter=Mistake.{} --seed=7", GetParam().name)));
}

constexpr Mistake kMistakes[] = {
    {"WrongValue", "1 of 3 results differ\n  [1] input 0x0000000100000000: got 0, want 1\n"},
    {"WrongValueInASweep", "1 of 2097153 results differ\n  [1193046] input 0x00123456: got 0"},
    {"WrongResultType", "returns a 32-bit signed integer, want a 32-bit unsigned integer"},
    {"UnwrittenOutput", "[9] got -1515870811 (0xa5a5a5a5) (never written), want 9"},
    {"UnwrittenOutputNearZero", "(never written), want 0 within 0.001"},
    {"UnwrittenOutputBehindWrongOnes", "at least 1 were never written"},
    {"MisspeltKernel", "error in hipcts itself, not in the stack: no kernel is named __shlf Int"},
    {"LostFunction", "the headers lack hipLost, which HIP has had since 5.2"},
#ifdef __HIP_PLATFORM_AMD__
    {"CopyInTheWrongDirection",
     "sizeBytes=12, kind=hipMemcpyDeviceToDevice) returned hipSuccess\nsource: "},
#endif
    {"Overrun", "4 guard bytes after a buffer of 40 bytes are damaged, the first at offset 40"},
    {"Underrun", "4 guard bytes before a buffer of 40 bytes are damaged, the first at offset -4"},
    {"LeftoverError", "a HIP call failed unnoticed"},
    {"LeftoverErrorBeforeCleanUp", "a HIP call failed unnoticed"},
    {"FailedCallOnAThread", "hipSetDevice(-1) returned"},
    {"CallThatDoesNotWait", "doing nothing did not wait for a running kernel"},
    {"NothingCompared", "there was nothing to compare"},
    {"LeakOfHeap", "leak of host heap: 32 more bytes after each cycle"},
    {"LeakOfDeviceMemory", "leak of device memory: "},
    {"LeakOfAddressSpace", "leak of address space: "},
    {"LeakOfDescriptorsBehindOneOfHeap", "leak of file descriptors: 0.50 more open"},
    {"LeakOfThreads", "leak of threads: 1 more running"},
    {"MissingModule", "no/such.bundle is missing"},
    {"UnfinishedWork", "left unfinished work in a stream"}};

INSTANTIATE_TEST_SUITE_P(On, HarnessFails, ::testing::ValuesIn(kMistakes),
                         [](const auto& row) { return row.param.name; });

#ifdef __HIP_PLATFORM_AMD__
TEST(Harness, ShowsTheArgumentsOfAFailedCall) {
  EXPECT_THAT(run_mistake(kOnDevice, "FailedCallOnAThread").output,
              HasSubstr("\ncall: hipSetDevice(deviceId=-1) returned hipErrorInvalid"));
}
#endif

TEST(Harness, PassesACorrectTest) {
  const Ending ending = run_mistake(kOnDevice, "None");
  EXPECT_EQ(ending.status, 0) << ending.output;
  EXPECT_THAT(ending.output, HasSubstr("[       OK ] Mistake.None"));
}

TEST(Harness, SkipsWithTheReason) {
  const Ending ending = run_mistake(kOnDevice, "MissingCapability");
  EXPECT_THAT(ending.output, HasSubstr("needs a time machine"));
  EXPECT_THAT(ending.output, HasSubstr("[  SKIPPED ] Mistake.MissingCapability"));
}

TEST(Harness, FailsWithoutADeviceEvenWhereItWouldSkip) {
  for (const char* name : {"None", "MissingCapability"}) {
    const Ending ending = run_mistake(kWithoutDevice, name);
    EXPECT_EQ(ending.status, 1);
    EXPECT_THAT(ending.output, HasSubstr("no usable GPU"));
    EXPECT_THAT(ending.output, HasSubstr("hipsim"));
    EXPECT_THAT(ending.output, Not(HasSubstr("SKIPPED")));
  }
}

}  // namespace
}  // namespace hipcts
