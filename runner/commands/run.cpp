#include <fmt/chrono.h>
#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "api/results_folder.h"
#include "runner/commands/bisect.h"
#include "runner/commands/commands.h"
#include "runner/execution/basic_calls.h"
#include "runner/execution/devices.h"
#include "runner/execution/schedule.h"
#include "runner/reports/files.h"
#include "runner/reports/summary.h"
#include "runner/results/json.h"
#include "runner/results/secrets.h"
#include "runner/support/interruption.h"

namespace runner {
namespace {

constexpr std::string_view kDefaultOfTheSimulator = "gfx90a";

Results read_baseline(const RunOptions& options) {
  if (options.baseline.empty()) return {};
  refuse_to_overwrite(options.baseline, options.out);
  return read_results(results_path(options.baseline));
}

Results begin_results(const RunOptions& options, const Tests& unsharded, Stack stack) {
  Results results;
  results.seed = options.seed;
  results.level = options.level;
  results.repeat = options.repeat;
  for (const std::string& word : options.suite_arguments)
    results.arguments.push_back(printable(without_secret_assignments(word)));
  results.shard = options.shard;
  results.selection = digest_of(unsharded);
  const std::time_t now = std::time(nullptr);
  results.started = fmt::format("{:%FT%TZ}", *std::gmtime(&now));
  results.stack = std::move(stack);
  return results;
}

Facts setup_of(Worker& worker, const RunOptions& options, const Judge& judge,
               const Results& baseline) {
  Facts setup = worker.identify();
  setup["expectations"] = judge.digest();
  if (!options.baseline.empty()) setup["baseline"] = digest_of(to_json(baseline, false));
  if (!options.allowed.empty()) setup["allow"] = join(options.allowed, ",");
  if (!options.machine.empty()) setup["machine"] = options.machine;
  return setup;
}

void compare_with_baseline(Results& results, const Results& baseline, const Names& present) {
  if (const Strings changes = setting_differences(baseline, results); !changes.empty()) {
    results.warnings.push_back("the baseline had other settings: " + join(changes, ", "));
  }
  if (!baseline.complete) results.warnings.emplace_back("the baseline is of an incomplete run");
  const auto gone = std::ranges::count_if(baseline.tests, [&present](const TestResult& test) {
    return test.ran() && !test.is_of_run() && !present.contains(test.name);
  });
  if (gone != 0) {
    results.warnings.push_back("this build lacks " + counted(gone, "test") + " of the baseline");
  }
  const std::string loss = lost_devices(baseline.stack, results.stack);
  if (loss.empty() || results.has(kKeepsItsDevices)) return;
  TestResult& result = results.tests.emplace_back();
  result.name = kKeepsItsDevices;
  result.area = kAreaOfRun;
  result.status = result.outcome = Status::fail;
  result.message = loss;
}

// Takes over what an earlier run of the same tests finished. There need not have been one.
void resume_into(Results& results, const std::string& path) {
  if (!std::filesystem::exists(path)) return;
  Results earlier = read_results(path);
  Strings changes = setting_differences(earlier, results);
  if (earlier.selection != results.selection || earlier.shard != results.shard) {
    changes.emplace_back("other tests are selected");
  }
  for (const std::string& line : essential_differences(earlier.stack, results.stack)) {
    changes.push_back(line);
  }
  for (const std::string& line : differences(earlier.setup, results.setup)) changes.push_back(line);
  if (const std::string loss = lost_devices(earlier.stack, results.stack); !loss.empty()) {
    changes.push_back(loss);
  }
  if (!changes.empty()) {
    throw InvalidRun(fmt::format("cannot resume {}, which is of another run:\n  {}", path,
                                 join(changes, "\n  ")));
  }
  results.started = earlier.started;
  results.seconds = earlier.seconds;
  results.tests = std::move(earlier.tests);
  // It would keep a worker that ends in a new way from being reported.
  std::erase_if(results.tests, [](const TestResult& test) {
    return test.is_of_run() && test.status == Status::known;
  });
}

Tests unfinished(Tests tests, const Results& results) {
  std::unordered_set<std::string> finished;
  for (const TestResult& test : results.tests) finished.insert(test.name);
  std::erase_if(tests, [&finished](const TestInfo& test) { return finished.contains(test.name); });
  return tests;
}

std::size_t lane_count(const RunOptions& options, const Stack& stack, std::size_t devices) {
  if (options.jobs != 0) return options.jobs;
  if (!stack.simulated) return devices;
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void put_in_order(std::vector<TestResult>& results, const Tests& order) {
  std::unordered_map<std::string, TestResult*> by_name;
  for (TestResult& result : results) by_name.emplace(result.name, &result);
  std::vector<TestResult> ordered;
  ordered.reserve(results.size());
  for (const char* name : {kBasicCallsWork, kKeepsItsDevices, kWorkersExitCleanly}) {
    if (const auto node = by_name.extract(name)) ordered.push_back(std::move(*node.mapped()));
  }
  for (const TestInfo& test : order) {
    if (const auto node = by_name.extract(test.name)) ordered.push_back(std::move(*node.mapped()));
  }
  results = std::move(ordered);
}

Tests basics_among(const Tests& all) {
  Tests basics;
  std::ranges::copy_if(all, std::back_inserter(basics), &TestInfo::checks_basic_call);
  return basics;
}

// It points into `tests`.
Catalogue catalogue_of(const Tests& tests) {
  Catalogue catalogue;
  for (const TestInfo& test : tests) {
    catalogue.tests.insert(test.name);
    catalogue.covers.emplace(test.name, &test.covers);
  }
  return catalogue;
}

void warn_of_missing_tests(Results& results, const RunOptions& options, const Names& selected) {
  const auto missing = std::ranges::count_if(options.only, [&selected](const std::string& test) {
    return !checks_basic_call(test) && !selected.contains(test);
  });
  if (missing == 0) return;
  results.warnings.push_back(printable(fmt::format(
      "this run leaves out {} that failed in {}", counted(missing, "test"), options.rerun_failed)));
}

// Empty unless the simulator would pose as a GPU that the program has no code for.
std::string better_architecture(const RunOptions& options, const Strings& built) {
  if (!options.on_simulator() || !options.arch.empty() || !options.machine.empty()) return "";
  const auto suits_the_default = [](const std::string& name) {
    return name.starts_with(kDefaultOfTheSimulator) || !name.starts_with("gfx") ||
           name.find("generic") != std::string::npos;
  };
  if (built.empty() || std::ranges::any_of(built, suits_the_default)) return "";
  return built.front().substr(0, built.front().find(':'));
}

Stack probe_wanted_device(Worker& worker, const Launch& launch, const Tests& basics) {
  const RunOptions& options = launch.options();
  Stack stack;
  try {
    stack = worker.probe();
  } catch (const UnusableStack& error) {
    throw UnusableStack(explain_failed_probe(launch, basics, first_device(options)) + error.what());
  }
  if (!options.arch.empty() && options.arch != stack.arch && options.arch != stack.target) {
    throw InvalidRun(fmt::format("--arch is {}, but device {} is a {}; choose one with --device",
                                 options.arch, first_device(options), stack.arch));
  }
  return stack;
}

ExitStatus conclude(Results& results, const RunOptions& options, const Judge& judge,
                    const Tests& selected) {
  judge.note_defects_of_run(results);
  results.complete = results.finished() == results.selected;
  if (results.complete && !results.stopped.empty()) {
    results.warnings.push_back(std::exchange(results.stopped, ""));
  }
  say(summary_of(results));
  if (!results.complete) say("To finish the run, repeat its command with --resume.\n");
  write_run_files(results, options.out);
  say(where_files_are(results, options.out));
  if (options.bisect) return conclude_bisect_step(results, selected);
  if (options.rerun_failed.empty()) say(advice_on_rerunning(results, options.out));
  if (options.baseline.empty() && options.rerun_failed.empty())
    say(advice_on_failures(results, options.out, judge.knows_defects_of_stack()));
  return exit_status_of(results, options.strict);
}

}  // namespace

ExitStatus run_command(const RunOptions& options) {
  catch_signals();
  const Stopwatch stopwatch;
  withdraw_reports(options.out);
  for (const std::string& file : options.expectations.files) refuse_to_overwrite(file, options.out);
  const std::vector<Expectation> expectations = load_expectations(options.expectations);
  const Results baseline = read_baseline(options);
  setenv(api::kResultsFolderVariable, std::filesystem::absolute(options.out).c_str(), 1);
  const Launch launch(options);

  auto first_worker = std::make_unique<Worker>(launch, first_device(options));
  if (std::string arch = better_architecture(options, first_worker->architectures());
      !arch.empty()) {
    first_worker.reset();
    RunOptions chosen = options;
    chosen.arch = std::move(arch);
    return run_command(chosen);
  }
  const Tests all = first_worker->list();
  const Tests basics = basics_among(all);
  std::size_t above_level = 0;
  const Tests unsharded = select_tests(all, options, &above_level);
  const Tests selected = shard_of(unsharded, options.shard);
  Results results =
      begin_results(options, unsharded, probe_wanted_device(*first_worker, launch, basics));
  results.selected = selected.size();
  results.above_level = above_level;
  const Catalogue catalogue = catalogue_of(all);
  const Names selected_names = catalogue_of(selected).tests;
  warn_of_missing_tests(results, options, selected_names);

  const Judge judge(expectations, results, baseline);
  results.setup = setup_of(*first_worker, options, judge, baseline);
  for (const std::string& line : judge.unmatched(catalogue.tests, areas_of(all)))
    results.warnings.push_back(printable(line));
  results.stack_is_unseen = judge.is_stack_unseen();
  judge.note_defects(selected_names, catalogue, results);

  const Descriptor claim = claim_folder(options.out);
  if (options.resume) resume_into(results, results_path_in(options.out));
  const std::size_t done_before = results.finished();
  if (!options.baseline.empty()) compare_with_baseline(results, baseline, catalogue.tests);
  const Tests pending = unfinished(selected, results);
  const std::vector<int> devices = usable_devices(launch, results.stack, results.warnings);
  const std::size_t count = std::clamp<std::size_t>(
      pending.size(), 1, lane_count(options, results.stack, devices.size()));
  std::vector<Lane> lanes;
  lanes.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    lanes.emplace_back(launch, judge, basics, devices[i % devices.size()],
                       std::exchange(first_worker, nullptr));
  }

  remove_reports(options.out);
  if (!options.resume) keep_previous_results(options.out);
  Journal journal(results_path_in(options.out), results);
  say(fmt::format("Running {}{} on {}: {}\n", counted(pending.size(), "test"),
                  done_before == 0 ? "" : fmt::format(" ({} done before)", done_before),
                  counted(count, "worker"), describe(results.stack)));
  run_tests(pending, lanes, options, journal, results);
  lanes.clear();

  results.seconds += stopwatch.seconds();
  put_in_order(results.tests, selected);
  return conclude(results, options, judge, selected);
}

ExitStatus list_command(const RunOptions& options) {
  const Launch launch(options);
  std::string text;
  for (const TestInfo& test :
       shard_of(select_tests(Worker(launch, 0).list(), options), options.shard)) {
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", test.name, test.area, test.level,
                        join(test.covers, " "), test.origin.source, test.origin.promise,
                        test.origin.written_in);
  }
  say(text);
  return kSuccess;
}

}  // namespace runner
