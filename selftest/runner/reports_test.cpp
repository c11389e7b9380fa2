#include "selftest/runner/sandbox.h"

namespace selftest {

class Reports : public Sandbox {};

TEST_F(Reports, AnyBytesStayHarmlessText) {
  run(1, "hipcts-run --filter 'Noise.*:Skips.*'");
  expect_no_output("\x1b");
  const std::string flood = result("Noise.Floods")["output"];
  EXPECT_TRUE(flood.starts_with("start of flood") && flood.ends_with("end of flood\n"));
  EXPECT_LT(read("results/results.json").size(), 100'000U);
  EXPECT_EQ(read("results/report.html").find("<script>document.title"), std::string::npos);

  for (const std::string path : {"//testcase/failure[contains(., '</script>')]",
                                 "//testsuite[@tests=4][@failures=2][@skipped=2]"}) {
    run(0, "xmllint --xpath \"" + path + "\" results/junit.xml");
  }
}

TEST_F(Reports, DiffShowsWhatAnotherRuntimeChanged) {
  run(1, R"(hipcts-run --out a --filter 'Change.*:Skips.ByMacro'
            HSA_XNACK=1 SAMPLE_RUNTIME=6.4.1 hipcts-run --out b --filter 'Change.*:Last.*')");
  run(1, "hipcts-run diff a/results.json b/results.json");
  for (const char* text :
       {"hip_version: 5.2.21153 -> 6.4.1", "$HSA_XNACK: ", "Regressions (2):\n  Change.Regresses",
        "HSA_XNACK=1 ", "Fixes (1):\n  Change.GetsFixed", "StartsSkipping: pass -> skip",
        "Tests added (1)", "Tests gone (1)", "worst error 1.25 -> 1.5", "kernel time", "-> inf"}) {
    expect_output(text);
  }
  expect_no_output("jitter");
  run(0, "hipcts-run diff b b");
}

TEST_F(Reports, DiffCountsAnUnexpectedFailureThatWasKnownOrSkipped) {
  const std::string change =
      "$fixtures/format1.json >b.json; hipcts-run diff $fixtures/format1.json b.json";
  run(1, R"(sed 's/"known","outcome":"fail"/"crash"/' )" + change);
  expect_output("Regressions (1):\n  Bad.Fails: known fail (hadd) -> crash");
  run(1, R"(sed 's/"skip",/"fail",/' )" + change);
  run(0, R"(sed 's/"skip",/"known",/' )" + change);
  expect_output("No longer skipped (1)");
}

TEST_F(Reports, DiffCountsATestThatIsGoneOrCannotBeJudged) {
  run(1, R"(hipcts-run --filter 'Good.*' --out a; hipcts-run --filter Good.First --out b
            hipcts-run diff a b)");
  expect_output("Good.Second: pass -> absent");
  run(0, "hipcts-run diff b a");
  run(1, R"(sed 's/"status":"pass"/"status":"error"/' a/results.json >c; hipcts-run diff a c)");
}

TEST_F(Reports, AFileThatLacksResultsIsIncompleteWhateverItSays) {
  run(0, "hipcts-run --filter 'Good.*' --out a; grep -v Good.Second a/results.json >cut.json");
  expect_refusal("hipcts-run merge cut.json", "marked complete, but lacks results");
  expect_refusal("hipcts-run diff cut.json a", "INCOMPLETE");
}

TEST_F(Reports, MergeNoticesMissingShardsAndMixedStacks) {
  run(0, R"(export SAMPLE_MANY=50
            for i in 1 2 3; do hipcts-run --filter 'Many*' --shard $i/3 --out s$i; done
            SAMPLE_RUNTIME=6.4.1 hipcts-run --filter 'Many*' --shard 3/3 --out other
            hipcts-run merge s?/results.json)");
  EXPECT_EQ(results()["tests"].size(), 50U);
  expect_refusal("hipcts-run merge s1 s3", "missing shard 2/3");
  EXPECT_EQ(results()["complete"], false);
  expect_refusal("hipcts-run merge s1 s2 other", "different stacks");
  expect_refusal("hipcts-run merge s1 s1", "both shard 1/3");
}

TEST_F(Reports, Format1StillOpens) {
  run(0, "hipcts-run report $fixtures/format1.json");
  expect_output("1 pass, 1 skip, 1 known, 1 crash");
  run(1, "hipcts-run merge $fixtures/format1.json");
  EXPECT_EQ(result("Bad.Fails")["defect"], "hadd");
}

TEST_F(Reports, ABadResultsFileGetsItsCause) {
  const std::pair<const char*, const char*> files[] = {
      {"head -c -30 $fixtures/format1.json", "not JSON"},
      {"echo []", "not a results file"},
      {"echo '{\"format\": 2}'", "has format 2"},
      {"sed s/'\"skip\",'/'\"odd\",'/ $fixtures/format1.json", "test 2: \"status\""},
      {"printf '[%.0s' {1..9999}", "nested too deeply"},
      {"(echo '{\"a\": ['; yes '[],' | head -c 20M)", "more JSON values than the limit"},
      {"(echo '{\"tests\": [{\"a\": ['; yes '[],' | head -c 20M)",
       "more JSON values than the limit"},
      {"truncate -s 1G r.json", "limit of 256 MiB"}};
  for (const auto& [make, cause] : files) {
    expect_refusal(std::string(make) + " >r.json; hipcts-run report r.json", cause);
  }
}

}  // namespace selftest
