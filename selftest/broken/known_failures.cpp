// hipcts-broken: runs the known failures of a run again on broken stacks, and counts how many
// notice.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <set>
#include <thread>

#include "runner/execution/process.h"
#include "runner/reports/files.h"
#include "runner/results/json.h"
#include "selftest/broken/marks.h"

namespace broken {
namespace {

using runner::Results;
using runner::Status;
using runner::Strings;

struct Choice {
  Strings results;
  std::string out = "results/broken";
  double minimum = 98;
};

Results run_broken(const Results& clean, const Strings& tests, const std::string& way,
                   const std::string& out) {
  const std::string launcher =
      runner::shell_line({"env", "LD_PRELOAD=" LIBRARY, "HIPCTS_BROKEN=" + way});
  std::filesystem::remove(runner::results_path_in(out));
  // Without kernels, many tests sleep until their timeout.
  const unsigned jobs = 3 * std::min(std::thread::hardware_concurrency(), 8U);
  runner::Process run({runner::beside_program("hipcts-run"), "--target=sim", "--no-rerun",
                       "--timeout=20", fmt::format("--jobs={}", jobs), "--arch=" + clean.stack.arch,
                       "--level=" + clean.level, fmt::format("--seed={}", clean.seed),
                       "--launcher=" + launcher, "--filter=" + runner::join(tests, ":"),
                       "--out=" + out});
  std::string output;
  while (run.read(output)) continue;
  if (!std::filesystem::exists(runner::results_path_in(out))) throw runner::InvalidRun(output);
  Results results = runner::read_results(runner::results_path_in(out));
  if (!results.complete) throw runner::InvalidRun(output);
  return results;
}

std::set<std::string> marked_in(const Results& results, const char* mark) {
  std::set<std::string> names;
  for (const auto& test : results.tests) {
    if (!test.is_of_run() && test.output.find(mark) != std::string::npos) names.insert(test.name);
  }
  return names;
}

// Only a test that the fault reached can notice it.
bool enough_turn_red(const Results& results, const char* mark, const std::string& way,
                     double minimum) {
  const std::set<std::string> reached = marked_in(results, mark);
  if (reached.empty()) throw runner::InvalidRun("no known failure was reached by " + way);
  std::size_t red = 0;
  for (const auto& test : results.tests) {
    if (!reached.contains(test.name)) continue;
    if (test.status == Status::known) {
      runner::say(fmt::format("still known: {} ({})\n", test.name, test.defect));
    } else {
      ++red;
    }
  }
  const double score = 100.0 * red / reached.size();
  runner::say(fmt::format("{}: {} of {} known failures turned red: {:.1f}%\n", way, red,
                          reached.size(), score));
  return score >= minimum;
}

int run(int argc, char** argv) {
  Choice choice;
  CLI::App app("Runs known failures again on broken stacks, and counts how many turn red.");
  app.option_defaults()->always_capture_default();
  app.add_option("results", choice.results, "Of this build on the simulator")->required();
  app.add_option("--out", choice.out, "For the results on the broken stacks");
  app.add_option("--minimum", choice.minimum, "The percentage to turn red")
      ->check(CLI::Range(0, 100));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? runner::kSuccess : runner::kInvalid;
  }

  Results clean;
  Strings known;
  for (const std::string& file : choice.results) {
    clean = runner::read_results(runner::results_path(file));
    for (const auto& test : clean.tests) {
      // A test that hangs or ends its process has no later values to guard.
      if (test.status == Status::known && test.outcome == Status::fail && test.values_checked > 0) {
        known.push_back(test.name);
      }
    }
  }
  const Results garbled = run_broken(clean, known, "garbles-reads", choice.out + "/garbled");
  const std::set<std::string> readers = marked_in(garbled, kReadBack);
  const bool first = enough_turn_red(garbled, kReadBack, "garbles-reads", choice.minimum);
  const Results idle =
      run_broken(clean, {readers.begin(), readers.end()}, "runs-no-kernel", choice.out + "/idle");
  const bool second = enough_turn_red(idle, kDroppedKernel, "runs-no-kernel", choice.minimum);
  return first && second ? runner::kSuccess : runner::kUnexpected;
}

}  // namespace
}  // namespace broken

int main(int argc, char** argv) {
  try {
    return broken::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "hipcts-broken: {}\n", error.what());
    return runner::kInvalid;
  }
}
