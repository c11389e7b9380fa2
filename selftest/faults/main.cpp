// hipcts-faults: plants one fault at a time, and reports those that no test notices.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <future>

#include "runner/support/error.h"
#include "selftest/faults/covers.h"
#include "selftest/faults/planting.h"
#include "selftest/faults/unmeasurable.h"

namespace faults {
namespace {

struct Choice {
  Strings globs{"*"};
  std::size_t sample = SIZE_MAX;
  unsigned seed = 1;
  double minimum = 98;
};

std::vector<Fault> choose(std::vector<Fault> faults, const Choice& choice) {
  std::erase_if(faults,
                [&](const Fault& fault) { return !runner::matches_any(choice.globs, fault.name); });
  if (faults.empty()) throw runner::InvalidRun("the selected tests reach no fault of that name");
  // By name, so that one fault more or less leaves the rest of a sample as it is.
  std::ranges::sort(faults, {}, [&](const Fault& fault) {
    return std::hash<std::string>()(fault.name + std::to_string(choice.seed));
  });
  faults.resize(std::min(choice.sample, faults.size()));
  return faults;
}

std::vector<const Fault*> survivors_of(const Setup& setup, const std::vector<Fault>& faults) {
  std::atomic<std::size_t> next = 0;
  const auto plant_until_done = [&] {
    std::vector<const Fault*> survivors;
    for (std::size_t i = next++; i < faults.size(); i = next++) {
      const auto catcher = find_catcher(setup, faults[i]);
      if (!catcher) survivors.push_back(&faults[i]);
      runner::say(fmt::format("[{}/{}] {}: {}\n", i + 1, faults.size(), faults[i].name,
                              catcher ? "caught by " + *catcher : "survived"));
    }
    return survivors;
  };
  std::vector<std::future<std::vector<const Fault*>>> jobs(setup.jobs);
  for (auto& job : jobs) job = std::async(std::launch::async, plant_until_done);
  std::vector<const Fault*> survivors;
  for (auto& job : jobs) std::ranges::copy(job.get(), std::back_inserter(survivors));
  std::ranges::sort(survivors, {}, &Fault::name);
  return survivors;
}

bool score_is_enough(const Setup& setup, const TracedRun& baseline, const Choice& choice) {
  const std::vector<Unmeasurable> listed = read_unmeasurable(baseline.hip_version);
  const std::vector<Fault> all = derive_faults(baseline.tests);
  const std::vector<Fault> faults = choose(all, choice);
  const std::vector<const Fault*> survivors = survivors_of(setup, faults);
  std::size_t missed = 0;
  for (const Fault* fault : survivors) {
    const std::string reason = fault->witnesses.empty()
                                   ? "No test of the function passes on this stack."
                                   : why_unmeasurable(listed, fault->name);
    missed += reason.empty() ? 1 : 0;
    runner::say(reason.empty() ? fmt::format("missed: {}\n", fault->name)
                               : fmt::format("not measurable: {}: {}\n", fault->name, reason));
  }
  const std::size_t caught = faults.size() - survivors.size();
  const auto share = [&](std::size_t count) {
    return fmt::format("{} ({:.1f}%)", count, 100.0 * count / faults.size());
  };
  runner::say(fmt::format("Planted {} of {} faults: {} caught, {} missed, {} not measurable.\n",
                          faults.size(), all.size(), share(caught), share(missed),
                          share(survivors.size() - missed)));
  return 100.0 * caught >= choice.minimum * (caught + missed);
}

int run(int argc, char** argv) {
  Setup setup;
  Choice choice;
  CLI::App app(
      "Plants one fault at a time in the HIP runtime or the simulated GPU, and runs the tests that "
      "should notice.");
  app.option_defaults()->always_capture_default();
  app.add_option("--target", setup.target, "On a GPU, only the runtime gets faults")
      ->check(CLI::IsMember({"sim", "gpu"}));
  app.add_option("--arch", setup.arch, "The architecture to simulate");
  app.add_option("--level", setup.level, "The level of the tests");
  app.add_option("--out", setup.out, "For the results and traces of the run without faults");
  app.add_option("--jobs", setup.jobs, "Faults to try at once")->check(CLI::Range(1, 256));
  // One name each time, since an open list would swallow the "--" after it.
  app.add_option("--fault", choice.globs,
                 "Only faults with this name; * and ? work. May be repeated")
      ->allow_extra_args(false);
  app.add_option("--sample", choice.sample, "Plants this many; 0 only checks what tests cover")
      ->default_str("all");
  app.add_option("--seed", choice.seed, "Chooses the sample");
  app.add_option("--minimum", choice.minimum, "The percentage of measurable faults to catch")
      ->check(CLI::Range(0, 100));
  app.add_option("selection", setup.selection, "After --, flags of hipcts-run that select tests");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? runner::kSuccess : runner::kInvalid;
  }

  const TracedRun baseline = trace_suite(setup);
  const Strings claims = false_claims(setup, baseline.tests);
  for (const std::string& claim : claims) runner::say(claim + "\n");
  runner::say(fmt::format("Covered and never called: {}\n", claims.size()));
  const bool enough = choice.sample == 0 || score_is_enough(setup, baseline, choice);
  return enough && claims.empty() ? runner::kSuccess : runner::kUnexpected;
}

}  // namespace
}  // namespace faults

int main(int argc, char** argv) {
  try {
    return faults::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "hipcts-faults: {}\n", error.what());
    return runner::kInvalid;
  }
}
