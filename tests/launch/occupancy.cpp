#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "tests/launch/active_blocks_calls.h"
#include "tests/launch/shape_recorder.h"

namespace hipcts {
namespace {

using kernels::OccupancyParameters;

struct BlockSizeCall {
  const char* name;
  hipError_t (*suggest)(int* grid, int* block, const OccupancyParameters&);
  bool bytes_are_per_thread = false;
};

struct BytesPerThread {
  std::size_t bytes;
  std::size_t operator()(int threads) const { return bytes * threads; }
};

const BlockSizeCall kBlockSizeCalls[] = {
    {.name = "hipOccupancyMaxPotentialBlockSize", .suggest = kernels::max_potential_block_size},
    {.name = "hipOccupancyMaxPotentialBlockSizeWithFlags",
     .suggest = kernels::max_potential_block_size_with_flags},
    {.name = "hipOccupancyMaxPotentialBlockSizeVariableSMem",
     .suggest =
         [](int* grid, int* block, const OccupancyParameters& p) {
           return hipOccupancyMaxPotentialBlockSizeVariableSMem(
               grid, block, address_of(p.kernel), BytesPerThread{p.shared_bytes}, p.block_size);
         },
     .bytes_are_per_thread = true},
    {.name = "hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags",
     .suggest =
         [](int* grid, int* block, const OccupancyParameters& p) {
           return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
               grid, block, address_of(p.kernel), BytesPerThread{p.shared_bytes}, p.block_size,
               hipOccupancyDefault);
         },
     .bytes_are_per_thread = true},
    {.name = "hipModuleOccupancyMaxPotentialBlockSize",
     .suggest =
         [](int* grid, int* block, const OccupancyParameters& p) {
           return hipModuleOccupancyMaxPotentialBlockSize(grid, block, p.function, p.shared_bytes,
                                                          p.block_size);
         }},
    {.name = "hipModuleOccupancyMaxPotentialBlockSizeWithFlags",
     .suggest = [](int* grid, int* block, const OccupancyParameters& p) {
       return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
           grid, block, p.function, p.shared_bytes, p.block_size, hipOccupancyDefault);
     }}};

// Makes the occupancy calls, and holds the module that half of them need.
class Occupancy {
 public:
  OccupancyParameters parameters(const ShapeKernel& kernel, int threads,
                                 std::size_t shared_bytes) const {
    return {.kernel = kernel.pointer,
            .function = module_.function(kernel.name),
            .shared_bytes = shared_bytes,
            .block_size = threads};
  }

  int active_blocks(const ActiveBlocksCall& call, const ShapeKernel& kernel, int threads,
                    std::size_t shared_bytes = 0) const {
    int count = poisoned<int>();
    require_success(call.count(&count, parameters(kernel, threads, shared_bytes)), call.name);
    return count;
  }

  Launch suggestion(const BlockSizeCall& call, const ShapeKernel& kernel, int limit,
                    std::size_t shared_bytes = 0) const {
    int grid = 0;
    int block = 0;
    require_success(call.suggest(&grid, &block, parameters(kernel, limit, shared_bytes)),
                    call.name);
    return {dim3(grid), dim3(block), shared_bytes * (call.bytes_are_per_thread ? block : 1)};
  }

 private:
  Module module_{kRecordShapeModule};
};

// A block takes whole waves. An empty kernel is limited by nothing else once blocks are large.
void expect_limited_by_threads(const ActiveBlocksCall& call) {
  const Occupancy occupancy;
  const ShapeKernel empty{kernels::record_nothing, "record_nothing"};
  const hipDeviceProp_t& device = device_properties();
  for (const int threads : {1, 64, 65, 256, 257, 700, device.maxThreadsPerBlock}) {
    const int waves = (threads + device.warpSize - 1) / device.warpSize;
    const int fitting = device.maxThreadsPerMultiProcessor / device.warpSize / waves;
    const int got = occupancy.active_blocks(call, empty, threads);
    EXPECT_LE(got, fitting) << "blocks of " << threads << " threads";
    EXPECT_GE(got, threads >= 256 ? fitting : 1) << "blocks of " << threads << " threads";
  }
}

