#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <iostream>

#include "runner/commands/commands.h"
#include "runner/reports/files.h"

namespace runner {
namespace {

constexpr const char* kFooter =
    "Arguments after -- go to the test program.\n"
    "Exit status: 0 nothing unexpected, 1 something unexpected, 2 the run is invalid or\n"
    "incomplete, 77 everything selected was skipped.\n"
    "With --bisect: 0 good, 1 bad, 125 this build cannot be judged, 128 the command is wrong.";

struct Arguments {
  RunOptions run;
  CoverageOptions coverage;
  DefectsOptions defects;
  Strings files;
  std::string file;
  std::string subject;
  std::string folder;
  EntryPer entry_per = EntryPer::suite;
};

Shard parse_shard(const std::string& text) {
  Shard shard;
  char slash = 0;
  std::istringstream stream(text);
  stream >> shard.index >> slash >> shard.count;
  if (stream.fail() || !stream.eof() || slash != '/' || shard.index < 1 ||
      shard.index > shard.count || shard.count > Shard::kMaxCount) {
    throw CLI::ValidationError("--shard", "'" + text + "' is not I/N with 1 <= I <= N <= 10000");
  }
  return shard;
}

void add_expectation_options(CLI::App& app, ExpectationSources& sources) {
  app.add_option("--expectations", sources.files, "More expectations; may be repeated")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--expectations-dir", sources.folder,
                 "Use this folder in place of the shipped expectations")
      ->type_name("DIR");
}

void add_out_option(CLI::App& app, std::string& out) {
  app.add_option("--out", out, "Where results and reports go")
      ->type_name("DIR")
      ->capture_default_str();
}

void add_results_files(CLI::App& app, Strings& files) {
  app.add_option("results", files, "Results files, or their folders")->required()->take_all();
}

void add_coverage_options(CLI::App& app, CoverageOptions& coverage) {
  app.add_option("--headers", coverage.header_folders,
                 "Where hip/ and __clang_hip_math.h are (default: as the suite was built)")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->take_all();
  const auto add_minimum = [&app](const std::string& kind, double& minimum) {
    app.add_option("--min-" + kind, minimum, "Exit 1 if fewer " + kind + " functions are tested")
        ->type_name("PERCENT")
        ->check(CLI::Range(0.0, 100.0));
  };
  add_minimum("runtime", coverage.min_runtime);
  add_minimum("device", coverage.min_device);
  app.add_flag("--show-excluded", coverage.show_excluded, "Also list what is not API, and why");
}

void add_covers_option(CLI::App& app, Strings& covers, const std::string& what) {
  app.add_option("--covers", covers, "Only " + what + " of these HIP names, which may hold * and ?")
      ->type_name("NAME,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all()
      ->transform([](const std::string& name) { return CLI::detail::trim_copy(name); });
}

void add_defects_options(CLI::App& app, Arguments& given) {
  app.add_option("results-and-id", given.files, "Results, the id of a defect, or both")
      ->expected(0, 2)
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  add_covers_option(app, given.defects.covers, "defects");
  app.add_option("--program", given.defects.programs,
                 "Only defects of the HIP functions that this program or library imports")
      ->type_name("BINARY")
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--source", given.defects.sources,
                 "Only defects of the names that this folder or file of source uses")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->take_all();
  add_expectation_options(app, given.run.expectations);
}

void add_strict_flag(CLI::App& app, bool& strict) {
  app.add_flag("--strict", strict, "Exit with the conformance verdict: a known defect fails too");
}

void add_target_options(CLI::App& app, RunOptions& run) {
  app.option_defaults()->group("Where to run");
  app.add_option("--target", run.target, "A real GPU or the simulator; never falls back")
      ->transform(CLI::IsMember(Strings{"gpu", "sim"}, CLI::ignore_case))
      ->capture_default_str();
  app.add_option("--arch", run.arch, "The architecture to simulate, or that the GPU must have");
  app.add_option("--machine", run.machine, "The kind of machine that the simulator poses as")
      ->type_name("NAME");
  app.add_flag("--check", run.check,
               "The simulator reports bugs in kernels, as hipsim --check does");
  app.add_option("--device", run.device, "Use only this device")->check(CLI::Range(0, 1023));
  app.add_option("--launcher", run.launcher,
                 "Words to put before each worker, such as 'valgrind -q'")
      ->type_name("'CMD'");
  app.add_option("--suite", run.suite, "The test program, in place of hipcts beside this one")
      ->type_name("PATH");
}

void add_selection_options(CLI::App& app, RunOptions& run) {
  app.option_defaults()->group("What to run");
  app.add_option("--level", run.level, "How much to test")
      ->transform(CLI::IsMember(kLevels, CLI::ignore_case))
      ->capture_default_str();
  app.add_option("--filter", run.filter,
                 "Test names in GoogleTest's syntax, such as 'Pop*:Free.*-*Null'");
  app.add_option("--area", run.areas, "Only these areas")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all();
  add_covers_option(app, run.covers, "tests");
  app.add_option("-L,--label", run.labels, "Only tests with such a label, as in ctest")
      ->type_name("REGEX")
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--label-exclude", run.excluded_labels, "No test with such a label")
      ->type_name("REGEX")
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--allow", run.allowed,
                 "Also run the tests that endanger a desktop or a shared machine")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all()
      ->transform(CLI::IsMember(Strings{"faults_device", "exhausts_memory", "all", "none"},
                                CLI::ignore_case));
  app.add_option_function<std::string>(
         "--shard", [&run](const std::string& text) { run.shard = parse_shard(text); },
         "Part I of N, counted from 1")
      ->type_name("I/N");
}

