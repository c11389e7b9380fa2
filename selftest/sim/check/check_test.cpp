// What hipsim says of the kernels in bugs.hip.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <regex>

#include "selftest/sim/launcher/shell.h"

namespace hipsim {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const std::string kOnGpu = "--arch " ARCHITECTURE " ";

Result run(const std::string& options, const std::string& program) {
  Result result = hipsim(kOnGpu + options + " -- '" BUGS "' " + program);
  // ROCr 7 may say this at exit.
  result.output = std::regex_replace(result.output, std::regex("Warning: Resource leak.*\n"), "");
  return result;
}

std::string marked_line(const std::string& mark) {
  std::ifstream source(BUGS_SOURCE);
  std::string line;
  for (int number = 1; std::getline(source, line); ++number) {
    if (line.ends_with("// " + mark)) return fmt::format("bugs.hip:{}", number);
  }
  return "no line is marked " + mark;
}

struct Bug {
  const char* program;
  const char* problem;
  const char* kernel;
  const char* mark;
  const char* details;  // a pattern
};

const Bug kBugs[] = {
    {"overrun", "out-of-bounds: invalid __global__ write of 1 byte", "fill(", "overrun",
     "thread .45,0,0. in block .1,0,0.*0 bytes after the nearest allocation, of 301 bytes"},
    {"underrun", "out-of-bounds", "fill(", "overrun", "1 byte before the nearest .* of 4096"},
    {"page", "out-of-bounds", "fill(", "overrun", "block .16,0,0.*0 bytes after .* of 4096"},
    {"pinned", "out-of-bounds", "fill(", "overrun", "0 bytes after .* of 301"},
    {"managed", "out-of-bounds", "fill(", "overrun", "0 bytes after .* of 301"},
    {"scalar", "out-of-bounds: invalid __global__ read of 4", "copy_one(", "scalar", "of 12 bytes"},
    {"freed", "use-after-free", "fill(", "overrun", "5 bytes inside the freed allocation, of 301"},
    {"freed-managed", "use-after-free", "fill(", "overrun", "5 bytes inside the freed allocation"},
    {"shared", "shared-out-of-bounds", "reverse_in_shared(", "shared",
     "thread .0,0,0.*Offset 400 of the block's 400 bytes"},
    {"unwritten", "shared-uninitialised", "reverse_in_shared(", "shared", "Offset 396"},
    {"reduction", "shared-race", "reduce(", "reduction", "No barrier parts it from the"},
    {"lanes", "shared-race", "store_to_one_word(", "lanes", "thread .[0-9]*[13579],0,0"},
    {"counter", "shared-race", "count_waves(", "counter", "No barrier parts it from the"},
    {"barrier", "partial-barrier: only 255 of the block's 256", "wait_below(", "barrier",
     "does not is thread .255,0,0"},
    {"waves", "partial-barrier: only 128 of the block's 256", "wait_below(", "barrier",
     "does not is thread .128,0,0"},
    {"wait", "missing-wait: a register is read", "load_by_hand(", "wait",
     "The load is 'global_load"},
};

TEST(Check, ReportsEachBugWithItsKernelAndLine) {
  for (const Bug& bug : kBugs) {
    const Result result = run("--check", bug.program);
    EXPECT_THAT(result.output,
                AllOf(HasSubstr(bug.problem), HasSubstr(std::string("in kernel ") + bug.kernel),
                      HasSubstr(marked_line(bug.mark)), ContainsRegex(bug.details),
                      HasSubstr("ERROR SUMMARY"), HasSubstr("started")))
        << bug.program;
    EXPECT_EQ(result.status, 87) << bug.program;
  }
}

TEST(Check, SaysNothingOfTheMendedKernels) {
  for (const Bug& bug : kBugs) {
    const Result result = run("--check --strict", std::string(bug.program) + " mended");
    EXPECT_EQ(result.output, "started\n") << bug.program;
    EXPECT_EQ(result.status, 0) << bug.program;
  }
}

TEST(Check, FindsARaceOnEverySeed) {
  for (int seed = 2; seed <= 5; ++seed) {
    EXPECT_EQ(run(fmt::format("--check --seed {}", seed), "reduction").status, 87);
  }
}

TEST(Check, LeavesOutWhatIsIgnored) {
  EXPECT_EQ(run("--check --ignore Partial-Barrier,shared-race", "barrier").status, 0);
  EXPECT_EQ(run("--check --ignore shared-race", "barrier").status, 87);
  const Result unknown = run("--check --ignore barriers", "barrier");
  EXPECT_THAT(unknown.output, HasSubstr("partial-barrier"));
  EXPECT_EQ(unknown.status, 2);
}

TEST(Check, IsOffByDefault) { EXPECT_EQ(run("", "overrun").output, "started\n"); }

TEST(Faults, APageFaultNamesTheThreadAndTheNearestAllocation) {
  EXPECT_THAT(run("", "far").output,
              AllOf(HasSubstr("hipsim: device 0: page fault writing"), HasSubstr("in kernel fill("),
                    HasSubstr(marked_line("overrun")), HasSubstr("thread (0,0,0) in block (0,0,0)"),
                    HasSubstr("the nearest allocation")));
}

TEST(Faults, ATrapNamesTheThread) {
  EXPECT_THAT(run("", "trap").output,
              AllOf(HasSubstr("hipsim: device 0: trap"), HasSubstr("in kernel give_up("),
                    HasSubstr(marked_line("trap")), HasSubstr("thread (0,25,0) in block (2,0,0)")));
}

TEST(Faults, CtrlCSaysWhereTheWavesAre) {
  const Result result =
      shell("env --default-signal=INT sh -c 'echo $$; exec \"$hipsim\" " + kOnGpu +
            "\"" BUGS
            "\" hang' 2>&1 | { read -r program; read -r started; "
            "sleep 3; kill -INT $program; cat; }");
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("interrupted in kernel spin("), HasSubstr(marked_line("hang")),
                    ContainsRegex("[0-9]+ waves waiting at 's_barrier")));
}

TEST(Strict, ShowsAMissingFenceThatPlainMemoryHides) {
  EXPECT_EQ(run("", "message").output, "started\n42 ");
  EXPECT_EQ(run("--strict", "message").output, "started\n0 ");
  EXPECT_EQ(run("--strict", "message mended").output, "started\n42 ");
}

TEST(Strict, ReportsAMissingWaitAndNothingElse) {
  EXPECT_EQ(run("--strict", "wait").status, 87);
  EXPECT_THAT(run("--strict", "reduction").output, Not(HasSubstr("hipsim")));
}

TEST(Strict, InterleavesBlocksAsTheSeedSays) {
  const std::string first = run("--strict --seed 1", "tickets").output;
  EXPECT_EQ(run("--strict --seed 1", "tickets").output, first);
  EXPECT_NE(run("--strict --seed 2", "tickets").output, first);
}

}  // namespace
}  // namespace hipsim
