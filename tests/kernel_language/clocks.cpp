// HIP's "Timer functions".
#include <chrono>

#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/kernel_language/built_ins.h"
#include "tests/kernel_language/platform.h"

namespace hipcts {
namespace {

std::vector<long long> sample_clock(const char* name) {
  const auto kernel = find_kernel<kernels::ClockArguments>(name);
  const Buffer<long long> samples(kernels::kClockSamples);
  launch(kernel, {1, 1}, {samples.data()});
  return samples.read();
}

// Some GPUs count cycles in 20 bits, so a few steps may go back.
CONFORMANCE_TABLE(Clock) {
  for (const auto& [test, name] : {std::pair{"Clock", "clock"},
                                   {"Clock64", "clock64"},
                                   {"PrefixedClock", "__clock"},
                                   {"PrefixedClock64", "__clock64"}}) {
    add_test("Clock", std::string("CountsUp_") + test, {covers(name)}, [name = name] {
      const std::vector<long long> samples = sample_clock(name);
      std::size_t steps_up = 0;
      for (std::size_t i = 1; i < samples.size(); ++i) steps_up += samples[i] > samples[i - 1];
      count_values_checked(samples.size());
      EXPECT_GE(steps_up, samples.size() * 3 / 4) << name;
    });
  }
}

CONFORMANCE_TEST(WallClock, NeverGoesBackWithinOrBetweenKernels, covers("wall_clock64")) {
  std::vector<long long> samples = sample_clock("wall_clock64");
  for (const long long later : sample_clock("wall_clock64")) samples.push_back(later);
  expect_each("wall_clock64", samples,
              [&](std::size_t i) { return std::max(samples[i], i == 0 ? 0 : samples[i - 1] + 1); });
}

// Each reading lies between two of the host's, which bounds the time between them from both sides
// however slow the machine is.
CONFORMANCE_TEST(WallClock, TicksAtTheRateOfTheAttribute, covers("wall_clock64")) {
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
