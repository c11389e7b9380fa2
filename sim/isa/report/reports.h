#pragma once

#include <mutex>
#include <set>
#include <string>

#include "sim/isa/state/wave.h"
#include "sim/machine/problem.h"

namespace hipsim {

// The problems of one dispatch, on all its threads. Each is printed once for an instruction.
class Reports {
 public:
  explicit Reports(Problems wanted) : wanted_(wanted) {}

  bool wants(Problem problem) const { return wanted_.has(problem); }

  struct Text {
    std::string what;
    std::string details{};  // further lines
  };

  // Of the wave's last instruction. `describe` gives a Text, and is called only if that is printed.
  template <class Describe>
  void add(Problem problem, const Wave& wave, unsigned lane, const Describe& describe) {
    if (!wants(problem)) return;
    const std::lock_guard lock(mutex_);
    if (seen_.emplace(problem, wave.last).second && seen_.size() <= kMostPrinted) {
      print(problem, wave, lane, describe());
    }
  }

  // Ends the process if there were any.
  void conclude() const;

 private:
  static constexpr std::size_t kMostPrinted = 10;

  static void print(Problem problem, const Wave& wave, unsigned lane, const Text& text);

  Problems wanted_;
  std::mutex mutex_;
  std::set<std::pair<Problem, const Executable*>> seen_;
};

}  // namespace hipsim
