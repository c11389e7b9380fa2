// HIP's "Built-in variables", "Timer functions" and "Identifying architecture features", and the
// functions that load, copy and set memory in device code.
#include "kernels/kernel_language/built_ins.h"

#include <chrono>
#include <set>

#include "common/check/positions.h"
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "common/platform/wall_clock.h"

namespace hipcts {
namespace {

using At = const Position&;

struct Index {
  const char* suite;
  std::string variable;
  std::string macro;
  const char* hcc_function;
  PositionReference want;
};

void add_position(const char* suite, const char* promise, const std::string& row,
                  const Trait& covered, PositionReference want) {
  add_test(suite, promise, {covered}, [=] { expect_positions(row, want); });
}

CONFORMANCE_TABLE(BuiltInIndex) {
  const std::vector<Index> indices{
      {"ThreadIndex", "threadIdx", "hipThreadIdx", "hc_get_workitem_id",
       [](At at) { return packed(at.thread()); }},
      {"BlockIndex", "blockIdx", "hipBlockIdx", "hc_get_group_id",
       [](At at) { return packed(at.block()); }},
      {"BlockDimensions", "blockDim", "hipBlockDim", "hc_get_group_size",
       [](At at) { return packed(at.block_size); }},
      {"GridDimensions", "gridDim", "hipGridDim", "hc_get_num_groups",
       [](At at) { return packed(at.grid_size); }},
  };
  for (const auto& [suite, variable, macro, function, want] : indices) {
    add_position(suite, "HasEachCoordinate", variable, covers(variable), want);
    add_position(suite, "ConvertsToDim3", variable + " as dim3", covers(variable), want);
    add_position(suite, "IsTheSameInACalledFunction", variable + " in a call", covers(variable),
                 want);
    add_position(suite, "IsTheSameByMacro", variable + " by macro",
                 covers(macro + "_x", macro + "_y", macro + "_z"), want);
    add_position(suite, "IsTheSameByHccFunction", function, covers(function), want);
  }
}

CONFORMANCE_TEST(ThreadIndex, CountsThroughTheGridByHccFunction,
                 covers("hc_get_workitem_absolute_id")) {
  expect_positions("hc_get_workitem_absolute_id", [](At at) {
    return packed(at.block().x * at.block_size.x, at.block().y * at.block_size.y,
                  at.block().z * at.block_size.z) +
           packed(at.thread());
  });
}

CONFORMANCE_TEST(GridDimensions, TimesTheBlocksGiveTheThreads, covers("gridDim", "blockDim")) {
  for (const char* const product : {"gridDim * blockDim", "blockDim * gridDim"}) {
    expect_positions(product, [](At at) {
      return packed(at.grid_size.x * at.block_size.x, at.grid_size.y * at.block_size.y,
                    at.grid_size.z * at.block_size.z);
    });
  }
}

CONFORMANCE_TEST(WaveSize, IsThatOfTheDevice, covers("warpSize")) {
  expect_positions("warpSize", [](At) -> std::uint64_t { return device_properties().warpSize; });
}

// On RDNA a multiprocessor is a pair of compute units.
CONFORMANCE_TEST(ComputeUnitId, IsOneForAWaveAndNamesNoMoreUnitsThanThereAre, covers("__smid")) {
  const unsigned wave = device_properties().warpSize;
  const unsigned units = 2 * device_properties().multiProcessorCount;
  const Buffer<std::uint64_t> results(std::size_t{4} * units * wave);
  launch(find_kernel<PositionArguments>("__smid"), {4 * units, wave}, {results.data()});
  const std::vector<std::uint64_t> ids = results.read();
  expect_each("__smid", ids,
              [&](std::size_t i) { return static_cast<unsigned>(ids[i - i % wave]); });
  EXPECT_LE(std::set(ids.begin(), ids.end()).size(), units);
}

CONFORMANCE_TEST(ArchitectureFeatures, AreTheSameAsMacrosAndAsProperties,
                 covers("hipDeviceArch_t")) {
  const hipDeviceArch_t& arch = device_properties().arch;
#define FEATURE(macro, field) {"__HIP_ARCH_HAS_" #macro "__", static_cast<int>(arch.field)},
  const std::vector<std::pair<const char*, int>> features{HIPCTS_ARCHITECTURE_FEATURES(FEATURE)};
  const Buffer<int> results(features.size());
  launch(kernels::report_features, {1, 1}, results.data());
  const std::vector<int> got = results.read();
  for (std::size_t i = 0; i < got.size(); ++i) {
    expect_values(features[i].first, std::vector{got[i]}, {features[i].second});
  }
}

CONFORMANCE_TABLE(DynamicSharedBase) {
  for (const auto& [promise, name] :
       {std::pair{"IsDeclaredByTheMacro", "HIP_DYNAMIC_SHARED"},
        {"IsGivenByTheFunction", "__get_dynamicgroupbaseptr"},
        {"IsGivenByTheAmdgcnFunction", "__amdgcn_get_dynamicgroupbaseptr"},
        {"SurvivesConversionToAGenericPointer", "__local_to_generic"}}) {
    add_test("DynamicSharedBase", promise, {covers(name)}, [name = name] {
      constexpr unsigned kThreads = 64;
      const Buffer<std::uint64_t> results(kThreads);
      launch(find_kernel<PositionArguments>(name), {1, kThreads, kThreads * sizeof(unsigned)},
             {results.data()});
      expect_each(name, results.read(), [](std::size_t i) { return (i + 1) % kThreads; });
    });
  }
}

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

void add_load(const char* suite, const char* function, const char* type, std::size_t size) {
  add_test(suite, std::string("GivesWhatIsInMemory_") + type, {covers(function)}, [=] {
    constexpr unsigned kElements = 256;
    const auto bytes = random_values<std::uint8_t>(kElements * size);
    const Buffer<std::uint8_t> from(bytes);
    const Buffer<std::uint8_t> to(bytes.size());
    const std::string name = fmt::format("{} {}", function, type);
    launch(find_kernel<kernels::LoadArguments>(name), covering(kElements),
           {from.data(), to.data()});
    expect_values(name, to.read(), bytes);
  });
}

CONFORMANCE_TABLE(Load) {
#define ADD_LOAD(Type, name) add_load("ReadOnlyLoad", "__ldg", name, sizeof(Type));
  HIPCTS_LOADED_TYPES(ADD_LOAD)
  for (const auto& [suite, function] : {std::pair{"ReadOnlyLoad", "__ldg"},
                                        {"LoadCachedAtAllLevels", "__ldca"},
                                        {"LoadCachedGlobally", "__ldcg"},
                                        {"StreamingLoad", "__ldcs"}}) {
    add_load(suite, function, "Half", 2);
    add_load(suite, function, "Half2", 4);
  }
}

// Every size up to 31 at every alignment of both ends.
void check_byte_function(const std::string& name) {
  using kernels::kByteSlot;
  constexpr unsigned kCalls = 8 * 8 * 32;
  const auto kernel = find_kernel<kernels::ByteArguments>(name);
  const auto source = random_values<std::uint8_t>(kCalls * kByteSlot);
  std::vector<std::uint8_t> want(source.size(), kPoison);
  std::vector<kernels::ByteCall> calls;
  Random random;
  for (unsigned i = 0; i < kCalls; ++i) {
    const kernels::ByteCall call{i % 8, i / 8 % 8, i / 64 ^ i % 32,
                                 static_cast<int>(random.bits())};
    for (unsigned at = i * kByteSlot; at < i * kByteSlot + call.size; ++at) {
      want[at + call.to] = name.ends_with("cpy") ? source[at + call.from] : call.value;
    }
    calls.push_back(call);
  }
  const Buffer<kernels::ByteCall> calls_there(calls);
  const Buffer<std::uint8_t> from(source);
  const Buffer<std::uint8_t> to(source.size());
  const Buffer<std::ptrdiff_t> returned(kCalls);
  launch(kernel, covering(kCalls), {calls_there.data(), from.data(), to.data(), returned.data()});
  expect_values(name, to.read(), want);
  expect_each(name + ", returned", returned.read(), [&](std::size_t i) { return calls[i].to; });
}

CONFORMANCE_TABLE(DeviceBytes) {
  for (const auto& [promise, name] : {std::pair{"MemcpyCopiesJustItsRange", "memcpy"},
                                      {"MemsetFillsJustItsRange", "memset"},
                                      {"HccMemcpyCopiesJustItsRange", "__hip_hc_memcpy"},
                                      {"HccMemsetFillsJustItsRange", "__hip_hc_memset"}}) {
    add_test("DeviceBytes", promise, {covers(name)}, [name = name] { check_byte_function(name); });
  }
}

}  // namespace
}  // namespace hipcts
