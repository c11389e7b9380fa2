#pragma once

#include <vector>

#include "sim/isa/report/reports.h"
#include "sim/isa/units/executable.h"

namespace hipsim {

// The results that a wave has asked for, and that no wait has covered yet.
class PendingLoads {
 public:
  void clear();

  // Call it before each instruction, which is the wave's last.
  void check(const Executable& executable, const Wave& wave, Reports& reports) {
    const Instruction& instruction = executable.instruction;
    if (!loads_.empty()) check_while_loading(instruction, wave, reports);
    if (instruction.counted_by.any()) issue(executable, wave);
  }

 private:
  struct Load {
    const Executable* executable;
    Counter counter;
    bool in_order;  // scalar loads return in any order, so only a wait for all covers one
    u64 number;
  };

  void check_while_loading(const Instruction& instruction, const Wave& wave, Reports& reports);
  void report_uses(const Instruction& instruction, const Wave& wave, Reports& reports) const;
  void issue(const Executable& executable, const Wave& wave);
  void cover(const Wait& wait);
  void note_results_of(const Load& load);

  std::vector<Load> loads_;
  Registers results_;
  std::array<u64, kCounters> issued_in_order_{};
};

}  // namespace hipsim
