#include "selftest/orderings/trace.h"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace orderings {
namespace {

constexpr std::size_t kMostThreads = 4;

struct Lane {
  std::size_t wave;
  int lane;

  auto operator<=>(const Lane&) const = default;
};

struct Visit {
  Lane by;
  std::size_t step;
  bool writes;
};

// The n-th dispatches of two devices belong together.
using Word = std::pair<int, std::uint64_t>;

struct Trace {
  std::vector<Thread> waves;
  std::map<Word, std::vector<Visit>> visits;
};

void read_addresses(std::istream& words, int round, Trace& trace) {
  Step& step = trace.waves.back().steps.back();
  words >> step.l2_keeps_writes >> step.l2_goes_stale;
  // Stress and gates take 8 bytes at a time.
  if (step.b != 4) return;
  int lane = 0;
  for (std::uint64_t address = 0; words >> lane >> address;) {
    trace.visits[{round, address}].push_back(
        {{trace.waves.size() - 1, lane}, trace.waves.back().steps.size() - 1, step.kind != "load"});
  }
}

Trace read_first_litmus_kernel(std::istream& lines) {
  Trace trace;
  std::string wanted;
  std::string kernel;
  std::map<std::uint64_t, int> rounds;
  Thread dispatch{};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    Step step;
    words >> step.kind;
    if (step.kind == "dispatch") {
      std::getline(words >> dispatch.device >> dispatch.spans_two_units, kernel);
      const auto is = [&](const char* name) { return kernel.find(name) != std::string::npos; };
      if (wanted.empty() && (is("run_instances<") || is("hand_over<"))) wanted = kernel;
      if (kernel == wanted) ++rounds[dispatch.device];
    } else if (kernel != wanted) {
      continue;
    } else if (step.kind == "wave") {
      words >> trace.waves.emplace_back(dispatch).group;
    } else if (step.kind == "at") {
      read_addresses(words, rounds[dispatch.device], trace);
    } else {
      words >> step.a >> step.b >> step.counter >> step.narrowed >> step.site;
      trace.waves.back().steps.push_back(step);
    }
  }
  std::erase_if(trace.visits, [](const auto& word) {
    const std::vector<Visit>& visits = word.second;
    return std::ranges::none_of(visits, &Visit::writes) ||
           std::ranges::all_of(visits, [&](const Visit& each) { return each.by == visits[0].by; });
  });
  return trace;
}

// The lanes that share words with each other.
struct Circle {
  std::set<Lane> lanes;
  std::set<Word> words;
  std::size_t visits = 0;
};

void gather(const Trace& trace, std::map<Lane, std::vector<Word>>& words_of, Lane lane,
            Circle& circle) {
  const auto own = words_of.extract(lane);
  if (own.empty()) return;
  circle.lanes.insert(lane);
  circle.visits += own.mapped().size();
  for (const Word& word : own.mapped()) {
    if (!circle.words.insert(word).second) continue;
    for (const Visit& visit : trace.visits.at(word)) gather(trace, words_of, visit.by, circle);
  }
}

}  // namespace

Instance fullest_instance(std::istream& lines) {
  const Trace trace = read_first_litmus_kernel(lines);
  std::map<Lane, std::vector<Word>> words_of;
  for (const auto& [word, visits] : trace.visits) {
    for (const Visit& visit : visits) words_of[visit.by].push_back(word);
  }
  Circle fullest;
  while (!words_of.empty()) {
    Circle circle;
    gather(trace, words_of, words_of.begin()->first, circle);
    const bool shares_a_wave =
        std::ranges::adjacent_find(circle.lanes, {}, &Lane::wave) != circle.lanes.end();
    if (!shares_a_wave && circle.lanes.size() <= kMostThreads && circle.visits > fullest.visits) {
      fullest = std::move(circle);
    }
  }
  Instance instance;
  for (const Lane& lane : fullest.lanes) {
    Thread& thread = instance.emplace_back(trace.waves[lane.wave]);
    int location = 0;
    for (const Word& word : fullest.words) {
      for (const Visit& visit : trace.visits.at(word)) {
        if (visit.by == lane) thread.steps[visit.step].location = location;
      }
      ++location;
    }
  }
  return instance;
}

}  // namespace orderings
