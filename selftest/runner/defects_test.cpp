// What a user learns of the listed defects: from the summary, `defects` and `issue`.
#include "selftest/runner/sandbox.h"

namespace selftest {

class Defects : public Sandbox {
 protected:
  static constexpr const char* kRated = "hipcts-run --expectations $fixtures/rated.toml ";

  void run_rated(const std::string& flags = "") {
    run(0,
        kRated + flags + " --filter 'Bad.F*:Bad.Th*:Bad.Cr*:Values.Differ:FreshBad.Fails:Last.*'");
  }

  // The ids that `defects results` lists with these flags.
  std::string ids_with(const std::string& flags) {
    run(0, "set -o pipefail; hipcts-run defects results " + flags +
               " | tee all | sed -En 's/^  ([a-z-]+).*/\\1/p' | xargs >ids && cat all");
    const std::string ids = read("ids");
    return ids.substr(0, ids.find('\n'));
  }

  static std::string entry(const std::string& id, const std::string& rest) {
    return "[[defect]]\nid = '" + id + "'\nsummary = 's'\nevidence = 'e'\n" + rest + "\n";
  }

  static std::string twice(const std::string& id, const std::string& basis,
                           const std::string& message) {
    return entry(id, "basis = '" + basis + "'\ntests = 'Twice.Fails'\n" +
                         "fails = {how = 'fail', message = '" + message + "'}");
  }
};

TEST_F(Defects, ResultsCarryAllThatAnEntrySays) {
  run_rated();
  const json hadd = results()["defects"]["hadd"];
  EXPECT_EQ(hadd["impact"], "wrong-result");
  EXPECT_EQ(hadd["basis"], "standard");
  EXPECT_EQ(hadd["workaround"], "Add, then shift.");
  EXPECT_EQ(hadd["affects"], json::array({"__hadd"}));
  EXPECT_EQ(hadd["right"], "5");
  EXPECT_EQ(hadd["state"], "showed");
  run(0,
      "hipcts-run merge results --out again && cmp <(sed /'\"name\"'/d results/results.json) <(sed "
      "/'\"name\"'/d again/results.json)");
}

TEST_F(Defects, TheSummaryCountsThemByImpactAndNamesTheWorst) {
  run_rated("--verbose --target sim -j1");
  expect_output("2 wrong result, 1 crash or hang, 1 wrong status, 1 unrated\n");
  expect_output("Worst:       miscompile: Any value may be one too high.\n             hadd: ");
  expect_output("Portability: 1 difference");
  expect_output("FAIL, 5 tests failed (5 through 5 known defects)");
  expect_output(" s): hadd\n");
}

TEST_F(Defects, TheSmokeLevelSaysWhatItLeavesOut) {
  write("e.toml", entry("late", "tests = 'Good.Standard'\nfails = {how = 'crash'}"));
  const std::string command = "hipcts-run --expectations e.toml --level smoke --filter 'Good.*' ";
  run(0, command + "--shard 1/2 --out a && " + command + "--shard 2/2 --out b");
  run(0, "hipcts-run merge a b");
  expect_output("leaves out 2 tests of higher levels");
  expect_output("no test of 1 of the stack's 1 listed defect");
  run(0, "hipcts-run defects results");
  expect_output("selected no test of 1 more defect");
}

TEST_F(Defects, WhatOnlyCudaPromisesDoesNotFailConformance) {
  const std::string strict = std::string(kRated) + "--strict --fail-fast ";
  run(0, strict + "--filter FreshBad.Fails:Last.Passes");
  expect_output("Conformance: PASS");
  EXPECT_EQ(statuses(), "known pass");
  EXPECT_THAT(read("results/junit.xml"), testing::HasSubstr("portability difference cuda-only"));
  run(0, "hipcts-run merge --strict results --out merged");
  run(1, strict + "--filter FreshBad.Fails:Bad.Fails --out both");
  run(1, "hipcts-run --strict --filter FreshBad.Fails --out unlisted");
  // As an earlier release wrote it.
  run(1,
      "grep -v '\"basis\"' results/results.json >old.json; hipcts-run merge --strict old.json "
      "--out merged");
}

TEST_F(Defects, ADifferenceFromCudaHidesNoDefectOfTheSameTest) {
  const std::string command = "hipcts-run --strict --expectations e.toml --filter Twice.Fails";
  const std::string both = "wrong value|guard byte";
  write("e.toml", twice("a", "cuda", "wrong value") + twice("b", "hip", "guard byte"));
  run(1, command);
  EXPECT_EQ(result("Twice.Fails")["other_defects"], json::array({"b"}));
  write("e.toml", twice("a", "cuda", both) + twice("b", "hip", "guard byte"));
  run(1, command);
  write("e.toml", twice("a", "cuda", both) + twice("b", "hip", "something else"));
  run(0, command);
}

TEST_F(Defects, MergeTakesTheStricterBasis) {
  const std::string rest = "tests = 'Bad.Fails*'\nfails = {how = 'fail', message = '.'}";
  write("cuda.toml", entry("a", "basis = 'cuda'\n" + rest));
  write("hip.toml", entry("a", "basis = 'hip'\n" + rest));
  run(0, R"(hipcts-run --expectations cuda.toml --filter Bad.Fails --out cuda &&
            hipcts-run --expectations hip.toml --filter Bad.FailsOnAThread --out hip)");
  run(1, "hipcts-run merge --strict cuda hip");
  run(1, "hipcts-run merge --strict hip cuda");
}

TEST_F(Defects, AreListedWorstFirst) {
  run_rated("--target sim");
  EXPECT_EQ(ids_with(""), "miscompile hadd load status thread cuda-only");
  run(0, "hipcts-run defects $fixtures/format1.json --covers __hadd");
  expect_output("Unrated (1)\n  hadd\n");
}

TEST_F(Defects, ThoseThatDidNotShowAreMarked) {
  write("e.toml",
        entry("rare", "tests = 'Good.First'\nfails = {how = 'crash'}\nintermittent = true") +
            entry("skipped", "tests = 'Skips.*'\nfails = {how = 'crash'}"));
  run(0, "hipcts-run --expectations e.toml --filter 'Good.First:Skips.*'");
  expect_no_output("Defects:");
  run(0, "hipcts-run defects results");
  expect_output("rare (did not show)");
  expect_output("skipped (not checked)");
  run(0, "hipcts-run issue results rare");
  expect_output("NOT on the stack below");
}

TEST_F(Defects, OneIsShownInFull) {
  run_rated();
  for (const char* words : {"results hadd", "hadd --expectations $fixtures/rated.toml"}) {
    run(0, std::string("touch hadd; hipcts-run defects ") + words);
    for (const char* text : {"Add, then shift.", "value >> 1 || sign", "int main()"})
      expect_output(text);
  }
  expect_refusal("hipcts-run defects results had", "these are like it: hadd");
  expect_refusal("hipcts-run defects reslts", "neither a folder of results nor the id");
  expect_refusal("hipcts-run defects --covers hipFree", "need its results");
}

TEST_F(Defects, CoversTakesCommasAndWildcards) {
  run_rated();
  EXPECT_EQ(ids_with("--covers 'hipModule*, __hadd'"), "hadd load");
  EXPECT_EQ(ids_with("--covers hipGraphAddKernelNode"), "status");
  EXPECT_EQ(ids_with("--covers '*KernelNode'"), "status");
  EXPECT_EQ(ids_with("--covers hipFree"), "");
  expect_output("Left out: 2 defects tied to no name");
  expect_refusal("hipcts-run defects results --covers hipMaloc", "covers 'hipMaloc'");
  run(0, "hipcts-run --covers 'hipMem?py,*Free'");
  EXPECT_EQ(results()["selected"], 2);
  expect_refusal("hipcts-run --covers 'hipFree,cuda*'", "no test covers 'cuda*'");
}

TEST_F(Defects, AreNarrowedByWhatABinaryImports) {
  write("e.toml", entry("renamed",
                        "affects = 'hipGetDeviceProperties'\ntests = 'Last.*'\n"
                        "fails = {how = 'crash'}\nintermittent = true"));
  run_rated("--expectations e.toml");
  const std::string functions = R"(extern "C" void hipMemcpy_spt(), hipGetDevicePropertiesR0600();
                                   void hipModuleLoad(int);)";
  write("hip.cpp", functions + R"(void hipMemcpy_spt() {} void hipGetDevicePropertiesR0600() {}
                                  void hipModuleLoad(int) {} extern "C" void hipMalloc() {})");
  write("app.cpp",
        functions +
            "int main() { hipMemcpy_spt(); hipGetDevicePropertiesR0600(); hipModuleLoad(0); }");
  write("versions", "hip_6.0 { global: *; };");
  run(0, "'" CXX "' -shared -fPIC hip.cpp -Wl,--version-script=versions -o libhip.so && '" CXX
         "' -s app.cpp libhip.so -o app");
  EXPECT_EQ(ids_with("--program app"), "miscompile load renamed thread cuda-only");
  expect_output("through: hipMemcpy_spt");
  expect_output("cannot be seen in it, so 1 more defect");
  expect_refusal("hipcts-run defects results --program libhip.so", "imports no HIP function");
  expect_refusal("hipcts-run defects results --program app.cpp",
                 "cannot list the imports of app.cpp");
}