// Those that `ctest` passes on to its entries.
void add_run_options(CLI::App& app, RunOptions& run) {
  add_target_options(app, run);
  add_selection_options(app, run);
  app.option_defaults()->group("How to run and judge");
  app.add_option("--seed", run.seed, "Seed of all random inputs")
      ->check(CLI::Range(std::int64_t{0}, kMaxSeed))
      ->capture_default_str();
  app.add_option("--repeat", run.repeat, "Run each test this often, with seeds counting up")
      ->check(CLI::Range(1, 1'000'000));
  app.add_option_function<double>(
         "--timeout",
         [&run](double seconds) {
           if (std::isnan(seconds) || seconds < 0 || seconds > 1e7)
             throw CLI::ValidationError("--timeout", "must be from 0 to 10000000");
           run.timeout = seconds;
         },
         "For each test; 0 for none (default 120, or 3600 at the exhaustive level)")
      ->type_name("SECONDS");
  app.add_flag("--fail-fast", run.fail_fast, "Stop at the first unexpected result");
  CLI::Option* no_rerun =
      app.add_flag("--no-rerun", run.no_rerun, "Do not run an unexpected failure again alone");
  app.add_flag("--always-rerun", run.always_rerun,
               "Run each again alone, even while most tests fail")
      ->excludes(no_rerun);
  add_strict_flag(app, run.strict);
  add_expectation_options(app, run.expectations);
  app.add_option("--baseline", run.baseline, "Expect what that run gave")
      ->type_name("results.json");
  app.add_flag("--verbose", run.verbose, "Show every result, and all that the workers print");
}

using Action = std::function<ExitStatus()>;

// Each subcommand declares its arguments, and sets `chosen` when it is named.
void add_subcommands(CLI::App& app, Arguments& given, Action& chosen) {
  const auto add = [&](const char* name, const char* description,
                       const Action& action) -> CLI::App& {
    return *app.add_subcommand(name, description)->callback([&chosen, action] { chosen = action; });
  };

  CLI::App& diff = add("diff", "Compare two runs; exit 1 on a regression",
                       [&given] { return diff_command(given.files[0], given.files[1]); });
  diff.add_option("results", given.files, "A.json B.json")
      ->required()
      ->expected(2)
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw);

  CLI::App& merge = add("merge", "Join the shards of a run", [&given] {
    return merge_command(given.files, given.run.out, given.run.strict);
  });
  add_results_files(merge, given.files);
  add_out_option(merge, given.run.out);
  add_strict_flag(merge, given.run.strict);

  CLI::App& report =
      add("report", "Write the reports of a run, or one page of several side by side",
          [&given] { return report_command(given.files, given.run.out); });
  add_results_files(report, given.files);
  add_out_option(report, given.run.out);

  CLI::App& coverage = add("coverage", "List each function in HIP's headers as tested or untested",
                           [&given] { return coverage_command(given.files, given.coverage); });
  add_results_files(coverage, given.files);
  add_coverage_options(coverage, given.coverage);

  CLI::App& defects =
      add("defects", "List a run's defects, worst first, or show one; alone, print all as Markdown",
          [&given] { return defects_command(given.files, given.defects, given.run.expectations); });
  add_defects_options(defects, given);

  CLI::App& issue = add("issue", "Print a report of a defect or a failure, to paste into an issue",
                        [&given] { return issue_command(given.file, given.subject); });
  issue.add_option("results", given.file, "A results file, or its folder")->required();
  issue.add_option("id", given.subject, "The id of a defect, or the name of a test")->required();

  CLI::App& ctest = add("ctest", "Make a folder in which ctest runs the suite", [&given] {
    return ctest_command(given.run, given.folder, given.entry_per);
  });
  ctest.add_option("folder", given.folder, "Where CTestTestfile.cmake goes")->required();
  CLI::Option* per_test = ctest.add_flag_callback(
      "--per-test", [&given] { given.entry_per = EntryPer::test; },
      "An entry for each test, not each suite");
  ctest
      .add_flag_callback(
          "--per-area", [&given] { given.entry_per = EntryPer::area; },
          "An entry for each area, which starts HIP least often")
      ->excludes(per_test);
  add_run_options(ctest, given.run);
}

