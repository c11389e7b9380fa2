// hipcts-orderings: drops or narrows each wait, fence and access of the litmus kernels that
// matters, and counts how many the tests notice. See docs/litmus.md.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <future>
#include <map>
#include <mutex>
#include <sstream>
#include <thread>

#include "runner/execution/process.h"
#include "runner/reports/files.h"
#include "selftest/orderings/model.h"

namespace orderings {
namespace {

using runner::Strings;

constexpr double kSecondsForARun = 60;

struct Choice {
  std::string arch = "gfx90a";
  std::string filter = "*";
  std::string out = "results/orderings";
  std::uint64_t seed = 1;
  unsigned jobs = std::thread::hardware_concurrency();
  double minimum = 95;
};

struct Ending {
  std::optional<int> status;  // none after a signal, or if it does not end
  std::string output;

  bool is_green() const { return status == 0; }
  // A failed test, or a report of a missing wait.
  bool is_a_catch() const { return status == 1 || status == 87; }
};

Ending run(const Strings& command) {
  runner::Process process(command);
  const runner::Stopwatch watch;
  std::string output;
  while (process.read(output)) {
    if (watch.seconds() > kSecondsForARun) return {std::nullopt, "it does not end"};
  }
  return {process.exit_status(), output};
}

struct Site {
  std::string kind;
  std::string first_test{};  // of those in which it matters
  bool is_caught = false;
};

class Campaign {
 public:
  explicit Campaign(const Choice& choice) : choice_(choice) {}

  void plant_in(const std::string& test) try {
    const Instance instance = instance_of(test);
    if (instance.empty()) return;
    const Model model(choice_.arch, instance);
    if (!model.is_sound()) {
      throw runner::InvalidRun("the model allows a forbidden outcome, with no fault planted");
    }
    for (const auto& [fault, kind] : faults_in(instance)) {
      const Effect effect = model.effect_of(fault);
      const std::string kind_of_site =
          effect == Effect::unwaited_register ? "wait for a register" : kind;
      effect == Effect::none ? note_harmless(fault) : plant(fault, kind_of_site, test);
    }
    const std::lock_guard lock(mutex_);
    ++searched_;
  } catch (const std::exception& error) {
    throw runner::InvalidRun(fmt::format("{}: {}", test, error.what()));
  }

  // With several dies, a fence of agent scope already does all that one of system scope does.
  void plant_in_packets() {
    for (const char* site : {"packet-acquire", "packet-release"}) {
      for (const bool narrows : {false, true}) {
        narrows&& Model::has_several_dies(choice_.arch)
            ? note_harmless({site, narrows})
            : plant({site, narrows}, "fence of packets", "AcrossABoundary.*");
      }
    }
  }

  bool report() const {
    std::map<std::string, std::array<int, 2>> by_kind;
    int caught = 0;
    for (const auto& [fault, site] : sites_) {
      ++by_kind[site.kind][1];
      by_kind[site.kind][0] += site.is_caught ? 1 : 0;
      caught += site.is_caught ? 1 : 0;
      if (!site.is_caught)
        runner::say(fmt::format("missed: {} in {}\n", fault.name(), site.first_test));
    }
    for (const auto& [kind, counts] : by_kind) {
      runner::say(fmt::format("{:<22} {:>4} of {}\n", kind, counts[0], counts[1]));
    }
    const auto harmless = std::ranges::count_if(
        harmless_, [&](const Fault& fault) { return !sites_.contains(fault); });
    const double score = sites_.empty() ? 0 : 100.0 * caught / sites_.size();
    runner::say(
        fmt::format("{}: {} of {} faults that matter are caught: {:.1f}%. {} more do not matter, "
                    "in {} tests.\n",
                    choice_.arch, caught, sites_.size(), score, harmless, searched_));
    return score >= choice_.minimum;
  }

 private:
  Ending run_test(const std::string& test, const std::string& variable) const {
    return run({"env", variable, runner::beside_program("hipsim"), "--arch", choice_.arch,
                "--devices", "2", "--strict", "--seed", std::to_string(choice_.seed), "--",
                runner::beside_program("hipcts"), fmt::format("--seed={}", choice_.seed),
                "--gtest_fail_fast", "--gtest_filter=" + test});
  }