void expect_limited_by_shared_memory(const ActiveBlocksCall& call) {
  const Occupancy occupancy;
  const std::size_t per_unit = device_properties().maxSharedMemoryPerMultiProcessor;
  for (const auto& [kernel, dynamic, total] :
       {std::tuple{kPlainKernel, 30'000, 30'000},
        {kKernelWithSharedMemory, 0, kernels::kStaticSharedBytes},
        {kKernelWithSharedMemory, 20'000, kernels::kStaticSharedBytes + 20'000}}) {
    const int got = occupancy.active_blocks(call, kernel, 64, dynamic);
    EXPECT_GE(got, 1) << "blocks of " << total << " shared bytes";
    EXPECT_LE(got, static_cast<int>(per_unit / total)) << "blocks of " << total << " shared bytes";
  }
}

void expect_none_of_what_cannot_launch(const ActiveBlocksCall& call) {
  const Occupancy occupancy;
  const hipDeviceProp_t& device = device_properties();
  for (const OccupancyParameters& parameters :
       {occupancy.parameters(kPlainKernel, device.maxThreadsPerBlock + 1, 0),
        occupancy.parameters(kPlainKernel, 64, device.maxSharedMemoryPerMultiProcessor + 1)}) {
    int blocks = -1;
    const hipError_t result = call.count(&blocks, parameters);
    expect_error(result, {hipSuccess, hipErrorInvalidValue}, call.name);
    EXPECT_TRUE(result != hipSuccess || blocks == 0)
        << blocks << " blocks of " << parameters.block_size << " threads and "
        << parameters.shared_bytes << " shared bytes";
  }
}

void expect_count_refuses_bad_arguments(const ActiveBlocksCall& call) {
  const Occupancy occupancy;
  const Errors invalid{hipErrorInvalidValue};
  expect_error(call.count(unread_output<int>(), occupancy.parameters(kPlainKernel, 0, 0)), invalid,
               "a block of no threads");
  expect_error(call.count(nullptr, occupancy.parameters(kPlainKernel, 64, 0)), invalid,
               "a null output");
}

void expect_count_refuses_a_null_kernel(const ActiveBlocksCall& call) {
  expect_error(call.count(unread_output<int>(), {.block_size = 64}), errors::null_kernel(),
               "a null kernel");
}

void expect_suggestion_launches(const BlockSizeCall& call) {
  const Occupancy occupancy;
  const std::size_t bytes = call.bytes_are_per_thread ? 24 : 24'000;
  for (const auto& [kernel, shared_bytes] : {std::pair<ShapeKernel, std::size_t>{kPlainKernel, 0},
                                             {kKernelWithStack, 0},
                                             {kKernelWithSharedMemory, bytes}}) {
    Launch shape = occupancy.suggestion(call, kernel, 0, shared_bytes);
    // The least grid that fills the device.
    const int per_unit =
        occupancy.active_blocks(kMaxActiveBlocks, kernel, shape.block.x, shape.shared_bytes);
    EXPECT_EQ(shape.grid.x, per_unit * device_properties().multiProcessorCount)
        << kernel.name << " with " << describe(shape);
    shape.grid.x = std::min(shape.grid.x, 3U);
    expect_runs(hip_launch_kernel(), kernel, shape);
  }
}

void expect_suggestion_within_bounds(const BlockSizeCall& call) {
  const unsigned block = Occupancy().suggestion(call, kKernelWithLaunchBounds, 0).block.x;
  EXPECT_TRUE(block > 0 && block <= kernels::kRecordShapeLaunchBound)
      << "suggests " << block << " threads for a kernel bound to "
      << kernels::kRecordShapeLaunchBound;
}

