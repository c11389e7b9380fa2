#include "selftest/runner/sandbox.h"

namespace selftest {

class Ctest : public Sandbox {};

const std::string kCtest = "\ncd c && '" CTEST_PROGRAM "' --no-tests=error ";

TEST_F(Ctest, ShowsPassesSkipsAndFailures) {
  run(8, "hipcts-run ctest c --filter 'Last.*:Skips.*:Twice.*'" + kCtest);
  expect_output("Skips (Skipped)");
  expect_output("1 tests failed out of 3");
}

TEST_F(Ctest, LabelsSelectExactly) {
  run(0, "hipcts-run ctest c --filter 'Good.*:Fresh.*'" + kCtest + "-N -L smoke -LE faults_device");
  expect_output("Total Tests: 2");
  run(0, "hipcts-run ctest c --per-test --filter 'Good.*'" + kCtest + "-L '^sample$'");
  expect_output("0 tests failed out of 3");
}

TEST_F(Ctest, EntriesPerAreaRunEachTestOnce) {
  run(0, "hipcts-run ctest c --allow all --per-area --filter 'Good.*:Fresh.*:Last.*'" + kCtest +
             "&& hipcts-run merge results/* --out ../results");
  expect_output("0 tests failed out of 3");
  expect_output("sample:standard");
  EXPECT_EQ(results()["tests"].size(), 7U);
}

TEST_F(Ctest, SpreadsEntriesOverGpus) {
  run(0, "export SAMPLE_DEVICES=2; hipcts-run ctest c --filter Good.First:Last.Passes" + kCtest +
             "-j2 && hipcts-run merge results/* --out ../results");
  EXPECT_NE(recorded("Good.First", kDevice), recorded("Last.Passes", kDevice));
}

}  // namespace selftest