TEST_F(Defects, AreNarrowedByTheNamesInASource) {
  run_rated();
  run(0,
      "mkdir -p app/kernels app/.git empty; echo __hadd >app/.git/a.h; echo __hadd >app/notes.txt");
  write("app/main.cpp",
        "// __hadd\nchar c = '\"'; /* hipModuleLoad\n*/ puts(\"/*\"); hipGraphAddNode(); "
        "hipMemcpy();");
  EXPECT_EQ(ids_with("--source app"), "miscompile status thread");
  write("app/CMakeLists.txt", "-fgpu-default-stream=per-thread");
  EXPECT_EQ(ids_with("--source app"), "miscompile status thread cuda-only");
  write("app/kernels/k.hip", "k<<<1, 1>>>(my__hadd(), __hadd (4, 6));");
  EXPECT_EQ(ids_with("--source app/kernels/k.hip"), "hadd miscompile thread cuda-only");
  expect_output("workaround: Add, then shift.");
  expect_refusal("hipcts-run defects results --source empty", "holds no file such as");
  expect_refusal("hipcts-run defects results --source absent", "cannot read absent");
  expect_refusal("hipcts-run defects results --source $(which hipcts)", "use --program");
}

TEST_F(Defects, AnIssueHasAllThatUpstreamNeeds) {
  run_rated("--target sim");
  run(0, "hipcts-run issue results hadd");
  for (const char* text :
       {"## `__hadd` returns one bit.", "**Got:** 1", "**Want:** 5", "only simulated",
        "``````cpp\n// hipcc hadd.hip", "value >> 1 || sign", "runtime 5.2.21153"}) {
    expect_output(text);
  }
  run(0, "hipcts-run issue results Bad.Throws");
  expect_output("**Promise:** hipMalloc \\<allocates>.");
  run(0, "hipcts-run --filter Bad.Crashes:Last.Passes; hipcts-run issue results Bad.Crashes");
  for (const char* text : {"`Bad.Crashes` crashes", "on hardware", "SIGSEGV", "| last words"})
    expect_output(text);
  expect_refusal("hipcts-run issue results Last.Passes", "did not fail");
  expect_refusal("hipcts-run issue results hadd", "has no defect or test 'hadd'");
}

