#include "tests/litmus/handovers.h"

#include <span>

namespace hipcts::litmus {

void expect_handed_over(const std::string& program, Memory memory,
                        const std::function<void(const HandoverRound&)>& hand_over,
                        std::source_location where) {
  constexpr const char* kNew = "the new value";
  constexpr const char* kOld = "an old value";
  // Few enough for a cooperative launch.
  const auto blocks = static_cast<unsigned>(std::max(4, device_properties().multiProcessorCount));
  const unsigned threads = blocks * kernels::litmus::kHandoverBlock;
  const Words slots(memory, threads * kernels::litmus::kSlotWords);
  const Words seen(Memory::pinned, threads);
  const Words arrivals(Memory::device, 1);
  const Stresses stresses;
  unsigned message = 0;
  const auto run = [&](bool is_ordered) {
    Histogram histogram;
    for_each_round(2, [&](unsigned round) {
      std::fill_n(seen.data(), threads, poisoned<unsigned>());
      hand_over({{slots.data(), seen.data(), ++message, stresses.of_round(round), is_ordered,
                  arrivals.data()},
                 blocks});
      synchronize();
      std::array<unsigned, 3> counts{};
      for (const unsigned value : std::span(seen.data(), threads)) {
        ++counts[value == message ? 0 : value < message ? 1 : 2];
      }
      const std::array outcomes{kNew, kOld, "junk, or nothing"};
      for (std::size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] != 0) histogram[outcomes[i]] += counts[i];
      }
    });
    return histogram;
  };
  expect_allowed(
      program, run(true), [](const std::string& outcome) { return outcome == kNew; }, where);
  record_twin(run(false), kOld);
}

}  // namespace hipcts::litmus
