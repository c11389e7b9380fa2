#pragma once

#include <span>

#include "sim/isa/report/reports.h"

namespace hipsim {

// Whether every thread of a block comes to each of its barriers.
class BarrierAttendance {
 public:
  explicit BarrierAttendance(Reports& reports) : reports_(reports) {}

  void start_group() { arrivals_.clear(); }

  // The wave's last instruction signals the barrier.
  void arrive(const Wave& wave);

  // Call it when all waves that have not ended have arrived. `any` is one of them.
  void complete(Wave& any);

 private:
  struct Arrival {
    const Executable* barrier;
    u32 wave;
    u64 lanes;
  };

  Reports& reports_;
  std::vector<Arrival> arrivals_;
};

}  // namespace hipsim