void expect_suggestion_within(const BlockSizeCall& call, std::initializer_list<unsigned> limits) {
  const Occupancy occupancy;
  for (const unsigned limit : limits) {
    const unsigned block = occupancy.suggestion(call, kPlainKernel, limit).block.x;
    EXPECT_TRUE(block > 0 && block <= limit)
        << "suggests " << block << " threads for a limit of " << limit;
  }
}

void expect_suggestion_refuses_null_outputs(const BlockSizeCall& call) {
  const Occupancy occupancy;
  const OccupancyParameters parameters = occupancy.parameters(kPlainKernel, 0, 0);
  int* const output = unread_output<int>();
  expect_error(call.suggest(nullptr, output, parameters), {hipErrorInvalidValue}, "a null grid");
  expect_error(call.suggest(output, nullptr, parameters), {hipErrorInvalidValue}, "a null block");
}

void expect_suggestion_refuses_a_null_kernel(const BlockSizeCall& call) {
  int* const output = unread_output<int>();
  expect_error(call.suggest(output, output, {}), errors::null_kernel(), "a null kernel");
}

CONFORMANCE_TABLE(MaxActiveBlocks) {
  const Trait standard = from_level(Level::standard);
  const Citation source = hip_api("hipOccupancyMaxActiveBlocksPerMultiprocessor") +
                          cuda_api("cudaOccupancyMaxActiveBlocksPerMultiprocessor");
  for (const ActiveBlocksCall& call : kActiveBlocksCalls) {
    const std::string suite = test_name_for(call.name);
    const Trait covered = covers(call.name);
    add_test(suite, "IsLimitedByThreads",
             {covered,
              promises(fmt::format(
                           "{} counts the blocks whose warps fit in maxThreadsPerMultiProcessor.",
                           call.name),
                       source)},
             [&call] { expect_limited_by_threads(call); });
    add_test(suite, "IsLimitedBySharedMemory",
             {covered,
              promises(fmt::format(
                           "{} counts no more blocks than fit in a multiprocessor's shared memory.",
                           call.name),
                       source)},
             [&call] { expect_limited_by_shared_memory(call); });
    add_test(
        suite, "IsZeroForWhatCannotLaunch",
        {covered,
         promises(fmt::format(
                      "{} gives 0 or hipErrorInvalidValue for a block that is too large to launch.",
                      call.name),
                  source),
         standard},
        [&call] { expect_none_of_what_cannot_launch(call); });
    add_test(
        suite, "RefusesBadArguments",
        {covered,
         promises(
             fmt::format("{} returns hipErrorInvalidValue for a block size of 0 or a null output.",
                         call.name),
             source),
         standard},
        [&call] { expect_count_refuses_bad_arguments(call); });
    add_test(suite, "RefusesANullKernel",
             {covered,
              promises(fmt::format("{} returns a documented error for a null kernel.", call.name),
                       source),
              standard},
             [&call] { expect_count_refuses_a_null_kernel(call); });
  }
}

CONFORMANCE_TABLE(MaxPotentialBlockSize) {
  const Trait standard = from_level(Level::standard);
  const Citation source =
      hip_api("hipOccupancyMaxPotentialBlockSize") + cuda_api("cudaOccupancyMaxPotentialBlockSize");
  for (const BlockSizeCall& call : kBlockSizeCalls) {
    const std::string suite = test_name_for(call.name);
    const Trait covered = covers(call.name);
    add_test(
        suite, "SuggestsWhatFillsTheDeviceAndLaunches",
        {covered,
         promises(fmt::format(
                      "{} suggests a block that launches, and the least grid for full occupancy.",
                      call.name),
                  source),
         standard},
        [&call] { expect_suggestion_launches(call); });
    add_test(
        suite, "StaysWithinLaunchBounds",
        {covered, promises(fmt::format("{} suggests no block above the kernel's __launch_bounds__.",
                                       call.name),
                           source + cuda_guide("Launch Bounds"))},
        [&call] { expect_suggestion_within_bounds(call); });
    add_test(suite, "StaysWithinALimitOfWholeWaves",
             {covered,
              promises(fmt::format("{} suggests no block above a blockSizeLimit of whole warps.",
                                   call.name),
                       source)},
             [&call] { expect_suggestion_within(call, {64, 192, 512}); });
    add_test(suite, "StaysWithinAnyLimit",
             {covered,
              promises(fmt::format(
                           "{} suggests no block above a blockSizeLimit that is not whole warps.",
                           call.name),
                       source),
              standard},
             [&call] { expect_suggestion_within(call, {1, 100, 1000}); });
    add_test(suite, "RefusesBadArguments",
             {covered,
              promises(fmt::format("{} returns hipErrorInvalidValue if either output is null.",
                                   call.name),
                       source),
              standard},
             [&call] { expect_suggestion_refuses_null_outputs(call); });
    add_test(suite, "RefusesANullKernel",
             {covered,
              promises(fmt::format("{} returns a documented error for a null kernel.", call.name),
                       source),
              standard},
             [&call] { expect_suggestion_refuses_a_null_kernel(call); });
  }
}

