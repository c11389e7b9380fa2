#include "selftest/runner/sandbox.h"

namespace selftest {

class Isolation : public Sandbox {};

TEST_F(Isolation, SharesAWorkerUnlessATestAsksOtherwise) {
  run(0, "hipcts-run --filter 'Good.*:Fresh.*:Retire.*:Death.*:Last.*' -- --length 9");
  const int shared = recorded("Good.First", kPid);
  EXPECT_EQ(recorded("Retire.Itself", kPid), shared);
  EXPECT_NE(recorded("Fresh.SeesAnUntouchedDevice", kPid), shared);
  EXPECT_NE(recorded("Last.Passes", kPid), shared);
  EXPECT_EQ(recorded("Good.First", kLength), 9);
  EXPECT_THROW(result("Good.Exhaustive"), std::runtime_error);
}

TEST_F(Isolation, ReplacesAWorkerAfterAThousandTests) {
  run(0, "SAMPLE_MANY=1001 hipcts-run --filter 'Many*'");
  EXPECT_EQ(recorded("Many0.Row0", kPid), recorded("Many49.Row999", kPid));
  EXPECT_NE(recorded("Many0.Row0", kPid), recorded("Many50.Row1000", kPid));
}

TEST_F(Isolation, ChargesEachMishapToItsOwnTest) {
  run(1, "hipcts-run --filter 'Bad.*:FreshBad.*:Last.*'");
  EXPECT_EQ(statuses(), "fail fail fail crash crash error error skip fail crash pass");
  EXPECT_EQ(result("Bad.Crashes")["output"], "last words\n");
  expect_output("killed by SIGSEGV");
  expect_output("--gtest_filter=Bad.Crashes --seed=1");
}

TEST_F(Isolation, EndsAHangAndGoesOn) {
  run(1, "hipcts-run --filter 'Hang.Forever:Last.*' --timeout 2");
  EXPECT_EQ(statuses(), "timeout pass");
}

TEST_F(Isolation, TellsFlakesFromDamageAndNamesTheDamager) {
  run(1, "hipcts-run --filter 'Good.*:Flaky.FailsTheFirstTime:Damage.*'");
  EXPECT_EQ(result("Flaky.FailsTheFirstTime")["status"], "flaky");
  EXPECT_FALSE(result("Flaky.FailsTheFirstTime").contains("damaged_by"));
  EXPECT_EQ(result("Damage.Victim")["damaged_by"], json::array({"Damage.Step2"}));
  run(1, result("Damage.Victim")["replay"]);
}

TEST_F(Isolation, TakesAFailureAsItIsWhenToldNotToRerun) {
  run(1, "hipcts-run --no-rerun --filter 'Good.First:Flaky.FailsTheFirstTime:Last.*'");
  EXPECT_EQ(statuses(), "pass fail pass");
  EXPECT_EQ(recorded("Last.Passes", kPid), recorded("Good.First", kPid));
}

TEST_F(Isolation, RepeatsWithSeedsCountingUp) {
  run(0, "hipcts-run --filter Flaky.FailsWithSeed3 --repeat 2");
  run(1, "hipcts-run --filter Flaky.FailsWithSeed3 --repeat 5");
  expect_output("--seed=3");
}

TEST_F(Isolation, ReportsSkips) {
  run(77, "hipcts-run --filter 'Skips.*'");
  EXPECT_EQ(result("Skips.ByThrowing")["message"], "no managed memory");
}

TEST_F(Isolation, AWorkerThatEndsBadlyIsRedInEveryReport) {
  run(0, "hipcts-run --filter Good.First --out good");
  for (const std::string resume : {"", " --resume"}) {
    run(1, "hipcts-run --filter Exit.Crashes" + resume);
    EXPECT_EQ(statuses(), "crash pass");
    expect_output("SIGABRT");
  }
  run(0, "xmllint --xpath '//testcase[@name=\"WorkersExitCleanly\"]/failure' results/junit.xml");
  run(1, "hipcts-run merge good results --out all");
  run(1, "hipcts-run diff good all");
  run(0, "hipcts-run --filter Exit.Crashes --baseline all");
  EXPECT_EQ(statuses(), "known pass");

  // A launcher's own exit status is no fault of the test's.
  write("tool", R"("$@"; exit 3)");
  run(1, "hipcts-run --launcher 'bash tool' --filter Fresh.SeesAnUntouchedDevice");
  EXPECT_EQ(statuses(), "crash pass");
}

TEST_F(Isolation, RunsEndangeringTestsLastAndLeavesOutOtherGpus) {
  run(0,
      "SAMPLE_DEVICES=3 SAMPLE_ODD_DEVICE=1 hipcts-run --verbose --allow all --filter "
      "'Fresh.*:Last.*'");
  expect_output("on 2 workers");
  expect_output("device 1 was left out");
  expect_output("[4/4] pass    Fresh.RunsAlone");
}

TEST_F(Isolation, PutsTheLauncherBeforeTheSimulator) {
  write("my tool", R"(echo "launched ${1##*/}"; setsid -w "$@" | cat)");
  run(1,
      R"(hipcts-run --verbose --target sim --arch gfx90a --seed 4 -j1 --launcher 'bash "my tool"' --filter 'Bad.Crashes:Last.*')");
  expect_output("launched hipsim");
  EXPECT_EQ(statuses(), "crash pass");
  EXPECT_EQ(read("hipsim.state"), "--arch gfx90a --devices 2 --seed 4 --opengl ");
  EXPECT_EQ(results()["stack"]["simulated"], true);
}

TEST_F(Isolation, TheSimulatorPosesAsAGpuThatTheProgramIsBuiltFor) {
  const std::string command = " hipcts-run --target sim --filter 'Last.*'";
  run(0, "SAMPLE_BUILT_FOR='gfx942:xnack- gfx1100' SAMPLE_ARCH=gfx942" + command);
  EXPECT_THAT(read("hipsim.state"), testing::StartsWith("--arch gfx942 "));
  run(0, "SAMPLE_BUILT_FOR='gfx1100 gfx90a'" + command);
  EXPECT_THAT(read("hipsim.state"), testing::StartsWith("--devices "));
}

TEST_F(Isolation, ACheckedRunIsAnotherStack) {
  write("known.toml", R"(format = 1
[[unsimulated]]
id = "reported"
reason = "It races on purpose."
tests = ["Bad.Crashes"]
stacks = [{ checked = true }]
)");
  const std::string command =
      "hipcts-run --target sim --expectations known.toml --filter 'Bad.Crashes:Last.*'";
  run(1, command);
  run(0, command + " --check -j1");
  EXPECT_EQ(statuses(), "skip pass");
  EXPECT_THAT(read("hipsim.state"), testing::HasSubstr("--check"));
  EXPECT_EQ(results()["stack"]["checked"], true);
  expect_refusal("hipcts-run --check", "--check needs --target sim");
}

}  // namespace selftest
