#include "selftest/runner/sandbox.h"

namespace selftest {

class Recovery : public Sandbox {};

// Sends the signal during a hang, then waits until the worker and its child have gone.
std::string stop_during_hang(const std::string& signal) {
  return R"(
    hipcts-run --filter 'Good.First:Hang.OnceWithAChild:Last.*' &
    until [[ -s hanging.state ]] || ((SECONDS > 60)); do sleep 0.02; done
    kill -)" +
         signal + R"( $!; wait $!; status=$?
    for pid in $(cat worker.state hanging.state); do
      while grep -qs '^State:.[^Z]' /proc/$pid/status; do ((SECONDS < 90)) || exit 99; sleep 0.02; done
    done
    exit $status)";
}

TEST_F(Recovery, ResumesAfterEitherSignal) {
  for (const auto& [signal, status] : {std::pair{"INT", 2}, std::pair{"KILL", 137}}) {
    run(status, "rm -rf *.state results" + stop_during_hang(signal));
    EXPECT_EQ(statuses(), "pass");
    EXPECT_EQ(results()["complete"], false);
    const int first_worker = recorded("Good.First", kPid);
    expect_refusal("hipcts-run --resume --seed 2", "seed: 1 -> 2");
    run(0, "hipcts-run --resume --filter 'Good.First:Hang.OnceWithAChild:Last.*'");
    EXPECT_EQ(statuses(), "pass pass pass");
    EXPECT_EQ(recorded("Good.First", kPid), first_worker);
  }
}

TEST_F(Recovery, RefusesToResumeWithAnotherProgramOrOtherExpectations) {
  write("e.toml",
        "[[defect]]\nid='a'\nsummary='s'\nevidence='e'\ntests='Bad.*'\nfails={how='crash'}");
  const std::string command = "hipcts-run --filter 'Good.*' --suite ./copy --expectations e.toml ";
  run(0, "cp $(which hipcts) copy; mkdir modules; echo 1 >modules/a; " + command + "--out first");
  const std::pair<std::string, std::string> changes[] = {
      {"echo >>copy", "program: "},
      {"echo 2 >modules/a", "modules: "},
      {"sed -i s/Bad/Hang/ e.toml", "expectations: "}};
  const std::string resume = command + "--out first --resume";
  for (const auto& [change, name] : changes) {
    run(0, command + "--out first");
    run(0, resume);
    run(0, change);
    expect_refusal(resume, name);
    run(0, command + ">/dev/null; hipcts-run diff first results");
    expect_output(name);
  }
}

TEST_F(Recovery, KeepsWhatFinishedWhenTheDiskIsFull) {
  expect_refusal("ulimit -f 16; SAMPLE_MANY=100 hipcts-run --filter 'Many*'", "File too large");
  EXPECT_EQ(results()["complete"], false);
  EXPECT_FALSE(results()["tests"].empty());
  run(0,
      "truncate -s -700 results/results.json; SAMPLE_MANY=100 hipcts-run --filter 'Many*' "
      "--resume");
  expect_output("done before");
  EXPECT_EQ(results()["tests"].size(), 100U);
}

TEST_F(Recovery, EndsEarlyWhenTheDeviceDies) {
  run(1, "hipcts-run --filter 'Good.First:Device.*:Last.*'");
  expect_output("after Device.Dies, device 0 does not answer");
  EXPECT_EQ(statuses(), "pass crash");
}

TEST_F(Recovery, FailFastLeavesAnIncompleteRun) {
  run(1, "hipcts-run --fail-fast --filter 'Bad.*'");
  EXPECT_EQ(statuses(), "fail");
  EXPECT_THAT(read("results/junit.xml"), testing::HasSubstr("the run is incomplete"));
}

}  // namespace selftest
