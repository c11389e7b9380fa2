// The real suite, on a stack that is broken on purpose.
#include "selftest/runner/sandbox.h"

namespace selftest {
namespace {

class Broken : public Sandbox {
 protected:
  // In the script, `on WAY ARGUMENTS` runs the suite on a stack that is broken in that way.
  void run_script(int status, const std::string& script) {
    run(status, "on() { env LD_PRELOAD='" LIBRARY
                "' HIPCTS_BROKEN=$1 hipcts-run "
                "--target sim --arch " ARCHITECTURE " --no-rerun \"${@:2}\"; }\n" +
                    script);
  }

  void expect_regression(const std::string& way, const std::string& selection,
                         const std::string& words) {
    run_script(0, "on nothing " + selection + " --out before");
    run_script(1, "on " + way + " " + selection + " --baseline before");
    expect_output(words);
    run_script(1, "on " + way + " " + selection + " --out after; hipcts-run diff before after");
    expect_output("Regressions");
  }
};

TEST_F(Broken, ACapabilityThatGoesMissingIsARegression) {
  expect_regression("hides-images", "--level smoke --area array",
                    "ran in the baseline, and is now skipped: needs images");
  run_script(0, "hipcts-run ctest suite --target sim --arch " ARCHITECTURE
                " --per-area --level smoke "
                "--area array --baseline before");
  run_script(8, "LD_PRELOAD='" LIBRARY "' HIPCTS_BROKEN=hides-images '" CTEST_PROGRAM
                "' --test-dir suite");
}

TEST_F(Broken, SoIsALostGpu) {
  expect_regression("loses-a-gpu", "--filter 'Popcount.*'", "HIP counts 1 GPU, and counted 2");
}

TEST_F(Broken, ALitmusTestNoticesAMissingAcquireAfterTestsOfOtherAreas) {
  const std::string selection =
      "--jobs 1 --filter 'Popcount.*32*:AcrossABoundary.KernelToKernelInAStreamInDevice*'";
  run_script(0, "on nothing " + selection);
  run_script(1, "HIPSIM_FAULT=packet-acquire:dropped on nothing " + selection);
  expect_output("gave a forbidden outcome");
  expect_output("--strict");
}

TEST_F(Broken, RunningOutOfMemoryInTheCallUnderTestIsAFailure) {
  run_script(1, "on runs-out-of-memory --area allocation --covers hipExtMallocWithFlags");
  EXPECT_THAT(statuses(), testing::HasSubstr("fail"));
  EXPECT_THAT(read("results/results.json"), testing::Not(testing::HasSubstr("needs fine-grained")));
}

TEST_F(Broken, ACrashAtEveryExitIsRed) {
  expect_regression("crashes-at-exit", "--filter 'Popcount.*'", "SIGSEGV");
}

TEST_F(Broken, AKnownFailureNoticesGarbledResults) {
  const std::string test = "--filter NarrowDivision.UnsignedQuotientOf24BitsIsExact";
  run_script(0, "on nothing " + test + " --out before");
  run_script(1, "on garbles-reads " + test);
  EXPECT_EQ(result("NarrowDivision.UnsignedQuotientOf24BitsIsExact")["status"], "fail");
  expect_output("hipMemcpy is broken");
  run_script(1, "hipcts-run diff before results");
}

TEST_F(Broken, SoDoesOneThatOnlyABaselineKnows) {
  const std::string test =
      "--filter NarrowDivision.UnsignedQuotientOf24BitsIsExact --expectations-dir none";
  run_script(1, "mkdir none; on nothing " + test + " --out before");
  run_script(0, "on nothing " + test + " --baseline before");
  run_script(0, "on nothing " + test + " --baseline before --seed 2");
  run_script(1, "on garbles-reads " + test + " --baseline before");
  EXPECT_THAT(read("results/results.json"),
              testing::HasSubstr("wrong values, where the baseline had"));
}

TEST_F(Broken, NoTestOfMathPassesOrIsKnownIfNoKernelRuns) {
  run_script(1,
             "on runs-no-kernel --filter 'MathAccuracy.j*:MathAccuracy.__sinf:NarrowDivision.*'");
  EXPECT_THAT(statuses(), testing::MatchesRegex("(fail ?)+"));
  expect_output("hipLaunchKernel is broken");
}

TEST_F(Broken, APreloadedLibraryIsPartOfTheStack) {
  const std::string command =
      "hipcts-run --target sim --arch " ARCHITECTURE " --filter 'Popcount.*'";
  run_script(0, command + " --out before");
  run_script(2, "on nothing --filter 'Popcount.*' --out before --resume");
  expect_output("libhipcts_broken");
  run_script(0, "on nothing --filter 'Popcount.*' >/dev/null; hipcts-run diff before results");
  expect_output("libhipcts_broken");
}

}  // namespace
}  // namespace selftest
