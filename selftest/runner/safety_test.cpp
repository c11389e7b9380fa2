#include <sys/resource.h>

#include "selftest/runner/sandbox.h"

namespace selftest {

class Safety : public Sandbox {};

TEST_F(Safety, EndangeringTestsRunOnlyWhenAllowed) {
  const std::string command = "hipcts-run --filter 'Fresh.RunsAlone:Greedy.*:Last.*' ";
  const std::pair<const char*, const char*> runs[] = {
      {"", "skip skip pass"},
      {"--allow Faults_Device", "pass skip pass"},
      {"--allow exhausts_memory", "skip pass pass"},
      {"--allow faults_device --allow exhausts_memory", "pass pass pass"},
      {"--allow all", "pass pass pass"},
      {"--target sim", "pass pass pass"},
      {"--target sim --allow none", "skip skip pass"},
      {"--target sim --machine apu", "skip skip pass"}};
  for (const auto& [flags, expected] : runs) {
    run(0, command + flags);
    EXPECT_EQ(statuses(), expected) << flags;
  }
  expect_output("Left out:    2 tests");
  expect_output("--allow exhausts_memory,faults_device");
  EXPECT_THAT(read("hipsim.state"), testing::HasSubstr("--machine apu"));
  expect_refusal("hipcts-run --allow everything", "everything");
  expect_refusal("hipcts-run --machine apu", "needs --target sim");
}

TEST_F(Safety, SoItIsInTheBareProgramAndInCtest) {
  run(0, "hipcts --gtest_filter='Greedy.*:Last.*'");
  expect_output("add --allow exhausts_memory");
  run(0, "hipcts --gtest_filter='Greedy.*:Last.*' --allow exhausts_memory");
  expect_no_output("SKIPPED");
  const std::string ctest = "; '" CTEST_PROGRAM "' --test-dir c -L exhausts_memory";
  run(0, "hipcts-run ctest c" + ctest);
  expect_output("Greedy (Skipped)");
  run(0, "hipcts-run ctest c --allow all" + ctest);
  expect_no_output("Skipped");
}

TEST_F(Safety, NoCoreIsDumpedUnlessAskedFor) {
  const std::string command = "ulimit -Sc hard; hipcts-run --filter Core.Limit ";
  run(0, command);
  EXPECT_EQ(result("Core.Limit")["measurements"][0]["value"], 0);
  rlimit limit{};
  getrlimit(RLIMIT_CORE, &limit);
  run(0, command + "-- --core-dumps");
  EXPECT_EQ(result("Core.Limit")["measurements"][0]["value"], static_cast<double>(limit.rlim_max));
}

TEST_F(Safety, LabelsSelectAsInCtest) {
  const std::string command = "hipcts-run --list --filter 'Good.*:Fresh.*:Greedy.*' ";
  run(0, command + "-L 'faults|exhausts' | cut -f1 | xargs");
  expect_output("Fresh.RunsAlone Greedy.TakesAllMemory\n");
  expect_no_output("Good");
  run(0, command + "-L conformance --label-exclude '^smoke$' | cut -f1 | xargs");
  EXPECT_EQ(read("output"), "Good.Standard\n");
  run(0, command + "-L sample -L memory --label-exclude faults | cut -f1 | xargs");
  EXPECT_EQ(read("output"), "Greedy.TakesAllMemory\n");
  expect_refusal("hipcts-run --label-exclude fault_device",
                 "the labels are conformance, exhaustive");
}

}  // namespace selftest
