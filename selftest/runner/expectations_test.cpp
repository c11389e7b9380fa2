#include "selftest/runner/sandbox.h"

namespace selftest {

class Expectations : public Sandbox {};

std::string defect(const std::string& rest) {
  return "[[defect]]\nid = 'mine'\nsummary = 's'\nevidence = 'e'\n" + rest + "\n";
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

const std::string kHaddFails = "tests = 'Bad.Fails'\nfails = {how = 'fail', message = 'want 5'}\n";

TEST_F(Expectations, Format1StillWorksAndKnownFailuresKeepTheWorker) {
  const std::string command = "hipcts-run --expectations $fixtures/format1.toml ";
  run(0, command + "--filter Good.First:Bad.Fails:Bad.Crashes:Hang.Forever");
  EXPECT_EQ(statuses(), "pass known known known");
  EXPECT_EQ(recorded("Bad.Fails", kPid), recorded("Good.First", kPid));
  expect_output("Conformance: FAIL");
  run(1, command + "--filter Bad.Fails --strict");
  run(77, command + "--filter '*Gap' --target sim");
  run(1, command + "--filter '*Gap'");
  run(0, "hipcts-run defects --expectations $fixtures/format1.toml");
  expect_output("`__hadd` returns \\<one> bit.");
}

TEST_F(Expectations, ExcuseOnlyWhatTheyDescribe) {
  write("e.toml", defect("tests = ['Good.First', 'Bad.*', 'Gone.*']\nfails = {how = 'fail', "
                         "message = 'want 5|SIGSEGV'}"));
  run(1, "hipcts-run --expectations e.toml --filter Good.First:Bad.Fails:Bad.Throws:Bad.Crashes");
  EXPECT_EQ(statuses(), "fixed known fail crash");
  expect_output("a different failure than mine describes");
  expect_output("e.toml:1: 'Gone.*' in mine matches no test");
}

TEST_F(Expectations, OfAnAreaThatWasNotBuiltGetOneWarning) {
  write("sample.toml", defect("tests = ['Gone.A', 'Gone.B']\nfails = {how = 'crash'}"));
  const std::string command = "hipcts-run --expectations-dir . --filter Good.First";
  run(0, command);
  EXPECT_EQ(results()["warnings"].size(), 2U);
  run(0, "mv sample.toml graph.order.toml; " + command);
  EXPECT_EQ(results()["warnings"].size(), 1U);
  expect_output("areas that this build lacks: graph");
}

TEST_F(Expectations, MustDescribeEveryFailedCheck) {
  write("e.toml", defect("tests = 'Twice.*'\nfails = {how = 'fail', message = 'wrong value'}"));
  run(1, "hipcts-run --expectations e.toml --filter 'Twice.*'");
}

TEST_F(Expectations, ExcuseACrashAtExitAfterAFailureOnlyIfTheyListBoth) {
  const std::string entry = "tests = 'Exit.Fails*'\nfails = [{how = 'fail', message = 'wrong'}";
  const std::string command = "hipcts-run --expectations e.toml --filter Exit.FailsAndCrashes";
  write("e.toml", defect(entry + "]"));
  run(1, command);
  EXPECT_EQ(statuses(), "crash known");
  write("e.toml", defect(entry + ", {how = 'crash', message = 'SIGABRT'}]"));
  run(0, command);
  EXPECT_EQ(statuses(), "known");
}

TEST_F(Expectations, HoldEveryWrongValueToTheirPins) {
  const struct {
    const char* pins;
    const char* stack;
    const char* objection;
  } cases[] = {
      {"values = 'input -'", "", ""},
      {"values = 'input -'", "SAMPLE_LAST='input 3: got 4, want 3'", "this value: input 3"},
      {"values = 'input -'}, {how = 'fail', message = 'f:', values = 'got 4'",
       "SAMPLE_LAST='input 3: got 4, want 3'", ""},
      {"off_by = 1", "SAMPLE_LAST='got -3, want -4'", ""},
      {"off_by = 1", "SAMPLE_LAST='got 5, want 3'", "this value: got 5"},
      {"off_by = '1%'", "SAMPLE_LAST='got 1.001e-9, want 1e-9'", ""},
      {"off_by = '1%'", "SAMPLE_LAST='got nan, want 3'", "this value: got nan"},
      {"at_most = '10 + 2%'", "SAMPLE_WRONG=10", ""},
      {"at_most = '10 + 2%'", "SAMPLE_WRONG=11", "31 wrong values, where it allows 30"},
      {"at_most = 99", "SAMPLE_LAST='got 165 (never written)'", "this value: got 165"},
      {"unwritten = false", "SAMPLE_LAST='got 165 (never written)'", "this value: got 165"},
      {"unwritten = true", "SAMPLE_LAST='got 165 (never written)'", ""},
  };
  for (const auto& [pins, stack, objection] : cases) {
    SCOPED_TRACE(pins);
    write("e.toml",
          defect(std::string("tests = 'Values.*'\nfails = [{how = 'fail', message = 'f:', ") +
                 pins + "}]"));
    run(*objection == '\0' ? 0 : 1,
        std::string(stack) + " hipcts-run --expectations e.toml --filter Values.Differ");
    expect_output(objection);
  }
}

TEST_F(Expectations, ExcuseGuardBytesAndValuesBeforeACrashOnlyByName) {
  const std::string command =
      "hipcts-run --expectations e.toml --filter 'Values.*Crash:Values.*Guard:Values.*Often'";
  write("e.toml", defect("tests = 'Values.*'\nfails = [{how = 'crash'}, {how = 'fail', message = "
                         "'damaged|listed'}]"));
  run(1, command);
  EXPECT_EQ(statuses(), "crash fail fail");
  write("e.toml", defect("tests = 'Values.*'\nfails = [{how = 'crash'}, {how = 'fail', message = "
                         "'guard bytes|f:|listed'}]"));
  run(1, command);
  EXPECT_EQ(statuses(), "known known fail");
}

TEST_F(Expectations, KeepTheMeaningOfPosixPatterns) {
  const std::pair<const char*, int> patterns[] = {
      {R"(^__hadd\(4, 6\): got [[:digit:]], want 5$)", 0},
      {"Failed[[:space:]]__hadd", 0},
      {"Failed.__hadd", 1},
      {"Failed[^x]__hadd", 1},
      {R"(6[\)]: got [^]\]{1,2},)", 0},
      {R"([\_]hadd.4, 6): x{,2}got)", 0},
      {"(.*)*(.*)*(.*)*X", 1}};
  for (const auto& [pattern, status] : patterns) {
    SCOPED_TRACE(pattern);
    write("e.toml", defect(std::string("tests = 'Bad.Fails'\nfails = {how = 'fail', message = '") +
                           pattern + "'}"));
    run(status, "hipcts-run --expectations e.toml --filter Bad.Fails");
  }
}

TEST_F(Expectations, ABaselineExcusesNoMoreWrongValuesThanItHad) {
  const std::string command = " hipcts-run --filter 'Values.Differ*' ";
  run(1, command + "--out first");
  run(0, command + "--baseline first");
  run(0, command + "--expectations first/drafts.toml");
  // Without the counts, as an earlier release wrote it.
  run(0, R"(sed 's/"wrong_values":[0-9]*,//' first/results.json >old.json)");
  for (const std::string baseline : {"first", "old.json"}) {
    const std::string against = (command + "--baseline ").append(baseline);
    run(1, "SAMPLE_WRONG=10" + against);
    expect_output("30 wrong values, where the baseline had 20");
    run(1, "hipcts-run diff " + baseline + " results");
    run(0, "SAMPLE_WRONG=10" + against + " --seed 2");
    run(1, "SAMPLE_WRONG=900" + against + " --seed 2");
  }
}

TEST_F(Expectations, ATestThatRanInTheBaselineMustStillRun) {
  const std::string command = " hipcts-run --filter 'Change.StartsSkipping:Greedy.*' ";
  run(0, command + "--allow all --out first");
  run(1, "SAMPLE_RUNTIME=6.4.1" + command + "--baseline first --out second");
  expect_output("ran in the baseline, and is now skipped: capability withdrawn");
  run(0, "xmllint --xpath '//testsuites[@failures=1]' second/junit.xml");
  run(77, "SAMPLE_RUNTIME=6.4.1" + command + "--baseline second");
  expect_output("Not checked: 1 test: capability withdrawn");
  // What the user leaves out is no fault of the stack.
  run(0, command + "--baseline first && hipcts-run diff first results");
}

TEST_F(Expectations, ApplyOnlyToTheirStacks) {
  const std::pair<const char*, int> stacks[] = {
      {"runtime = '<=5.2'", 0},       {"runtime = '>5.2'", 1},
      {"header = '>= 5, < 5.10'", 0}, {"header = '5.20'", 1},
      {"compiler = 'Clang 15'", 0},   {"compiler = 'nvcc'", 1},
      {"platform = 'NVIDIA'", 1},     {"arch = ['gfx1*']", 1},
      {"simulated = true", 1},        {"arch = 'x'}, {runtime = '5'", 0}};
  for (const auto& [stack, status] : stacks) {
    write("e.toml", "\xef\xbb\xbf\r\n" + defect(kHaddFails + "stacks = [{" + stack + "}]\r"));
    SCOPED_TRACE(stack);
    run(status, "hipcts-run --expectations e.toml --filter Bad.Fails");
  }
}

TEST_F(Expectations, ApplyOnlyWithTheirDeviceFlags) {
  const std::pair<const char*, int> stacks[] = {{"device_flags = '-O0'", 0},
                                                {"device_flags = ['-g', '-O0']", 0},
                                                {"device_flags = ['-O0', '-ffast-math']", 1},
                                                {"device_flags = '-O'", 1},
                                                {"without_device_flags = '-O1'", 0},
                                                {"without_device_flags = ['-O1', '-g']", 1},
                                                {"device_flags = '-O0 -g'", 2}};
  for (const auto& [stack, status] : stacks) {
    write("e.toml", defect(kHaddFails + "stacks = [{" + stack + "}]"));
    SCOPED_TRACE(stack);
    run(status, "SAMPLE_FLAGS='-O0 -g' hipcts-run --expectations e.toml --filter Bad.Fails");
  }
}

TEST_F(Expectations, BindOnlyWithTheDeviceFlagsThatWereSeen) {
  write("sample.toml", defect("tests = 'Change.GetsFixed'\nfails = {how = 'fail', message = '.'}"));
  write("seen.toml", "seen = [{runtime = '6.4'}, {runtime = '6.4', device_flags = '-O0'}]");
  const std::string command =
      " SAMPLE_RUNTIME=6.4.1 hipcts-run --filter Change.GetsFixed --expectations-dir . ";
  run(1, command);
  run(1, "SAMPLE_FLAGS=-O0" + command);
  run(0, "SAMPLE_FLAGS=-O1" + command);
  run(0, "SAMPLE_FLAGS='-O0 -g'" + command);
}

TEST_F(Expectations, RunsWithOtherDeviceFlagsAreOfAnotherStack) {
  const std::string command = " hipcts-run --filter 'Good.*' ";
  run(0, command + "--shard 1/2 --out plain");
  run(0, "SAMPLE_FLAGS=-O0" + command + "--shard 2/2 --out flagged");
  expect_output("clang 15.0.6 with -O0");
  run(2, "hipcts-run merge plain flagged");
  expect_output("device_flags: (none) -> -O0");
  run(2, command + "--shard 2/2 --out flagged --resume");
  expect_output("device_flags: -O0 -> (none)");
}

// Change.GetsFixed fails on the sample's own runtime, 5.2, and passes on any other.
TEST_F(Expectations, OfAFolderBindOnlyWhereTheyWereSeen) {
  write("sample.toml",
        defect("tests = ['Change.GetsFixed', 'Bad.Fails']\nstacks = {runtime = '<8'}\n"
               "fails = {how = 'fail', message = 'want 5|is_new_runtime'}"));
  write("seen.toml", "seen = [{runtime = '5.2'}, {runtime = '6.4', arch = 'gfx90a'}]");
  const std::string command = " hipcts-run --filter Bad.Fails:Change.GetsFixed ";
  const std::string shipped = command + "--expectations-dir . ";
  run(0, shipped + "--out seen");
  expect_no_output("seen on other stacks");
  run(1, "SAMPLE_RUNTIME=6.4.1" + shipped);
  EXPECT_EQ(statuses(), "known fixed");

  run(0, "SAMPLE_RUNTIME=7.9.0" + shipped + "--out later && hipcts-run merge later");
  EXPECT_EQ(statuses(), "known pass");
  expect_output("seen on other stacks");
  expect_output("1 test passed in spite of 1 listed defect:\n             mine");

  // A defect that comes back: past its fix, in a comparison, and against a baseline.
  run(1, "SAMPLE_RUNTIME=8.0.0" + shipped);
  EXPECT_EQ(statuses(), "fail pass");
  run(1, "hipcts-run diff later seen");
  run(1, shipped + "--baseline later");

  // A team's own entries and baselines always bind.
  run(1, "SAMPLE_RUNTIME=7.9.0" + shipped + "--baseline seen");
  EXPECT_EQ(statuses(), "known fixed");
  run(1, "mkdir d; mv seen.toml d; SAMPLE_RUNTIME=7.9.0" + command +
             "--expectations-dir d --expectations sample.toml");
  EXPECT_EQ(statuses(), "known fixed");
  expect_refusal(command + "--expectations d/seen.toml", "always bind");
}

TEST_F(Expectations, ABadFileGetsFileLineAndCause) {
  const std::pair<std::string, const char*> files[] = {
      {"\nid = ", "e.toml:2: "},
      {defect("tests = 'A.B'"), "e.toml:1: 'fails' is missing"},
      {defect(kHaddFails + "stack = 1"), "e.toml:7: unknown key 'stack'"},
      {defect(kHaddFails + "stacks = {header = '~5'}"), "e.toml:7: '~5' is not a version range"},
      {defect("tests = 'A'\nfails = {how = 'fail', message = '('}"), "e.toml:6: bad pattern"},
      {defect(kHaddFails) + defect(kHaddFails), "already used at e.toml:1"},
      {defect("tests = 'A'\nfails = {how = 'fail', message = '(|)(\\1\\1)*'}"), "back-references"},
      {defect("tests = 'A'\nfails = {how = 'fail', message = 'a', at_most = 'few'}"),
       "e.toml:6: 'few'"},
      {defect("tests = 'A'\nfails = {how = 'crash', at_most = 1}"), "e.toml:6: 'how' must be"},
      {"\n" + repeated("a.", 500'000) + "a = 1", "e.toml:2: a key has more than 16"},
      {"[" + repeated("'a' . ", 500'000) + "a]", "e.toml:1: a key has more than 16"},
      {std::string(5 << 20, ' '), "limit of 4 MiB"}};
  for (const auto& [text, cause] : files) {
    write("e.toml", text);
    expect_refusal("hipcts-run --expectations e.toml", cause);
  }
}

TEST_F(Expectations, DraftsAndBaselinesExpectTheSameRunAgain) {
  const std::string command = "hipcts-run --filter 'Bad.F*:Bad.Cr*:Noise.P*:Twice.*:Change.*' ";
  run(1, command + "--out first");
  expect_output("--baseline");
  run(0, command + "--expectations first/drafts.toml");
  run(0, command + "--baseline first/results.json");
  run(1, "SAMPLE_RUNTIME=6.4.1 hipcts-run --filter 'Change.*' --baseline first");
  EXPECT_EQ(statuses(), "fail fixed fail pass");
  expect_refusal(command + "--baseline results/results.json", "would be overwritten");
}

}  // namespace selftest
