#include <chrono>

#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/kernel_language/built_ins.h"
#include "tests/kernel_language/platform.h"

namespace hipcts {
namespace {

const Citation kTimerFunctions = hip_manual("HIP C++ language extensions, Timer functions");

std::vector<long long> sample_clock(const char* name) {
  const auto kernel = find_kernel<kernels::ClockArguments>(name);
  const Buffer<long long> samples(kernels::kClockSamples);
  launch(kernel, {1, 1}, {samples.data()});
  return samples.read();
}

// Some GPUs count cycles in 20 bits, so a few steps may go back.
CONFORMANCE_TABLE(Clock) {
  struct Counter {
    RowName name;
    const char* function;
    Citation written_in;
  };
  const std::vector<Counter> counters{
      {"CountsUp_Clock", "clock", kTimerFunctions},
      {"CountsUp_Clock64", "clock64", kTimerFunctions},
      {"CountsUp_PrefixedClock", "__clock", document("no document; clock, which calls it")},
      {"CountsUp_PrefixedClock64", "__clock64", document("no document; clock64, which calls it")},
  };
  for (const Counter& counter : counters) {
    add_test(
        "Clock", counter.name,
        {covers(counter.function), from_row(counter.name),
         promises(fmt::format("At least three in four readings of {} are above the one before.",
                              counter.function),
                  counter.written_in)},
        [name = counter.function] {
          const std::vector<long long> samples = sample_clock(name);
          std::size_t steps_up = 0;
          for (std::size_t i = 1; i < samples.size(); ++i) steps_up += samples[i] > samples[i - 1];
          count_values_checked(samples.size());
          EXPECT_GE(steps_up, samples.size() * 3 / 4) << name;
        });
  }
}

CONFORMANCE_TEST(
    WallClock, NeverGoesBackWithinOrBetweenKernels, covers("wall_clock64"),
    promises("wall_clock64 keeps rising, within a kernel and from one kernel to the next.",
             kTimerFunctions)) {
  std::vector<long long> samples = sample_clock("wall_clock64");
  for (const long long later : sample_clock("wall_clock64")) samples.push_back(later);
  expect_each("wall_clock64", samples,
              [&](std::size_t i) { return std::max(samples[i], i == 0 ? 0 : samples[i - 1] + 1); });
}

// Each reading lies between two of the host's, which bounds the time between them from both sides
// however slow the machine is.
CONFORMANCE_TEST(
    WallClock, TicksAtTheRateOfTheAttribute, covers("wall_clock64"),
    promises(
        "wall_clock64 counts at hipDeviceAttributeWallClockRate, within 5% by the host's clock.",
        kTimerFunctions + hip_api("hipDeviceAttributeWallClockRate"))) {
  constexpr double kDrift = 0.05;
  const double kilohertz = wall_clock_kilohertz();
  const auto now = [] {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(time).count();
  };
  sample_clock("wall_clock64");
  const double before_first = now();
  const long long first = sample_clock("wall_clock64")[0];
  const double after_first = now();
  eventually([&] { return now() > after_first + 100; });
  const double before_second = now();
  const double milliseconds =
      static_cast<double>(sample_clock("wall_clock64")[0] - first) / kilohertz;
  EXPECT_GE(milliseconds, (before_second - after_first) * (1 - kDrift));
  EXPECT_LE(milliseconds, (now() - before_first) * (1 + kDrift));
  count_values_checked(1);
}

}  // namespace
}  // namespace hipcts
