#include "selftest/orderings/model.h"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <utility>

namespace orderings {
namespace {

constexpr int kLocations = 3;
constexpr int kMostCaches = 12;
constexpr int kMostAccesses = 8;
constexpr std::size_t kMostEvents = 32;
constexpr std::int8_t kNothing = -1;

using Values = std::array<std::int8_t, kLocations>;

// Every cache starts with the first values, which is the worst case.
struct State {
  std::uint32_t happened = 0;
  Values memory{};
  std::array<Values, kMostCaches> copies{};
  std::array<Values, kMostCaches> unwritten{};
  std::array<std::int8_t, kMostAccesses + 1> read{};

  auto operator<=>(const State&) const = default;

  void write_back(int cache, int location) {
    if (unwritten[cache][location] == kNothing) return;
    memory[location] = std::exchange(unwritten[cache][location], kNothing);
    copies[cache][location] = kNothing;
  }
};

}  // namespace

class Model::Search {
 public:
  Search(const Model& model, const std::vector<Event>& events) : model_(model), events_(events) {
    State first;
    for (Values& values : first.unwritten) values.fill(kNothing);
    visit(first);
  }

  Outcomes outcomes;

 private:
  using Kind = Event::Kind;

  void visit(const State& state) {
    if (!seen_.insert(state).second) return;
    bool has_ended = true;
    for (std::size_t i = 0; i < events_.size(); ++i) {
      if ((state.happened >> i & 1) != 0) continue;
      has_ended = false;
      if ((events_[i].after & ~state.happened) != 0) continue;
      State next = state;
      next.happened |= 1U << i;
      take(events_[i], next);
    }
    for (int i = 0; i < kMostCaches * kLocations; ++i) {
      if (state.unwritten[i / kLocations][i % kLocations] == kNothing) continue;
      has_ended = false;
      State next = state;
      next.write_back(i / kLocations, i % kLocations);
      visit(next);
    }
    if (!has_ended) return;
    std::vector outcome(state.read.begin(), state.read.end());
    for (const std::int8_t value : state.memory) outcome.push_back(value);
    outcomes.insert(outcome);
  }

  void take(const Event& event, State state) {
    const std::vector<int>& scopes = model_.level_scopes_;
    const std::vector<int>& caches = model_.caches_of_[event.thread];
    const bool is_access = event.access != 0;
    if (is_access && event.scope > scopes.back()) state.write_back(caches.back(), event.location);
    if (event.kind == Kind::load) return read_from(0, event, state);
    if (event.kind == Kind::atomic) return read_from(caches.size() - 1, event, state);
    if (event.kind == Kind::store) return write(event, state);
    for (std::size_t level = 0; level < caches.size(); ++level) {
      const bool is_widest = level + 1 == caches.size() || scopes[level + 1] >= event.scope;
      if (scopes[level] >= event.scope || (event.one_level && !is_widest)) continue;
      if (event.kind == Kind::invalidate) state.copies[caches[level]].fill(kNothing);
      for (int i = 0; i < kLocations && event.kind == Kind::write_back; ++i) {
        state.write_back(caches[level], i);
      }
    }
    visit(state);
  }

  bool may_copy(const Event& event, std::size_t level) const {
    const bool is_l2 = level + 1 == model_.level_scopes_.size();
    return event.scope <= model_.level_scopes_[level] && (!is_l2 || event.l2_goes_stale);
  }

  // A cache may have lost its copy at any time, so a hit and a miss are both followed.
  void read_from(std::size_t level, const Event& event, const State& state) {
    const std::vector<int>& caches = model_.caches_of_[event.thread];
    if (level == caches.size()) return found(state.memory[event.location], level, event, state);
    const std::int8_t unwritten = state.unwritten[caches[level]][event.location];
    if (unwritten != kNothing) return found(unwritten, level, event, state);
    const std::int8_t copy = state.copies[caches[level]][event.location];
    if (copy != kNothing && may_copy(event, level)) found(copy, level, event, state);
    read_from(level + 1, event, state);
  }

  void found(std::int8_t value, std::size_t level, const Event& event, State state) {
    state.read[event.access] = value;
    if (event.kind == Kind::atomic) return write(event, state);
    for (std::size_t nearer = 0; nearer < level; ++nearer) {
      state.copies[model_.caches_of_[event.thread][nearer]][event.location] =
          may_copy(event, nearer) ? value : kNothing;
    }
    visit(state);
  }

  void write(const Event& event, State state) {
    const std::vector<int>& caches = model_.caches_of_[event.thread];
    for (const int cache : caches) state.copies[cache][event.location] = kNothing;
    const bool stays = event.l2_keeps_writes && event.scope <= model_.level_scopes_.back();
    (stays ? state.unwritten[caches.back()] : state.memory)[event.location] = event.access;
    visit(state);
  }