TEST_F(Defects, ThePageLeadsWithTheNewestReleasesHarmfulOnes) {
  const std::string rest = "\nbasis = 'hip'\ntests = 'A.B'\nfails = {how = 'crash'}\nstacks = ";
  write("seen.toml", "seen = [{runtime = '7.10.1'}, {runtime = '7.2.5'}]");
  write("graph.order.toml",
        entry("old", "impact = 'wrong-result'" + rest + "{runtime = '<7.10'}") +
            entry("code", "impact = 'wrong-status'" + rest + "{runtime = '>=5'}") +
            entry("leak", "impact = 'leak'" + rest + "{arch = 'gfx11*'}"));
  run(0, "hipcts-run defects --expectations-dir . >page; head -8 page; grep '^##' page | xargs");
  expect_output("HIP 7.10 has 2 known defects. 1 can harm");
  expect_output("| **Leak** | 1 | [graph](#leak-graph)&nbsp;1 |");
  expect_output(
      "## Leak ### Leak: graph #### leak ## Wrong status ### Wrong status: graph #### code ## "
      "Fixed upstream");
}

TEST_F(Defects, ABadRatingGetsItsCause) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"impact = 'bad'", "e.toml:5: 'impact' must be one of wrong-result, crash-or-hang, leak,"},
      {"impact = ['leak', 'wrong-result']", "'impact' must be one text"},
      {"basis = 'ieee'", "'basis' must be one of hip, standard, cuda"},
      {"affects = 'hipFree, hipMalloc'", "'affects' must be a list of single names"}};
  for (const auto& [line, cause] : mistakes) {
    write("e.toml", entry("a", line + std::string("\ntests = 'A.B'\nfails = {how = 'crash'}")));
    expect_refusal("hipcts-run defects --expectations e.toml", cause);
  }
}

}  // namespace selftest
