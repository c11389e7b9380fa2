#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <vector>

// Reads what hipsim --strict writes to the file that HIPSIM_ORDERINGS names:
//   dispatch DEVICE GROUPS_SPAN_TWO_UNITS KERNEL
//   wave GROUP                             then its steps
//   KIND A B COUNTER NARROWED_SCOPE SITE   -1 stands for none
//   at L2_KEEPS_WRITES L2_GOES_STALE [LANE ADDRESS]...   of the step before
//   use STEP                               an instruction reads that step's result
namespace orderings {

enum Scope : int { kWave, kWorkGroup, kAgent, kSystem };

struct Step {
  std::string kind;  // load, store, atomic, wait, invalidate, write-back, barrier, use or other
  // A scope, and an access's size or whether a cache instruction is for one level only; a wait's
  // limits for the two counters; whether a barrier signals and waits; the step that is used.
  int a = 0;
  int b = 0;
  int counter = -1;
  int narrowed = -1;
  std::string site{};
  bool l2_keeps_writes = false;
  bool l2_goes_stale = false;
  int location = -1;  // if other threads of the instance access it too
};

// One lane of a wave.
struct Thread {
  std::uint64_t device;
  int group;
  bool spans_two_units;
  std::vector<Step> steps;
};

using Instance = std::vector<Thread>;

// Of the trace's first litmus kernel: an instance that took the most steps, with each thread in
// another wave. Empty if there is none.
Instance fullest_instance(std::istream& trace);

}  // namespace orderings
