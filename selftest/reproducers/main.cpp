// hipcts-reproducers: holds each reproducer against its entry.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include "runner/reports/files.h"
#include "runner/results/json.h"
#include "runner/support/files.h"
#include "selftest/reproducers/entries.h"
#include "selftest/reproducers/trial.h"

namespace reproducers {
namespace {

using runner::Expectation;
using runner::Strings;

struct Choice {
  std::string results;
  Strings ids;
  std::string expectations = runner::beside_program("../share/hipcts/expectations");
  std::string out = "results/reproducers-built";
  unsigned jobs = std::max(std::thread::hardware_concurrency(), 1U);
};

int check_entries(const std::vector<Expectation>& entries, const std::string& folder) {
  const Strings gaps = gaps_in(entries, folder);
  for (const std::string& gap : gaps) runner::say(gap + "\n");
  runner::say(
      fmt::format("{} in {} entries\n", runner::counted(gaps.size(), "gap"), entries.size()));
  return gaps.empty() ? runner::kSuccess : runner::kUnexpected;
}

std::vector<Expectation> chosen_among(std::vector<Expectation> entries, const Strings& ids) {
  std::erase_if(entries, [](const Expectation& entry) { return entry.reproducer.empty(); });
  for (const std::string& id : ids.empty() ? Strings{"*"} : ids) {
    const auto matches = [&id](const Expectation& one) {
      return runner::matches_any({id}, one.id);
    };
    if (std::ranges::none_of(entries, matches)) {
      throw runner::InvalidRun(fmt::format("no defect with a reproducer matches '{}'", id));
    }
  }
  std::erase_if(entries, [&ids](const Expectation& entry) {
    return !ids.empty() && !runner::matches_any(ids, entry.id);
  });
  return entries;
}

int try_all(const std::vector<Expectation>& entries, const Bench& bench, unsigned jobs) {
  constexpr std::size_t kOutputLines = 10;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<Trial::Ending, std::size_t> endings;
  std::size_t disagreeing = 0;
  const auto work = [&] {
    for (std::size_t i = 0; (i = next++) < entries.size();) {
      const Trial trial = try_reproducer(entries[i], bench);
      const std::lock_guard lock(mutex);
      ++endings[trial.ending];
      const bool agrees = trial.objection.empty();
      runner::say(fmt::format("{:<10}{}: {}\n", agrees ? "agrees" : "DISAGREES", entries[i].id,
                              name_of(trial.ending)));
      if (agrees) continue;
      ++disagreeing;
      runner::say("    " + trial.objection + "\n" +
                  runner::indented(trial.output, "    | ", kOutputLines));
    }
  };
  std::vector<std::future<void>> workers(jobs);
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();

  Strings counts;
  for (const auto& [ending, count] : endings) {
    counts.push_back(fmt::format("{}: {}", name_of(ending), count));
  }
  runner::say(fmt::format("{} of {} agree with their entries ({})\n", entries.size() - disagreeing,
                          runner::counted(entries.size(), "reproducer"),
                          runner::join(counts, ", ")));
  return disagreeing == 0 ? runner::kSuccess : runner::kUnexpected;
}

int run(int argc, char** argv) {
  Choice choice;
  CLI::App app(
      "Compiles and runs the reproducers, and holds each against its entry. Without results, only "
      "checks that no entry lacks its impact, basis or reproducer.");
  app.option_defaults()->always_capture_default();
  app.add_option("results", choice.results,
                 "Of a run on this machine's stack, with the wanted GPU");
  app.add_option("ids", choice.ids, "Only these defects; * and ? work");
  app.add_option("--expectations-dir", choice.expectations);
  app.add_option("--out", choice.out, "Keeps what is compiled for the next time");
  app.add_option("-j,--jobs", choice.jobs)->check(CLI::Range(1, 256));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? runner::kSuccess : runner::kInvalid;
  }

  const std::vector<Expectation> entries = runner::load_expectations({choice.expectations, {}});
  if (choice.results.empty()) return check_entries(entries, choice.expectations);

  Bench bench{runner::read_results(runner::results_path(choice.results)), true, choice.out};
  const runner::Stack& stack = bench.results.stack;
  if (stack.platform != "amd" || !runner::Pattern("\\`gfx[0-9a-f]+\\'").occurs_in(stack.arch)) {
    throw runner::InvalidRun("reproducers need results of an AMD GPU, real or simulated");
  }
  if (const std::optional<runner::Stack> newest = runner::newest_release(entries)) {
    const runner::VersionRange older("<" + runner::release_of(newest->hip_version).text());
    bench.is_newest_release = !older.holds_for(stack.header_version);
  }
  runner::say(runner::describe(stack) + "\n");
  return try_all(chosen_among(entries, choice.ids), bench, choice.jobs);
}

}  // namespace
}  // namespace reproducers

int main(int argc, char** argv) {
  try {
    return reproducers::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "hipcts-reproducers: {}\n", error.what());
    return runner::kInvalid;
  }
}
