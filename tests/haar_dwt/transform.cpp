#include <chrono>

#include "common/harness.h"
#include "common/reference/haar.h"
#include "tests/haar_dwt/device_haar.h"

namespace hipcts {
namespace {

constexpr std::size_t kLongest = 1 << 23;
constexpr unsigned kFewLevels = 5;
constexpr double kRoundoff = 0x1p-24;

const IntegerFlag chosen_length({"--haar-length",
                                 "Length for the HaarDwt.Repeats tests, rounded up to a power of 2",
                                 4096, 1, kLongest});
const IntegerFlag chosen_iterations({"--haar-iterations", "Runs for the HaarDwt.Repeats tests", 3,
                                     1, 1'000'000});

// Within [-1, 1], on which the tolerances rest. The offset keeps coarse levels from being noise.
std::vector<float> random_signal(std::size_t length) {
  Random random(length);
  std::vector<float> signal(length);
  for (std::size_t i = 0; i < length; ++i) {
    signal[i] = static_cast<float>(random.between(-0.5, 0.5) + 0.5 * std::cos(9.0 * i / length));
  }
  return signal;
}

// Scaling rounds twice, and each level three times (the sum, the constant and the product). One
// more covers the products of those errors.
double forward_error(int levels) { return (3 + 3 * levels) * kRoundoff; }

// After `level` levels no value exceeds sqrt(2^level / n), so fine details get a tight tolerance.
void expect_decomposition(const std::vector<float>& got, const std::vector<double>& want) {
  const int levels = std::countr_zero(want.size());
  const auto expect_band = [&](std::string_view name, std::size_t first, std::size_t end,
                               int level) {
    expect_near(fmt::format("{}, from index {} of {}", name, first, want.size()),
                {got.begin() + first, got.begin() + end},
                {want.begin() + first, want.begin() + end},
                forward_error(level) * std::sqrt(std::ldexp(1.0, level - levels)));
  };
  expect_band("the final average", 0, 1, levels);
  for (int level = levels; level >= 1; --level) {
    const std::size_t first = want.size() >> level;
    expect_band(fmt::format("details of level {}", level), first, 2 * first, level);
  }
}

void check_forward(std::size_t length, unsigned levels_per_pass, MemoryKind kind) {
  const auto signal = random_signal(length);
  const DeviceHaar haar(signal, levels_per_pass, kind);
  haar.decompose();
  expect_decomposition(haar.output().read(), reference::haar_decomposition(signal));
}

// Each level also brings in a detail that was rounded to float.
void check_inverse(std::size_t length, unsigned levels_per_pass, MemoryKind kind) {
  const auto signal = random_signal(length);
  const auto coefficients = reference::haar_decomposition(signal);
  const DeviceHaar haar({coefficients.begin(), coefficients.end()}, levels_per_pass, kind);
  haar.reconstruct();
  expect_near(fmt::format("signal of length {}", length), haar.output().read(),
              {signal.begin(), signal.end()}, (4 + 4 * std::countr_zero(length)) * kRoundoff);
}

// Apart from its scaling the transform is orthonormal. Squaring doubles the relative error.
void check_energy(std::size_t length, unsigned levels_per_pass, MemoryKind kind) {
  const auto signal = random_signal(length);
  const DeviceHaar haar(signal, levels_per_pass, kind);
  haar.decompose();
  const double want = reference::energy(signal) / length;
  EXPECT_NEAR(reference::energy(haar.output().read()), want,
              2 * forward_error(std::countr_zero(length)) * want)
      << "length " << length;
  count_values_checked(1);
}

void check_repeats(MemoryKind kind) {
  const auto signal = random_signal(std::bit_ceil<std::size_t>(chosen_length.value()));
  const auto want = reference::haar_decomposition(signal);
  const std::vector<float> poison(signal.size(), poisoned<float>());

  const auto begin = std::chrono::steady_clock::now();
  const DeviceHaar haar(signal, DeviceHaar::most_levels_per_pass(), kind);
  const Event start;
  const Event stop;
  const std::chrono::duration<double, std::milli> set_up = std::chrono::steady_clock::now() - begin;

  double kernel_time = 0;
  for (int run = 0; run < chosen_iterations.value() && !::testing::Test::HasFailure(); ++run) {
    SCOPED_TRACE(fmt::format("iteration {}", run));
    haar.output().write(poison);
    start.record();
    haar.decompose();
    stop.record();
    stop.synchronize();
    kernel_time += stop.milliseconds_since(start);
    expect_decomposition(haar.output().read(), want);
  }
  EXPECT_GT(kernel_time, 0) << "the events measured no time for the kernels";

  const std::string shape =
      fmt::format("length {}, {} iterations", signal.size(), chosen_iterations.value());
  record({"set-up time", set_up.count(), "ms", Measurement::Kind::time, shape});
  record({"kernel time", kernel_time / chosen_iterations.value(), "ms", Measurement::Kind::time,
          shape});
}

CONFORMANCE_TABLE(HaarDwt) {
  struct Property {
    RowName name;
    void (*check)(std::size_t, unsigned, MemoryKind);
    const char* promise;
  };
  const std::vector<Property> properties{
      {"Decomposes", check_forward, "gives the CPU's coefficients"},
      {"Reconstructs", check_inverse, "gives the signal back from its coefficients"},
      {"KeepsEnergy", check_energy, "keeps the signal's mean square"},
  };
  const Citation written_in =
      hip_manual("HIP C++ language extensions, __shared__ and Synchronization functions") +
      document("IEEE 754, for the tolerances");

  for (const MemoryKind kind : {MemoryKind::device, MemoryKind::pinned}) {
    const Trait covered = kind == MemoryKind::device
                              ? covers("__syncthreads", "__shared__")
                              : covers("__syncthreads", "hipHostMalloc", "hipHostGetDevicePointer");
    const char* const memory = kind == MemoryKind::device ? "device" : "pinned";
    for (const Property& property : properties) {
      for (const bool few : {true, false}) {
        add_test(
            "HaarDwt",
            fmt::format("{}{}LevelsAPassIn{}Memory", property.name.c_str(), few ? "Five" : "Most",
                        name_of(kind)),
            {covered, slow(5), from_row(property.name),
             promises(
                 fmt::format(
                     "A Haar transform of {} memory through shared memory {}, within rounding.",
                     memory, property.promise),
                 written_in)},
            [check = property.check, few, kind] {
              const auto longest = by_level<std::size_t>(1 << 7, 1 << 16, kLongest);
              for (std::size_t length = 1; length <= longest; length *= 2) {
                check(length, few ? kFewLevels : DeviceHaar::most_levels_per_pass(), kind);
                if (::testing::Test::HasFailure()) return;
              }
            });
      }
    }
    add_test("HaarDwt", fmt::format("RepeatsIn{}Memory", name_of(kind)),
             {covered, slow(5),
              promises(fmt::format("Each of several Haar transforms of {} memory is right, and "
                                   "events time them above zero.",
                                   memory),
                       written_in + hip_api("hipEventElapsedTime"))},
             [kind] { check_repeats(kind); });
  }
}

}  // namespace
}  // namespace hipcts