// cudaLaunchCooperativeKernel: the grid may have as many blocks as the occupancy times the number
// of multiprocessors, and no more.
Launch full_grid(std::size_t shared_bytes) {
  constexpr int kThreads = 256;
  const int per_unit = Occupancy().active_blocks(kMaxActiveBlocks, kKernelThatWaitsForAllBlocks,
                                                 kThreads, shared_bytes);
  return {dim3(per_unit * device_properties().multiProcessorCount), kThreads, shared_bytes};
}

constexpr std::array<std::size_t, 2> kSharedSizes{0, 30'000};

void expect_full_grid_runs_at_once(const LaunchCall& call) {
  for (const std::size_t shared_bytes : kSharedSizes) {
    const Launch shape = full_grid(shared_bytes);
    const Buffer<unsigned> arrivals(std::vector<unsigned>{0});
    const ShapeRecorder recorder(call, kKernelThatWaitsForAllBlocks, shape.grid.x * shape.block.x);
    kernels::LaunchParameters parameters = recorder.parameters(shape);
    parameters.word = arrivals.data();
    require_success(recorder.try_launch(parameters), call.name);
    synchronize();
    recorder.expect_recorded(shape, shape.grid.x);
  }
}

void expect_larger_grid_is_refused(const LaunchCall& call) {
  for (const std::size_t shared_bytes : kSharedSizes) {
    Launch shape = full_grid(shared_bytes);
    ++shape.grid.x;
    const ShapeRecorder recorder(call, kKernelThatWaitsForAllBlocks, shape.grid.x * shape.block.x);
    // Were it to run, no block would have to wait.
    const Buffer<unsigned> arrivals(std::vector<unsigned>{shape.grid.x});
    kernels::LaunchParameters parameters = recorder.parameters(shape);
    parameters.word = arrivals.data();
    expect_error(recorder.try_launch(parameters), {hipErrorCooperativeLaunchTooLarge},
                 describe(shape));
  }
}

CONFORMANCE_TABLE(CooperativeOccupancy) {
  const Trait standard = from_level(Level::standard);
  static const std::vector<LaunchCall> calls = cooperative_launch_calls();
  for (const LaunchCall& call : calls) {
    const std::string suite = test_name_for(call.name);
    const Trait covered = covers(call.name);
    add_test(
        suite, "RunsAFullGridAllAtOnce",
        {covered,
         promises(fmt::format("{} runs as many blocks at the same time as the occupancy allows.",
                              call.name),
                  cuda_api("cudaLaunchCooperativeKernel")),
         standard},
        [&call] { expect_full_grid_runs_at_once(call); });
    add_test(
        suite, "RefusesOneBlockMore",
        {covered,
         promises(
             fmt::format(
                 "{} returns hipErrorCooperativeLaunchTooLarge for one block above the occupancy.",
                 call.name),
             hip_api("hipErrorCooperativeLaunchTooLarge") +
                 cuda_api("cudaLaunchCooperativeKernel")),
         standard},
        [&call] { expect_larger_grid_is_refused(call); });
  }
}

}  // namespace
}  // namespace hipcts