  Instance instance_of(const std::string& test) const {
    const std::string path = fmt::format("{}/{}.trace", choice_.out, test);
    std::filesystem::remove(path);
    const Ending ending = run_test(test, "HIPSIM_ORDERINGS=" + path);
    if (!ending.is_green()) throw runner::InvalidRun("without a fault:\n" + ending.output);
    std::ifstream trace(path);
    std::filesystem::remove(path);
    return fullest_instance(trace);
  }

  static std::map<Fault, std::string> faults_in(const Instance& instance) {
    std::map<Fault, std::string> faults;
    for (const Thread& thread : instance) {
      for (const Step& step : thread.steps) {
        const bool is_cache_control = step.kind == "invalidate" || step.kind == "write-back";
        if (is_cache_control || step.kind == "wait") faults[{step.site, false}] = step.kind;
        if (step.narrowed >= 0 && (is_cache_control || step.location >= 0)) {
          faults[{step.site, true}] = "scope";
        }
      }
    }
    return faults;
  }

  void note_harmless(const Fault& fault) {
    const std::lock_guard lock(mutex_);
    harmless_.insert(fault);
  }

  // Tests in several kinds of memory share a kernel, and any of them may catch its fault.
  void plant(const Fault& fault, const std::string& kind, const std::string& test) {
    std::unique_lock lock(mutex_);
    Site& site = sites_.try_emplace(fault, Site{kind, test}).first->second;
    if (site.is_caught) return;
    lock.unlock();
    const bool is_caught = run_test(test, "HIPSIM_FAULT=" + fault.name()).is_a_catch();
    lock.lock();
    site.is_caught |= is_caught;
  }

  const Choice& choice_;
  std::mutex mutex_;
  std::map<Fault, Site> sites_;
  std::set<Fault> harmless_;
  int searched_ = 0;
};

// The others have no two waves that meet in global memory, or too many to search.
Strings tests_to_search(const std::string& filter) {
  std::istringstream lines(run({runner::beside_program("hipcts"), "--list"}).output);
  Strings tests;
  for (std::string name, area, rest; std::getline(lines >> name >> area, rest);) {
    if (area == "litmus" && runner::matches_any({filter}, name) &&
        !runner::matches_any({"*InAWave*", "*SharedMemory", "*WithTheHost*", "AcrossABoundary.*",
                              "*GridSync*", "*CountingBlocks*"},
                             name)) {
      tests.push_back(name);
    }
  }
  if (tests.empty()) throw runner::InvalidRun("no litmus test to search matches " + filter);
  return tests;
}

int score(const Choice& choice) {
  std::filesystem::create_directories(choice.out);
  const Strings tests = tests_to_search(choice.filter);
  Campaign campaign(choice);
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> jobs(choice.jobs);
  for (std::future<void>& job : jobs) {
    job = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < tests.size(); i = next++) campaign.plant_in(tests[i]);
    });
  }
  for (std::future<void>& job : jobs) job.get();
  campaign.plant_in_packets();
  return campaign.report() ? runner::kSuccess : runner::kUnexpected;
}

int parse_and_score(int argc, char** argv) {
  Choice choice;
  CLI::App app("Plants faults of ordering in the litmus kernels, and counts how many are caught.");
  app.option_defaults()->always_capture_default();
  app.add_option("--arch", choice.arch, "The architecture to simulate");
  app.add_option("--filter", choice.filter, "Only tests of this name, with * and ?");
  app.add_option("--seed", choice.seed, "Of the tests and the simulator");
  app.add_option("--jobs", choice.jobs, "How many tests at once")->check(CLI::Range(1, 256));
  app.add_option("--out", choice.out, "For traces, while they are read");
  app.add_option("--minimum", choice.minimum, "The percentage to catch")->check(CLI::Range(0, 100));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? runner::kSuccess : runner::kInvalid;
  }
  return score(choice);
}

}  // namespace
}  // namespace orderings

int main(int argc, char** argv) {
  try {
    return orderings::parse_and_score(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "hipcts-orderings: {}\n", error.what());
    return runner::kInvalid;
  }
}
