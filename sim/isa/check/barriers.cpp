#include "sim/isa/check/barriers.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/isa/report/whereabouts.h"

namespace hipsim {

void BarrierAttendance::arrive(const Wave& wave) {
  arrivals_.push_back({wave.last, wave.index_in_group, wave.exec()});
}

void BarrierAttendance::complete(Wave& any) {
  const auto own = std::ranges::find(arrivals_, any.index_in_group, &Arrival::wave);
  if (own == arrivals_.end()) return arrivals_.clear();
  const auto is_here = [&](const Arrival& each) { return each.barrier == own->barrier; };
  const GroupPlace& group = *any.group;
  const u32 threads = group.size[0] * group.size[1] * group.size[2];
  u32 present = 0;
  for (const Arrival& each : arrivals_) present += is_here(each) ? std::popcount(each.lanes) : 0;
  if (present < threads) {
    // On RDNA 4 the wave has gone on from its signal.
    const Executable* const last = std::exchange(any.last, own->barrier);
    reports_.add(Problem::partial_barrier, any, std::countr_zero(own->lanes) % any.size, [&] {
      u32 absent = 0;
      while (std::ranges::any_of(arrivals_, [&](const Arrival& each) {
        return is_here(each) && each.wave == absent / any.size &&
               field(each.lanes, absent % any.size, 1) != 0;
      })) {
        ++absent;
      }
      Reports::Text text{
          fmt::format("only {} of the block's {} threads reach a barrier", present, threads),
          fmt::format("{}The first that does not is {}", kNextLine,
                      describe_thread(group, absent))};
      const auto elsewhere = std::ranges::find_if_not(arrivals_, is_here);
      if (elsewhere != arrivals_.end()) {
        text.details += fmt::format("{}Some wait at another barrier{}", kNextLine,
                                    describe_code(elsewhere->barrier->address, group.kernel_entry));
      }
      return text;
    });
    any.last = last;
  }
  arrivals_.clear();
}

}  // namespace hipsim
