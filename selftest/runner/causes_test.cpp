// From a red run to its cause: grouping, running again, and bisecting.
#include "selftest/runner/sandbox.h"

namespace selftest {

class Causes : public Sandbox {
 protected:
  int count_of(const std::string& key) const {
    const json all = results();
    int count = 0;
    for (const json& test : all["tests"]) count += test.contains(key) ? 1 : 0;
    return count;
  }
};

TEST_F(Causes, ABrokenBasicCallLeadsThoughNoTestOfItIsSelected) {
  for (const std::string flags : {"--no-rerun", ""}) {
    run(1, "SAMPLE_BROKEN=hipMemcpy hipcts-run --filter 'Victim*' " + flags + " >log");
    run(0, "sed -n 2p log");
    expect_output("hipMemcpy is broken");
    EXPECT_EQ(results()["tests"][0]["name"], "Run.BasicCallsWork");
    EXPECT_THAT(read("log"), testing::Not(testing::HasSubstr("__popc")));
    EXPECT_THAT(read("results/drafts.toml"), testing::HasSubstr("hipMemcpy is broken"));
    EXPECT_THAT(read("results/drafts.toml"), testing::Not(testing::HasSubstr("Victim")));
    EXPECT_THAT(read("results/report.html"),
                testing::HasSubstr(R"("causes":[{"title":"hipMemcpy is)"));
  }
  EXPECT_EQ(count_of("not_rerun"), 99);
  run(1, results()["tests"][0]["replay"].get<std::string>().insert(0, "SAMPLE_BROKEN=hipMemcpy "));
}

TEST_F(Causes, TheFirstBasicCallThatFailsIsBlamed) {
  run(1, "SAMPLE_BROKEN=hipLaunchKernel hipcts-run --filter 'Basics.*:Victim0.Row0'");
  EXPECT_EQ(statuses(), "fail pass fail fail fail");
  expect_output("4 results: hipLaunchKernel is broken");
  run(1,
      "SAMPLE_BROKEN=hipMemcpy hipcts-run --filter 'Victim0.Row0' --out a >log; hipcts-run merge "
      "a");
  expect_output("hipMemcpy is broken");
}

TEST_F(Causes, ABasicCallThatIsListedOrFailsOnceIsNotBlamed) {
  write("e.toml",
        "[[defect]]\nid='a'\nsummary='s'\nevidence='e'\ntests='Basics.Memcpy'\nfails={how='fail', "
        "message='.'}");
  run(1, "SAMPLE_BROKEN=hipMemcpy hipcts-run --filter Bad.Fails --expectations e.toml");
  EXPECT_EQ(statuses(), "fail");
  run(1, "SAMPLE_BROKEN=once hipcts-run --filter Bad.Fails");
  EXPECT_EQ(statuses(), "fail");
}

TEST_F(Causes, AProbeThatFailsNamesTheBrokenCall) {
  expect_refusal("SAMPLE_BROKEN=hipMemcpy SAMPLE_PROBE_FAILS=1 hipcts-run", "hipMemcpy is broken");
  expect_refusal("touch dead.state; SAMPLE_BROKEN=hipMemcpy hipcts-run", "does not answer");
  expect_no_output("is broken");
}

TEST_F(Causes, AProbeThatOnlyComplainsDoesNotGetAnotherCallBlamed) {
  run(1, "SAMPLE_BROKEN=hipMemcpy SAMPLE_PROBE_COMPLAINS=1 hipcts-run --filter Victim0.Row0");
  expect_output("2 results: hipMemcpy is broken");
}

TEST_F(Causes, FailuresOfOneFunctionShareACauseAndADraft) {
  const std::string command =
      "SAMPLE_BROKEN=hipStreamCreate hipcts-run --filter 'Victim*:Bad.Fails:Values.Differ' ";
  run(1, command + "--out first");
  expect_output("Causes:      50 results: hipStreamCreate\n             25 results: __popc\n");
  expect_output("Likewise: Victim0.Row2, ");
  expect_output("__hadd(4, 6): got 1");
  run(0, "test $(grep -c '^id =' first/drafts.toml) = 4");
  run(0, command + "--expectations first/drafts.toml");
}

TEST_F(Causes, WhileMostTestsFailOnlySomeRunAgainAlone) {
  const std::string command =
      "SAMPLE_BROKEN=every-victim hipcts-run --filter "
      "'Victim*:Good.*:Skips.*:Damage.*:Change.L*:Core.*' ";
  run(1, command);
  EXPECT_EQ(count_of("not_rerun"), 100 - 16 - 1);
  expect_output("Not rerun:   83 failures");
  EXPECT_EQ(result("Damage.Victim")["status"], "flaky");
  run(1, "SAMPLE_BROKEN=every-victim hipcts-run --filter 'Victim0.*' --always-rerun");
  EXPECT_EQ(count_of("not_rerun"), 0);
}

TEST_F(Causes, AWorkerThatAFailureHasRuinedIsReplacedEvenThen) {
  run(1, "SAMPLE_BROKEN=every-victim SAMPLE_RUINS=1 hipcts-run --filter 'Victim0.*:Last.*'");
  EXPECT_GT(count_of("not_rerun"), 0);
  EXPECT_EQ(result("Last.Passes")["status"], "pass");
}

TEST_F(Causes, JustWhatFailedRunsAgainWithItsSettings) {
  run(1, "hipcts-run --seed 3 --level smoke --filter 'Good.*:Flaky.FailsWithSeed3:Damage.*'");
  expect_output("--rerun-failed results");
  run(1, "hipcts-run --rerun-failed results --target sim");
  expect_output("level smoke, seed 3");
  expect_output("1 pass, 1 fail, 1 flaky");
  run(0, "test -e results/report.html -a -e results/rerun/report.html");
  run(0, "hipcts-run --rerun-failed results --seed 4 --filter 'Flaky.*' --out green");
  expect_output("leaves out 2 tests that failed in results");
  expect_refusal("hipcts-run --rerun-failed green", "no test of green has an unexpected result");
  expect_refusal("hipcts-run --rerun-failed results --out results", "would be overwritten");
  expect_refusal("hipcts-run --rerun-failed results --level high", "--level");
  run(0, "test -e results/report.html");
}

TEST_F(Causes, BisectTellsGoodFromBadFromUnusable) {
  const std::pair<int, const char*> steps[] = {
      {0, "$step Good.First"},
      {0, "$step Bad.Fails --expectations $fixtures/format1.toml"},
      {0,
       "hipcts-run --filter Bad.Fails --out old; sed -i s/Bad.Fails/Good.First/ old/results.json; "
       "$step Good.First --baseline old"},
      {1, "$step Bad.Crashes:Bad.BreaksTheHarness"},
      {1, "SAMPLE_BROKEN=hipMemcpy $step 'Basics.*'"},
      {125, "SAMPLE_BROKEN=hipMemcpy $step Victim0.Row0"},
      {125, "$step Good.First:Bad.BreaksTheHarness"},
      {125, "$step 'Skips.*'"},
      {125, "$step Good.First --suite absent"},
      {128, "$step Good.Frist"},
      {128, "$step Good.First --levle smoke"},
      {128, "$step Good.First --expectations absent.toml"},
      {125, "touch dead.state; $step Good.First"}};
  for (const auto& [status, command] : steps) {
    run(status, std::string("step='hipcts-run --bisect --filter'; ") + command);
  }
}

TEST_F(Causes, GitBisectFindsTheCommitPastAnUnusableOne) {
  write("step",
        "env SAMPLE_BASICS=1 $(cat settings) hipcts-run --bisect --rerun-failed ../nightly --out "
        "../step-results");
  run(0, R"(SAMPLE_BROKEN=hipMemcpy hipcts-run --filter Victim0.Row0 --out nightly
    export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=a
    git init -q runtime && cd runtime || exit
    for settings in A=1 A=2 A=3 SAMPLE_PROBE_FAILS=1 A=5 {A=6,A=7,A=8}' SAMPLE_BROKEN=hipMemcpy'; do
      echo "$settings" >settings && git add settings && git commit -qm "$settings" || exit
    done
    git bisect start HEAD HEAD~7 && git bisect run bash ../step >/dev/null 2>&1 && git bisect log)");
  expect_output("git bisect skip");
  run(0, "git -C runtime log -1 --format=%s refs/bisect/bad");
  expect_output("A=6");
}

TEST_F(Causes, ColumnsOfAComparisonCarryTheRunsNames) {
  run(0,
      R"(hipcts-run --filter Good.First --out nightly/old && cp nightly/old/results.json nightly/new.json &&
            hipcts-run report nightly/old/ ./nightly/new.json && grep -o '"overview">{"name":"[^"]*"' results/report.html | xargs)");
  expect_output("overview>{name:old overview>{name:new\n");
}

}  // namespace selftest