  const Model& model_;
  const std::vector<Event>& events_;
  std::set<State> seen_;
};

bool Model::has_several_dies(const std::string& architecture) {
  return architecture.starts_with("gfx94") || architecture.starts_with("gfx95");
}

// Threads share a cache only where they must.
Model::Model(const std::string& architecture, Instance instance) : instance_(std::move(instance)) {
  const int l2 = has_several_dies(architecture) ? kWorkGroup : kAgent;
  level_scopes_ = architecture.starts_with("gfx9")    ? std::vector<int>{kWorkGroup, l2}
                  : architecture.starts_with("gfx12") ? std::vector<int>{kWave, l2}
                                                      : std::vector<int>{kWave, kWorkGroup, l2};
  std::map<std::array<std::uint64_t, 4>, int> numbers;
  for (std::size_t i = 0; i < instance_.size(); ++i) {
    const Thread& thread = instance_[i];
    std::vector<int>& caches = caches_of_.emplace_back();
    for (const int scope : level_scopes_) {
      const std::array<std::uint64_t, 4> sharers{caches.size(), thread.device,
                                                 scope < kAgent ? thread.group + 0U : 0,
                                                 scope == kWave && thread.spans_two_units ? i : 0};
      caches.push_back(numbers.try_emplace(sharers, numbers.size()).first->second);
    }
  }
  compiled_ = program_with({});
  std::vector<Event> in_turns = compiled_.events;
  for (std::size_t i = 0; i < in_turns.size(); ++i) {
    in_turns[i].scope = kSystem;
    if (i > 0 && in_turns[i - 1].thread == in_turns[i].thread) in_turns[i].after |= 1U << (i - 1);
  }
  in_turns_ = Search(*this, in_turns).outcomes;
}

bool Model::is_sound() const {
  return !compiled_.uses_unwaited_register && !adds_outcomes(compiled_.events);
}

Effect Model::effect_of(const Fault& fault) const {
  const Program program = program_with(fault);
  if (program.uses_unwaited_register) return Effect::unwaited_register;
  return program.events != compiled_.events && adds_outcomes(program.events) ? Effect::new_outcome
                                                                             : Effect::none;
}

bool Model::adds_outcomes(const std::vector<Event>& events) const {
  return !std::ranges::includes(in_turns_, Search(*this, events).outcomes);
}

Model::Program Model::program_with(const Fault& fault) const {
  Program program;
  for (std::size_t i = 0; i < instance_.size(); ++i) add_thread(i, fault, program);
  std::uint32_t signals = 0;
  int accesses = 0;
  for (std::size_t i = 0; i < program.events.size(); ++i) {
    Event& event = program.events[i];
    if (event.kind == Event::Kind::signal) signals |= 1U << i;
    if (event.location >= 0) event.access = ++accesses;
    if (accesses > kMostAccesses || event.location >= kLocations) {
      throw std::runtime_error("an instance is too large to search");
    }
  }
  for (Event& event : program.events) event.after |= event.kind == Event::Kind::await ? signals : 0;
  return program;
}

void Model::add_thread(std::size_t index, const Fault& fault, Program& program) const {
  using Kind = Event::Kind;
  const Thread& thread = instance_[index];
  // The waves of a group on one compute unit see each other's accesses in order.
  const bool is_in_order = !thread.spans_two_units &&
                           std::ranges::count_if(instance_, [&](const Thread& other) {
                             return other.device == thread.device && other.group == thread.group;
                           }) > 1;
  std::uint32_t own = 0;
  std::uint32_t ended = 0;
  std::array<std::uint32_t, kLocations> at_location{};
  std::array<std::vector<std::uint32_t>, 2> counted;  // a bit for an event, or 0 for any other step
  std::vector<std::uint32_t> of_step;
  const auto add = [&](Kind kind, const Step& step, int scope, std::uint32_t after) {
    if (program.events.size() == kMostEvents) throw std::runtime_error("too many events to search");
    program.events.push_back({kind, index, scope, step.b == 1, step.location, step.l2_keeps_writes,
                              step.l2_goes_stale, ended | (is_in_order ? own : after), 0});
    const std::uint32_t bit = 1U << (program.events.size() - 1);
    own |= bit;
    return bit;
  };
  for (const Step& step : thread.steps) {
    if (step.kind == "use") {
      program.uses_unwaited_register |= (of_step.at(step.a) & ~ended) != 0;
      continue;
    }
    std::uint32_t& bit = of_step.emplace_back(0);
    if (step.site == fault.site && !fault.narrows) continue;
    const int scope = step.site == fault.site ? step.narrowed : step.a;
    if (step.kind == "wait") {
      for (std::size_t counter = 0; counter < counted.size(); ++counter) {
        const std::size_t limit = counter == 0 ? step.a : step.b;
        for (std::size_t i = 0; i + limit < counted[counter].size(); ++i)
          ended |= counted[counter][i];
      }
    } else if (step.kind == "barrier") {
      if (step.a != 0) ended |= add(Kind::signal, step, kWave, 0);
      if (step.b != 0) ended |= add(Kind::await, step, kWave, 0);
    } else if (step.kind == "invalidate") {
      ended |= add(Kind::invalidate, step, scope, 0);
    } else if (step.kind == "write-back") {
      bit = add(Kind::write_back, step, scope, own);
    } else if (step.location >= 0) {
      const Kind kind = step.kind == "load"    ? Kind::load
                        : step.kind == "store" ? Kind::store
                                               : Kind::atomic;
      bit = add(kind, step, scope, at_location.at(step.location));
      at_location[step.location] |= bit;
    }
    if (step.counter >= 0) counted.at(step.counter).push_back(bit);
  }
}

}  // namespace orderings
