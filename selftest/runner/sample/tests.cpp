#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <thread>

#include "common/program/outcome.h"
#include "common/program/registry.h"
#include "common/program/settings.h"
#include "selftest/runner/sample/device.h"

namespace hipcts {
namespace {

const IntegerFlag kLength({"--length", "A flag of one area", 8, 1, 64});
bool process_is_damaged = false;

// Returns whether the file is new.
bool mark(const std::string& name) {
  const bool is_new = !std::filesystem::exists(sample::state_file(name));
  std::ofstream(sample::state_file(name), std::ios::app) << getpid() << '\n';
  return is_new;
}

[[noreturn]] void hang() {
  for (;;) pause();
}

void measure(const std::string& name, double value, Measurement::Kind kind = {}) {
  record({name, value, "units", kind, "at 0x1p-3"});
}

// Lets the self-tests see where and how a test ran.
void record_surroundings() {
  measure("pid", getpid());
  measure("device", settings().device);
  measure("length", static_cast<double>(kLength.value()));
  count_values_checked(10);
}

// What SAMPLE_BROKEN breaks: a function, "every-victim" for no common reason, or a basic test
// "once".
void add_basics(const std::string& broken) {
  const bool launch_is_broken = broken == "hipLaunchKernel";
  add_test("Basics", "HostMalloc", {covers("hipHostMalloc")}, [] {});
  add_test("Basics", "Launch", {covers("hipLaunchKernel")},
           [=] { EXPECT_FALSE(launch_is_broken); });
  add_test("Basics", "Memcpy", {covers("hipMemcpy")}, [=] {
    EXPECT_FALSE(launch_is_broken || broken == "hipMemcpy" || (broken == "once" && mark("once")));
  });
}

void run_victim(const std::string& broken, int row) {
  sample::process_is_ruined = !sample::setting("RUINS").empty();
  if (broken == "hipStreamCreate") {
    if (row % 2 == 0) throw Failure("a.cpp:1: hipStreamCreate(&s) returned hipErrorUnknown");
    if (row % 4 == 1) throw Failure("__popc is wrong in way_" + std::to_string(row));
  } else {
    throw Failure("__popc is wrong");
  }
}

CONFORMANCE_TABLE(Broken) {
  const std::string broken = sample::setting("BROKEN");
  if (broken.empty() && sample::setting("BASICS").empty()) return;
  add_basics(broken);
  for (int i = 0; i < 100; ++i) {
    add_test("Victim" + std::to_string(i / 20), "Row" + std::to_string(i), {covers("__popc")}, [=] {
      if (!broken.empty()) run_victim(broken, i);
    });
  }
}

CONFORMANCE_TEST(Good, First, covers("hipMalloc", "hipFree")) { record_surroundings(); }
CONFORMANCE_TEST(Good, Second, covers("hipMemcpy")) { record_surroundings(); }
CONFORMANCE_TEST(Good, Standard, from_level(Level::standard)) { record_surroundings(); }
CONFORMANCE_TEST(Good, Exhaustive, from_level(Level::exhaustive), slow(3)) {
  record_surroundings();
}

CONFORMANCE_TEST(Skips, ByThrowing, covers("hipMallocManaged")) { throw Skip("no managed memory"); }
CONFORMANCE_TEST(Skips, ByMacro, covers()) { GTEST_SKIP() << "no images"; }

CONFORMANCE_TEST(Bad, Fails, covers("__hadd")) {
  record_surroundings();
  ADD_FAILURE() << "__hadd(4, 6): got 1, want 5";
}
CONFORMANCE_TEST(Bad, Throws, promises("hipMalloc <allocates>.", hip_api("hipMalloc"))) {
  throw Failure("hipMalloc returned hipErrorUnknown");
}
CONFORMANCE_TEST(Bad, FailsOnAThread, covers()) {
  std::thread([] { ADD_FAILURE() << "on another thread"; }).join();
}
CONFORMANCE_TEST(Bad, Crashes, covers("hipModuleLoad")) {
  std::puts("last words");
  std::raise(SIGSEGV);
}
CONFORMANCE_TEST(Bad, Exits, covers()) { std::exit(0); }
CONFORMANCE_TEST(Bad, BreaksTheHarness, covers()) { throw HarnessError("module file is missing"); }
CONFORMANCE_TEST(Bad, MeetsASimulatorGap, covers()) {
  std::fputs("hipsim: not simulated: v_dot2_f32_f16\n", stderr);
  _exit(86);
}

CONFORMANCE_TEST(Twice, Fails, covers()) {
  ADD_FAILURE() << "wrong value";
  ADD_FAILURE() << "damaged guard byte";
}

// SAMPLE_WRONG more results are one too high, and SAMPLE_LAST describes one at the very end.
void compare_values() {
  WrongValues values{.compared = 1000, .lines = {}};
  for (int i = 0; i < 20 + std::stoi(sample::setting("WRONG", "0")); ++i, ++values.count) {
    values.lines += "input -" + std::to_string(i) + ": got 0x65, want 100\n";
  }
  const std::string last = sample::setting("LAST");
  if (!last.empty()) {
    values.lines += last + "\n";
    ++values.count;
  }
  values.some_are_unwritten = last.find("never written") != std::string::npos;
  report_wrong_values("f: " + std::to_string(values.count) + " of 1000 results differ", values,
                      __FILE__, __LINE__);
}

CONFORMANCE_TEST(Values, Differ, covers()) { compare_values(); }
CONFORMANCE_TEST(Values, DifferBeforeACrash, covers()) {
  compare_values();
  std::abort();
}
CONFORMANCE_TEST(Values, DamageAGuard, covers()) { ADD_FAILURE() << "3 guard bytes are damaged"; }
CONFORMANCE_TEST(Values, FailTooOften, covers()) {
  for (int i = 0; i < 1000; ++i) ADD_FAILURE() << "listed";
  ADD_FAILURE() << "new";
}

CONFORMANCE_TEST(Hang, Forever, covers()) {
  std::puts("about to hang");
  hang();
}
CONFORMANCE_TEST(Hang, OnceWithAChild, covers()) {
  if (std::filesystem::exists(sample::state_file("hanging"))) return;
  mark("worker");
  if (fork() == 0) mark("hanging");
  hang();
}

CONFORMANCE_TEST(Noise, Floods, covers()) {
  std::puts("start of flood");
  const std::string block(1 << 20, 'x');
  for (int i = 0; i < 32; ++i) std::fputs(block.c_str(), stdout);
  std::puts("end of flood");
  for (int i = 0; i < 100; ++i) ADD_FAILURE() << block.substr(0, 10000);
}
CONFORMANCE_TEST(Noise, PrintsEveryByte, covers("<b>&")) {
  std::string text =
      "</script><script>document.title='owned'</script><!-- ]]> \xef\xbf\xbf \xc2\x9b";
  for (int byte = 255; byte >= 0; --byte) text += static_cast<char>(byte);
  std::fwrite(text.data(), 1, text.size(), stderr);
  ADD_FAILURE() << text;
}

CONFORMANCE_TEST(Flaky, FailsTheFirstTime, covers()) { EXPECT_FALSE(mark("flaked")); }
CONFORMANCE_TEST(Flaky, FailsWithSeed3, covers()) { EXPECT_NE(settings().seed, 3U); }

CONFORMANCE_TABLE(Damage) {
  for (int i = 0; i < 7; ++i) {
    add_test("Damage", "Step" + std::to_string(i), {}, [i] { process_is_damaged |= i == 2; });
  }
  add_test("Damage", "Victim", {}, [] { EXPECT_FALSE(process_is_damaged); });
}

CONFORMANCE_TEST(Fresh, SeesAnUntouchedDevice, fresh_process()) {
  EXPECT_EQ(sample::uses_of_device, 1);
  record_surroundings();
  process_is_damaged = true;
}
CONFORMANCE_TEST(Fresh, RunsAlone, runs_alone("faults_device")) { record_surroundings(); }
CONFORMANCE_TEST(Fresh, LeavesNoDamage, covers()) { EXPECT_FALSE(process_is_damaged); }
CONFORMANCE_TEST(FreshBad, Skips, fresh_process()) { throw Skip("no second device"); }
CONFORMANCE_TEST(FreshBad, Fails, fresh_process()) { throw Failure("wrong in a fresh process"); }
CONFORMANCE_TEST(FreshBad, CrashesAtExit, fresh_process()) { std::atexit(std::abort); }

CONFORMANCE_TEST(Greedy, TakesAllMemory, runs_alone("exhausts_memory")) { record_surroundings(); }
CONFORMANCE_TEST(Core, Limit, covers()) {
  rlimit limit{};
  getrlimit(RLIMIT_CORE, &limit);
  measure("bytes", static_cast<double>(limit.rlim_cur));
}

CONFORMANCE_TEST(Retire, Itself, covers()) {
  record_surroundings();
  retire_process();
}
CONFORMANCE_TEST(Death, IsContained, covers()) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_DEATH(std::abort(), "");
}
CONFORMANCE_TEST(Exit, Crashes, covers()) { std::atexit(std::abort); }
CONFORMANCE_TEST(Exit, FailsAndCrashes, fresh_process()) {
  std::atexit(std::abort);
  throw Failure("wrong value");
}

CONFORMANCE_TEST(Device, Dies, covers()) {
  if (mark("killed")) {
    mark("dead");
    std::abort();
  }
}

// What a change of runtime does: SAMPLE_RUNTIME stands for another build of it.
bool is_new_runtime() { return !sample::setting("RUNTIME").empty(); }

CONFORMANCE_TEST(Change, Regresses, covers("hipLaunchKernel")) { EXPECT_FALSE(is_new_runtime()); }
CONFORMANCE_TEST(Change, GetsFixed, covers("hipMemsetAsync")) { EXPECT_TRUE(is_new_runtime()); }
CONFORMANCE_TEST(Change, StartsSkipping, covers()) {
  if (is_new_runtime()) throw Skip("capability withdrawn");
}
CONFORMANCE_TEST(Change, LosesAccuracy, covers("sinf")) {
  measure("worst error", is_new_runtime() ? 1.5 : 1.25);
  measure("jitter", is_new_runtime() ? 11 : 10, Measurement::Kind::time);
  measure("kernel time", is_new_runtime() ? 50 : 10, Measurement::Kind::time);
  measure("overflow", is_new_runtime() ? INFINITY : 1);
}

CONFORMANCE_TABLE(Many) {
  for (int i = 0; i < std::stoi(sample::setting("MANY", "0")); ++i) {
    add_test("Many" + std::to_string(i / 20), "Row" + std::to_string(i), {covers("hipMemset")},
             record_surroundings);
  }
  if (!sample::setting("EXTRA_NAME").empty())
    add_test("Good", sample::setting("EXTRA_NAME"), {}, {});
}

CONFORMANCE_TEST(Last, Passes, covers()) { record_surroundings(); }

}  // namespace
}  // namespace hipcts
