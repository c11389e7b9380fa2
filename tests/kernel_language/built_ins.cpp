#include "kernels/kernel_language/built_ins.h"

#include <set>

#include "common/check/positions.h"
#include "common/device/named_kernel.h"
#include "common/harness.h"

namespace hipcts {
namespace {

using At = const Position&;

const Citation kIndexBuiltIns = hip_manual("HIP C++ language extensions, Index built-ins");
const Citation kHccFunctions =
    document("no document; the built-in variables that replaced HCC's functions");

struct Index {
  const char* suite;
  std::string variable;
  const char* meaning;
  std::vector<std::string> macros;
  const char* hcc_function;
  PositionReference want;
};

void add_position(const Index& index, const char* name, const std::string& kernel,
                  const Trait& covered, const Trait& promise,
                  std::source_location where = std::source_location::current()) {
  add_test(
      index.suite, name, {covered, promise},
      [kernel, want = index.want] { expect_positions(kernel, want); }, where);
}

CONFORMANCE_TABLE(BuiltInIndex) {
  const std::vector<Index> indices{
      {"ThreadIndex",
       "threadIdx",
       "the thread's index in its block",
       {"hipThreadIdx_x", "hipThreadIdx_y", "hipThreadIdx_z"},
       "hc_get_workitem_id",
       [](At at) { return packed(at.thread()); }},
      {"BlockIndex",
       "blockIdx",
       "the block's index in the grid",
       {"hipBlockIdx_x", "hipBlockIdx_y", "hipBlockIdx_z"},
       "hc_get_group_id",
       [](At at) { return packed(at.block()); }},
      {"BlockDimensions",
       "blockDim",
       "the block's size in threads",
       {"hipBlockDim_x", "hipBlockDim_y", "hipBlockDim_z"},
       "hc_get_group_size",
       [](At at) { return packed(at.block_size); }},
      {"GridDimensions",
       "gridDim",
       "the grid's size in blocks",
       {"hipGridDim_x", "hipGridDim_y", "hipGridDim_z"},
       "hc_get_num_groups",
       [](At at) { return packed(at.grid_size); }},
  };
  for (const Index& index : indices) {
    const std::string& variable = index.variable;
    add_position(index, "HasEachCoordinate", variable, covers(variable),
                 promises(fmt::format("{} gives {}, in x, y and z.", variable, index.meaning),
                          kIndexBuiltIns));
    add_position(
        index, "ConvertsToDim3", variable + " as dim3", covers(variable),
        promises(fmt::format("dim3({}) holds {}.", variable, index.meaning), kIndexBuiltIns));
    add_position(
        index, "IsTheSameInACalledFunction", variable + " in a call", covers(variable),
        promises(fmt::format("In a __noinline__ function, {} gives {}.", variable, index.meaning),
                 kIndexBuiltIns));
    add_position(
        index, "IsTheSameByMacro", variable + " by macro", covers_all(index.macros),
        promises(fmt::format("{}, {} and {} give {}.", index.macros[0], index.macros[1],
                             index.macros[2], index.meaning),
                 document("no document; HIP's headers define them as the built-in variables")));
    add_position(
        index, "IsTheSameByHccFunction", index.hcc_function, covers(index.hcc_function),
        promises(fmt::format("{} of 0, 1 and 2 gives {}.", index.hcc_function, index.meaning),
                 kHccFunctions));
  }
}

CONFORMANCE_TEST(
    ThreadIndex, CountsThroughTheGridByHccFunction, covers("hc_get_workitem_absolute_id"),
    promises("hc_get_workitem_absolute_id gives blockIdx * blockDim + threadIdx in each dimension.",
             kHccFunctions)) {
  expect_positions("hc_get_workitem_absolute_id", [](At at) {
    return packed(at.block().x * at.block_size.x, at.block().y * at.block_size.y,
                  at.block().z * at.block_size.z) +
           packed(at.thread());
  });
}

CONFORMANCE_TEST(GridDimensions, TimesTheBlocksGiveTheThreads, covers("gridDim", "blockDim"),
                 promises("A member of gridDim times that of blockDim, in either order, is the "
                          "grid's size in threads.",
                          kIndexBuiltIns)) {
  for (const char* const product : {"gridDim * blockDim", "blockDim * gridDim"}) {
    expect_positions(product, [](At at) {
      return packed(at.grid_size.x * at.block_size.x, at.grid_size.y * at.block_size.y,
                    at.grid_size.z * at.block_size.z);
    });
  }
}

CONFORMANCE_TEST(WaveSize, IsThatOfTheDevice, covers("warpSize"),
                 promises("warpSize in a kernel equals warpSize of hipDeviceProp_t.",
                          hip_manual("HIP C++ language extensions, warpSize"))) {
  expect_positions("warpSize", [](At) -> std::uint64_t { return device_properties().warpSize; });
}

// On RDNA a multiprocessor is a pair of compute units.
CONFORMANCE_TEST(
    ComputeUnitId, IsOneForAWaveAndNamesNoMoreUnitsThanThereAre, covers("__smid"),
    promises(
        "__smid is the same throughout a warp, and has at most two values for each multiprocessor.",
        hip_api("__smid"))) {
  const unsigned wave = device_properties().warpSize;
  const unsigned units = 2 * device_properties().multiProcessorCount;
  const Buffer<std::uint64_t> results(std::size_t{4} * units * wave);
  launch(find_kernel<PositionArguments>("__smid"), {4 * units, wave}, {results.data()});
  const std::vector<std::uint64_t> ids = results.read();
  expect_each("__smid", ids,
              [&](std::size_t i) { return static_cast<unsigned>(ids[i - i % wave]); });
  EXPECT_LE(std::set(ids.begin(), ids.end()).size(), units);
}

CONFORMANCE_TEST(ComputeUnitId, TellsMultiprocessorsApart, covers("__smid"),
                 promises("__smid is not the same for all blocks of a grid that fills the device.",
                          hip_api("__smid"))) {
  const unsigned units = device_properties().multiProcessorCount;
  if (units < 2) throw Skip("the device has one multiprocessor");
  const unsigned blocks = 16 * units;
  const unsigned threads = 256;
  const Buffer<std::uint64_t> results(std::size_t{blocks} * threads);
  launch(find_kernel<PositionArguments>("__smid"), {blocks, threads}, {results.data()});
  const std::vector<std::uint64_t> ids = results.read();
  EXPECT_GT(std::set(ids.begin(), ids.end()).size(), 1U) << "every block has the id " << ids[0];
}

CONFORMANCE_TEST(
    ArchitectureFeatures, AreTheSameAsMacrosAndAsProperties, covers("hipDeviceArch_t"),
    promises(
        "Each __HIP_ARCH_HAS_ macro in a kernel equals its field of hipDeviceArch_t.",
        hip_manual("Porting CUDA code to HIP, Identifying device architecture and features"))) {
  const hipDeviceArch_t& arch = device_properties().arch;
#define FEATURE(macro, field) {#macro, static_cast<int>(arch.field)},
  const std::vector<std::pair<const char*, int>> features{HIPCTS_ARCHITECTURE_FEATURES(FEATURE)};
  const Buffer<int> results(features.size());
  launch(kernels::report_features, {1, 1}, results.data());
  const std::vector<int> got = results.read();
  for (std::size_t i = 0; i < got.size(); ++i) {
    expect_values(features[i].first, std::vector{got[i]}, {features[i].second});
  }
}

CONFORMANCE_TABLE(DynamicSharedBase) {
  struct Base {
    RowName name;
    const char* function;
    Citation written_in;
  };
  const Citation by_name = document("no document; the function's name");
  const std::vector<Base> bases{
      {"IsDeclaredByTheMacro", "HIP_DYNAMIC_SHARED", hip_api("HIP_DYNAMIC_SHARED")},
      {"IsGivenByTheFunction", "__get_dynamicgroupbaseptr", by_name},
      {"IsGivenByTheAmdgcnFunction", "__amdgcn_get_dynamicgroupbaseptr", by_name},
      {"SurvivesConversionToAGenericPointer", "__local_to_generic", by_name},
  };
  for (const Base& base : bases) {
    add_test(
        "DynamicSharedBase", base.name,
        {covers(base.function), from_row(base.name),
         promises(fmt::format(
                      "The pointer from {} leads to dynamic shared memory, not to the static part.",
                      base.function),
                  base.written_in)},
        [name = base.function] {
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
