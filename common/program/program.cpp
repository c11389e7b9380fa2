#include "common/program/program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cstdlib>
#include <iostream>

#include "common/program/command_line.h"
#include "common/program/execution.h"
#include "common/program/fresh_process.h"
#include "common/program/host_facts.h"
#include "common/program/other_threads.h"
#include "common/program/replay.h"
#include "common/program/settings.h"
#include "common/program/unbuilt.h"
#include "common/program/worker.h"

namespace hipcts {
namespace {

const testing::UnitTest& unit_test() { return *testing::UnitTest::GetInstance(); }

void explain_failure(const TestCase& test) {
  const TestTraits& traits = test.traits;
  if (!traits.promise.empty()) {
    std::cout << "promise: " << traits.promise << " (" << traits.written_in << ")\n";
  }
  std::cout << "source: " << traits.source << "\nreplay: " << replay_command(test) << '\n'
            << std::flush;
}

void run_directly(const TestCase& test, const Fixture& fixture) {
  const bool has_process_to_itself =
      unit_test().test_to_run_count() == 1 && testing::GTEST_FLAG(repeat) == 1;
  if (test.traits.fresh_process && test.traits.level <= settings().level &&
      !has_process_to_itself) {
    run_in_fresh_process(test);
  } else {
    execute(test, fixture);
    print_measurements();
    if (testing::Test::HasFailure()) print_calls();
  }
  if (testing::Test::HasFailure()) explain_failure(test);
}

void print_listing(const TestCase& test) {
  const TestTraits& traits = test.traits;
  std::cout << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", test.full_name(), traits.area,
                           name_of(traits.level), fmt::join(traits.covers, " "), traits.source,
                           traits.promise, traits.written_in);
}

// Gives `visit` each test that GoogleTest's flags select.
int visit_selected(const std::function<void(const TestCase&)>& visit) {
  for (const TestCase& test : all_tests()) {
    register_with_googletest(test, [&test, &visit] { visit(test); });
  }
  const int status = RUN_ALL_TESTS();
  const bool is_one_of_many_shards = std::getenv("GTEST_TOTAL_SHARDS") != nullptr;
  if (unit_test().test_to_run_count() == 0 && !is_one_of_many_shards) {
    throw HarnessError("no test matches --gtest_filter=" + testing::GTEST_FLAG(filter));
  }
  return status;
}

// Known defects crash dozens of processes in a run. ROCr obeys this limit for its GPU dumps too.
void forbid_core_dumps() {
  rlimit limit{};
  getrlimit(RLIMIT_CORE, &limit);
  limit.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &limit);
}

int dispatch(const CommandLine& line, const Fixture& fixture) {
  if (!settings().core_dumps) forbid_core_dumps();
  check_test_names();
  if (unit_test().total_test_count() != 0) {
    throw HarnessError(std::string("the suite ") + unit_test().GetTestSuite(0)->name() +
                       " uses TEST, which the runner cannot see; use CONFORMANCE_TEST");
  }
  // GoogleTest repeats our arguments when it starts a process for a death test.
  const bool in_death_test =
      !testing::internal::GetArgvs().empty() &&
      testing::internal::GetArgvs().back().starts_with("--gtest_internal_run_death_test");
  if (!line.worker_token.empty() && !in_death_test) return serve_runner(line.worker_token, fixture);
  if (!line.fresh_test.empty()) return serve_fresh_test(line.fresh_test, fixture);
  if (line.probe) {
    for (const auto& [name, value] : describe_stack(fixture)) {
      std::cout << name << ": " << value << '\n';
    }
    return 0;
  }
  for (const std::string& file : unbuilt_files()) {
    std::cerr << "hipcts: tests are missing, since " << file << " was not built: see Build.*\n";
  }
  if (line.list) {
    divert_reports([](const Note&) {});
    return visit_selected(print_listing);
  }
  const int status =
      visit_selected([&fixture](const TestCase& test) { run_directly(test, fixture); });
  if (unit_test().failed_test_count() != 0) {
    std::cout << "Every release has known defects. To tell them from new failures, give the filter "
                 "to hipcts-run --filter.\n";
  }
  return status;
}

}  // namespace

int run_program(int argc, char** argv, const Fixture& fixture) {
  testing::InitGoogleMock(&argc, argv);
  testing::GTEST_FLAG(also_run_disabled_tests) = true;
  try {
    const CommandLine line = parse_command_line(argc, argv);
    if (line.exit_status) return *line.exit_status;
    const int status = dispatch(line, fixture);
    let_other_threads_rest();
    return status;
  } catch (const std::exception& error) {
    std::cerr << "hipcts: " << error.what() << '\n';
    return kInvalidRunStatus;
  }
}

}  // namespace hipcts
