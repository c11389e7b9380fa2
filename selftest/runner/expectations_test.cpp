#include "selftest/runner/sandbox.h"

namespace selftest {

class Expectations : public Sandbox {};

std::string defect(const std::string& rest) {
  return "[[defect]]\nid = 'mine'\nsummary = 's'\nevidence = 'e'\n" + rest + "\n";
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
  run(0, "mv sample.toml graph.toml; " + command);
  EXPECT_EQ(results()["warnings"].size(), 1U);
  expect_output("areas that this build lacks: graph");
}

TEST_F(Expectations, MustDescribeEveryFailedCheck) {
  write("e.toml", defect("tests = 'Twice.*'\nfails = {how = 'fail', message = 'wrong value'}"));
  run(1, "hipcts-run --expectations e.toml --filter 'Twice.*'");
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
  EXPECT_EQ(statuses(), "fail fixed skip pass");
  expect_refusal(command + "--baseline results/results.json", "would be overwritten");
}

}  // namespace selftest
