// HIP's "Built-in variables" and "Identifying architecture features".
#include "kernels/kernel_language/built_ins.h"

#include <set>

#include "common/check/positions.h"
#include "common/device/named_kernel.h"
#include "common/harness.h"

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

}  // namespace
}  // namespace hipcts
