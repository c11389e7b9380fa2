#pragma once

#include <set>

#include "selftest/orderings/trace.h"

// The model of hipsim --strict once more, as a search through everything that one instance may do.
// It says whether a fault matters, with no chance in it.
namespace orderings {

struct Fault {
  std::string site;
  bool narrows = false;  // or else drops

  std::string name() const { return site + (narrows ? ":narrowed" : ":dropped"); }
  auto operator<=>(const Fault&) const = default;
};

enum class Effect { none, new_outcome, unwaited_register };

class Model {
 public:
  Model(const std::string& architecture, Instance instance);

  static bool has_several_dies(const std::string& architecture);

  // Whether the code as it was compiled has only the outcomes of taking turns.
  bool is_sound() const;

  Effect effect_of(const Fault& fault) const;

 private:
  // For each access that reads, the store that it reads from; then each location's last store.
  using Outcomes = std::set<std::vector<std::int8_t>>;

  // An access to a location, a cache instruction, or half a barrier.
  struct Event {
    enum class Kind { load, store, atomic, invalidate, write_back, signal, await };

    Kind kind;
    std::size_t thread;
    int scope;
    bool one_level;
    int location;
    bool l2_keeps_writes;
    bool l2_goes_stale;
    std::uint32_t after;  // the events that must have happened
    int access;           // its number among the accesses, from 1, which is also what it writes

    bool operator==(const Event&) const = default;
  };

  struct Program {
    std::vector<Event> events;
    bool uses_unwaited_register = false;
  };

  class Search;

  Program program_with(const Fault& fault) const;
  void add_thread(std::size_t index, const Fault& fault, Program& program) const;
  bool adds_outcomes(const std::vector<Event>& events) const;

  Instance instance_;
  std::vector<int> level_scopes_;            // the nearest first, and L2 last
  std::vector<std::vector<int>> caches_of_;  // by thread and level
  Program compiled_;
  Outcomes in_turns_;
};

}  // namespace orderings
