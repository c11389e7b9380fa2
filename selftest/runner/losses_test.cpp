// Nothing of the user's leaks into the results, and nothing of the user's is lost.
#include "selftest/runner/sandbox.h"

namespace selftest {

class Losses : public Sandbox {};

TEST_F(Losses, OnlyKnownSettingsKeepTheirValues) {
  const std::string command = " HSA_XNACK=1 hipcts-run --filter Bad.Fails ";
  run(1, "AMD_API_KEY=s3cret-a HIP_TOKEN=s3cret-b GPU_CLOUD_PASSWORD='s3cret c' ROC_X=s3cret" +
             command);
  expect_no_output("s3cret");
  run(1, "grep -r s3cret results");
  EXPECT_EQ(results()["stack"]["environment"]["HSA_XNACK"], "1");
  EXPECT_THAT(result("Bad.Fails")["replay"], testing::HasSubstr("HSA_XNACK=1"));
  run(0, "AMD_API_KEY=another" + command + "--out b >/dev/null; hipcts-run diff results b");
  expect_output("$AMD_API_KEY: 'hidden:");
  expect_no_output("another");
}

TEST_F(Losses, TheLaunchersVariablesStayUnexpanded) {
  write("tool", R"(echo "given $1"; shift; "$@")");
  for (const char* launcher :
       {"'bash tool $LICENCE'", "\"bash tool $LICENCE\"", "'env X=${LICENCE}'",
        "'env MY_TOKEN=s3cret'", "'env \"A=b,DB_PASSWORD=s3cret too\"'"}) {
    SCOPED_TRACE(launcher);
    run(1, std::string("export LICENCE=s3cret-licence; hipcts-run --filter Bad.Fails --launcher ") +
               launcher);
    run(1, "grep -r s3cret results");
    run(1, "export LICENCE=s3cret-licence; " + result("Bad.Fails")["replay"].get<std::string>());
    expect_output("want 5");
  }
  expect_refusal("LICENCE=s3cret-licence hipcts-run --launcher 'false $LICENCE'", "did not start");
  expect_no_output("s3cret");
}

TEST_F(Losses, SecretsInAnOldFileDoNotReachItsReports) {
  write("old.json",
        R"({"format": 1, "complete": true, "stack": {"environment": {"HIP_TOKEN": "s3cret"}},
    "tests": [{"name": "A.B", "status": "fail", "replay": "env 'HIP_TOKEN=s3cret too' hipcts"}]})");
  run(1, "hipcts-run merge old.json");
  expect_no_output("s3cret");
  run(1, "grep -r s3cret results");
}

TEST_F(Losses, EarlierResultsAreKept) {
  run(0, R"(for seed in 5 6 7; do hipcts-run --filter Good.First --seed $seed; done
            hipcts-run merge $fixtures/format1.json
            for seed in 5 6 7; do grep -q "\"seed\": $seed" results/previous/* || exit 1; done)");
}

TEST_F(Losses, EditedDraftsAreKept) {
  run(1, "hipcts-run --filter Bad.Fails; hipcts-run --filter Bad.Throws");
  EXPECT_THAT(read("results/drafts.toml"), testing::Not(testing::HasSubstr("Bad.Fails")));
  run(0, "sed -i 's/Not reviewed/Mine/' results/drafts.toml; hipcts-run report results");
  run(1, "hipcts-run --filter Bad.Crashes");
  expect_output("review results/drafts-2.toml");
  run(0, "hipcts-run --filter Bad.Throws --expectations results/drafts.toml");
  run(0, "grep Mine results/drafts.toml && ! test -e results/drafts-2.toml");
}

TEST_F(Losses, ARunThatCannotStartLeavesNoGreenReport) {
  for (const std::string start : {"touch dead.state; hipcts-run", "hipcts-run --area none",
                                  "hipcts-run --level high", "hipcts-run merge absent.json"}) {
    run(0, "rm -f dead.state; hipcts-run --filter Good.First && test -e results/junit.xml");
    run(2, start);
    run(0, "test -e results/results.json -a ! -e results/junit.xml -a ! -e results/report.html");
  }
}

}  // namespace selftest
