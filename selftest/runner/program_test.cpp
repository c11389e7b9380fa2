#include "selftest/runner/sandbox.h"

namespace selftest {

class Program : public Sandbox {};

TEST_F(Program, GivesFreshTestsTheirOwnProcess) {
  run(0, "hipcts --gtest_filter='Good.*:Fresh.*:FreshBad.Skips'");
  expect_output("runs from --level=exhaustive");
  expect_output("[  SKIPPED ] FreshBad.Skips");
  run(1, "hipcts --gtest_filter='FreshBad.*'");
  expect_output("wrong in a fresh process");
  expect_output("[  FAILED  ] FreshBad.CrashesAtExit");
}

TEST_F(Program, PrintsAReplayLineWithEverySetting) {
  run(1, "hipcts --gtest_filter=Bad.Throws --seed 7 --level smoke --device 1 --length 9");
  expect_output("/hipcts --gtest_filter=Bad.Throws --seed=7 --level=smoke --device=1 --length=9\n");
}

TEST_F(Program, PrintsAReplayLineThatCanBePasted) {
  run(1,
      "HIPSIM_ARCH=\"it's\" hipcts --gtest_filter=Bad.Throws | sed -n 's/^replay: //p' >replay; "
      "PATH=/usr/bin . ./replay");
  expect_output("[  FAILED  ] Bad.Throws");
  expect_output("'HIPSIM_ARCH=it'\\''s'");
}

TEST_F(Program, SaysWhatAFailedTestPromisesAndWhereItIs) {
  for (const char* command :
       {"hipcts --gtest_filter=Bad.Throws", "hipcts-run --filter Bad.Throws"}) {
    run(1, command);
    expect_output("promise: hipMalloc <allocates>. (HIP API reference, hipMalloc)\n");
    expect_output("source: tests/sample/tests.cpp:");
  }
  run(1, "hipcts --gtest_filter=Bad.Throws");
  expect_output("give the filter to hipcts-run");
  EXPECT_EQ(result("Bad.Throws")["written_in"], "HIP API reference, hipMalloc");
}

TEST_F(Program, ListsWithoutADeviceButNeverPassesWithoutOne) {
  run(0, "touch dead.state; hipcts --list");
  expect_output("Good.First\tsample\tsmoke\thipMalloc hipFree\ttests/sample/");
  run(0, "hipcts-run --list --covers hipMemcpy");
  expect_output("Good.Second\tsample\tsmoke\thipMemcpy\ttests/sample/");
  expect_no_output("Good.First");
  run(1, "hipcts --gtest_filter=Good.First");
  expect_refusal("hipcts-run", "the sample device does not answer");
}

TEST_F(Program, RefusesBadFlagsAndNames) {
  expect_refusal("hipcts --gtest_filter=Nothing", "no test matches");
  expect_refusal("hipcts --length 65", "--length");
  expect_refusal("hipcts --gtest_bogus", "--gtest_bogus");
  expect_refusal("SAMPLE_EXTRA_NAME=First hipcts", "Good.First is already defined");
  expect_refusal("SAMPLE_EXTRA_NAME=a-b hipcts", "may hold only");
  expect_refusal("hipcts-run --filter Nothing", "nothing is selected");
  expect_refusal("hipcts-run --area nowhere", "the areas are sample");
  expect_refusal("hipcts-run --shard 0/2", "is not I/N");
  expect_refusal("hipcts-run --arch gfx1030", "is a gfx90a");
  expect_refusal("hipcts-run --launcher no-such-tool", "cannot run no-such-tool");
  expect_refusal("hipcts-run -- --length 65", "--length");
  expect_refusal("hipcts-run --seed 5 merge a.json", "after the subcommand");
}

}  // namespace selftest