// Those that only a run takes.
void add_own_options(CLI::App& app, RunOptions& run) {
  app.add_option("-j,--jobs", run.jobs,
                 "Workers (default: one for each GPU, or each core on the simulator)")
      ->check(CLI::Range(1, 256));
  add_out_option(app, run.out);
  app.add_flag("--resume", run.resume, "Finish the run whose results are in --out");
  app.add_option("--rerun-failed", run.rerun_failed,
                 "Only what was unexpected there, with that run's level and seed")
      ->type_name("RESULTS")
      ->excludes("--shard");
  app.add_flag("--bisect", run.bisect, "Exit as `git bisect run` wants")->excludes("--strict");
  app.add_flag("--list", run.list, "List the selected tests; needs no GPU");
}

int run_main(int argc, char** argv) {
  Arguments given;
  char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
  if (dashes != argv + argc) given.run.suite_arguments.assign(dashes + 1, argv + argc);

  CLI::App app("Runs the HIP conformance tests in worker processes, and judges the results.",
               "hipcts-run");
  app.set_version_flag("--version", "hipcts-run " HIPCTS_VERSION);
  app.option_defaults()->take_last();
  app.require_subcommand(0, 1);
  const auto is_given = [&app](const char* flag) { return app.count(flag) != 0; };
  Action chosen = [&] {
    if (is_given("--rerun-failed")) select_what_failed(given.run, is_given);
    return given.run.list ? list_command(given.run) : run_command(given.run);
  };
  add_subcommands(app, given, chosen);

  app.footer(kFooter);
  add_run_options(app, given.run);
  add_own_options(app, given.run);

  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return kSuccess;
    if (app.get_subcommands().empty() && app.count("--list") == 0) {
      const Strings& out = app.get_option("--out")->results();
      const std::string usual = is_given("--rerun-failed") ? kFolderOfRerun : given.run.out;
      withdraw_reports(out.empty() ? usual : out.back());
    }
    return kInvalid;
  }
  if (!app.get_subcommands().empty() && !app.parse_order().empty()) {
    throw InvalidRun("put " + app.parse_order().front()->get_name() + " after the subcommand");
  }
  const bool only_prints = given.run.list || !app.get_subcommands().empty();
  const ExitStatus status = chosen();
  if (only_prints && std::ferror(stdout) != 0) throw InvalidRun("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace runner

int main(int argc, char** argv) {
  // A mistake in the command must end a bisection, which would take status 2 for a bad commit.
  char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
  const bool bisects = std::find(argv, dashes, std::string_view("--bisect")) != dashes;
  bool is_unusable = false;
  try {
    const int status = runner::run_main(argc, argv);
    if (status != runner::kInvalid) return status;
  } catch (const std::exception& error) {
    std::cerr << "hipcts-run: " << runner::printable(error.what()) << '\n';
    is_unusable = dynamic_cast<const runner::UnusableStack*>(&error) != nullptr;
  }
  if (!bisects) return runner::kInvalid;
  return is_unusable ? runner::kBisectSkip : runner::kBisectAbort;
}
