// Barriers of every extent, from a tile to several grids, and what the larger groups say of a
// thread.
#include "kernels/synchronization/barriers.h"

#include "common/check/positions.h"
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "common/hip/devices.h"

namespace hipcts {
namespace {

enum class Extent { tile, wave, block, grid, grids };

// Small enough to be resident at once on any GPU.
constexpr dim3 kGrid(2, 1, 3);
constexpr dim3 kBlock(7, 5, 3);

// The run's device, and another of its kind if the extent calls for it and there is one.
std::vector<int> devices_for(Extent extent) {
  std::vector<int> devices{settings().device};
  if (extent == Extent::grid) {
    require_cooperative_launch();
  }
  if (extent != Extent::grids) return devices;
  require_amd("a group of several grids without relocatable device code");
  require_capability(device_properties().cooperativeMultiDeviceLaunch != 0,
                     "cooperative launch on several devices");
  if (like_devices().size() > 1) devices.push_back(other_device());
  return devices;
}

void run_grids(const void* kernel, dim3 grid, dim3 block, std::vector<void*>& arguments) {
  const std::vector<int> devices = devices_for(Extent::grids);
  std::vector<Stream> streams;
  std::vector<hipLaunchParams> launches;
  launches.reserve(devices.size());
  for (std::size_t i = 0; i < devices.size(); ++i) {
    launches.push_back({const_cast<void*>(kernel), grid, block, &arguments[i], 0,
                        streams.emplace_back(made_on<Stream>(devices[i]))});
  }
  REQUIRE_HIP(hipLaunchCooperativeKernelMultiDevice(launches.data(), launches.size(), 0));
  for (const Stream& stream : streams) stream.synchronize();
}

// `arguments` has the kernel's one argument for each device.
template <typename Arguments>
void run(Extent extent, void (*kernel)(Arguments), dim3 grid, dim3 block,
         std::vector<Arguments> arguments) {
  std::vector<void*> pointers(arguments.size());
  std::ranges::transform(arguments, pointers.begin(), [](Arguments& one) { return &one; });
  if (extent == Extent::grids) {
    run_grids(address_of(kernel), grid, block, pointers);
  } else if (extent == Extent::grid) {
    REQUIRE_HIP(
        hipLaunchCooperativeKernel(address_of(kernel), grid, block, pointers.data(), 0, nullptr));
  } else {
    launch(kernel, {grid, block}, arguments[0]);
  }
  synchronize();
}

MemoryKind memory_for(Extent extent) {
  return extent == Extent::grids ? MemoryKind::pinned : MemoryKind::device;
}

std::vector<unsigned> after_exchange(std::vector<unsigned> values,
                                     const std::vector<unsigned>& sources) {
  for (unsigned round = 0; round < kernels::kExchangeRounds; ++round) {
    const std::vector<unsigned> stored = values;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = 3 * stored[i] + stored[sources[i]];
  }
  return values;
}

void check_exchange(const std::string& name, Extent extent, dim3 grid, dim3 block) {
  const unsigned grids = devices_for(extent).size();
  const auto kernel = find_kernel<kernels::ExchangeArguments>("wait " + name);
  const unsigned threads = volume(grid) * volume(block);
  const std::array<std::uint64_t, 5> group_sizes{
      kernels::kExchangeTile, static_cast<unsigned>(device_properties().warpSize), volume(block),
      threads, grids * threads};
  const unsigned group = group_sizes.at(static_cast<std::size_t>(extent));
  const auto first_values = random_values<unsigned>(grids * threads);
  auto sources = random_values<unsigned>(grids * threads, 1);
  for (unsigned i = 0; i < sources.size(); ++i) sources[i] = i - i % group + sources[i] % group;

  const Buffer<unsigned> sources_on_device(sources, memory_for(extent));
  for (const bool shared : {false, true}) {
    if (shared && extent > Extent::block) continue;
    const Buffer<unsigned> values(first_values, memory_for(extent));
    const Buffer<unsigned> slots(values.size(), memory_for(extent));
    std::vector<kernels::ExchangeArguments> arguments(grids);
    for (unsigned i = 0; i < grids; ++i) {
      arguments[i] = {values.data(), sources_on_device.data(), shared ? nullptr : slots.data(),
                      i * threads};
    }
    run(extent, kernel, grid, block, arguments);
    expect_values(fmt::format("values passed across {} in {} memory, {} threads a block", name,
                              shared ? "shared" : "global", volume(block)),
                  values.read(), after_exchange(first_values, sources));
  }
}

struct Barrier {
  RowName name;
  Extent extent;
  const char* call;
  std::vector<std::string> covered;  // the first names the kernel
  Citation written_in;
};

CONFORMANCE_TABLE(Barrier) {
  using enum Extent;
  const Citation manual = hip_manual("HIP C++ language extensions, Synchronization functions");
  const Citation group_sync = hip_api("thread_group::sync");
  const Citation undocumented = document("no document; __syncthreads, which is the same barrier");
  const std::vector<Barrier> barriers{
      {"Syncthreads", block, "__syncthreads", {"__syncthreads"}, manual},
      {"SyncthreadsCount", block, "__syncthreads_count", {"__syncthreads_count"}, manual},
      {"SyncthreadsAnd", block, "__syncthreads_and", {"__syncthreads_and"}, manual},
      {"SyncthreadsOr", block, "__syncthreads_or", {"__syncthreads_or"}, manual},
      {"FlaggedBarrier", block, "__barrier", {"__barrier"}, undocumented},
      {"WorkGroupBarrier", block, "__work_group_barrier", {"__work_group_barrier"}, undocumented},
      {"NamedSync", block, "__named_sync between fences", {"__named_sync"}, undocumented},
      {"Syncwarp", wave, "__syncwarp", {"__syncwarp"}, cuda_guide("Synchronization Functions")},
      {"Block", block, "thread_block::sync", {"thread_block", "this_thread_block"}, group_sync},
      {"BlockByFreeFunction", block, "sync(thread_block)", {"sync"}, group_sync},
      {"BlockAsThreadGroup", block, "thread_group::sync", {"thread_group"}, group_sync},
      {"Tile", tile, "thread_block_tile::sync", {"thread_block_tile"}, group_sync},
      {"TileAsThreadGroup",
       tile,
       "thread_group::sync",
       {"tiled_partition", "thread_group", "tiled_group"},
       group_sync},
      {"CoalescedGroup", wave, "coalesced_group::sync", {"coalesced_group"}, group_sync},
      {"Grid", grid, "grid_group::sync", {"grid_group", "this_grid"}, group_sync},
      {"MultiGrid",
       grids,
       "multi_grid_group::sync",
       {"multi_grid_group", "this_multi_grid"},
       group_sync},
  };
  // In the order of Extent.
  constexpr std::array kExtents{"its tile", "its warp", "its block", "its grid", "any grid"};
  for (const Barrier& barrier : barriers) {
    const std::string promise =
        fmt::format("After {}, a thread reads what any thread of {} wrote before it.", barrier.call,
                    kExtents.at(static_cast<std::size_t>(barrier.extent)));
    add_test("Barrier", "OrdersWritesBeforeReads_" + barrier.name,
             {covers_all(barrier.covered), from_row(barrier.name),
              promises(promise, barrier.written_in)},
             [=] {
               const std::string& name = barrier.covered[0];
               if (name.starts_with("__syncthreads_")) load_isolated("synchronization/block_votes");
               if (barrier.extent >= block) check_exchange(name, barrier.extent, kGrid, kBlock);
               if (barrier.extent > block) return;
               check_exchange(name, barrier.extent, 3, 64);
               check_exchange(name, barrier.extent, by_level(1, 2, 512), kernels::kLargestBlock);
             });
  }
}

CONFORMANCE_TEST(
    Barrier, HoldsAGridThatFillsTheDevice, covers("grid_group", "this_grid"),
    from_level(Level::standard),
    promises(
        "grid_group::sync works with as many blocks as the occupancy query says fit on the device.",
        hip_api("thread_group::sync") + cuda_guide("Grid Synchronization"))) {
  constexpr int kThreads = 256;
  int blocks = 0;
  REQUIRE_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, address_of(find_kernel<kernels::ExchangeArguments>("wait grid_group")), kThreads,
      0));
  blocks *= device_properties().multiProcessorCount;
  check_exchange("grid_group", Extent::grid, blocks, kThreads);
}

struct Query {
  RowName name;
  const char* suite;
  std::string kernel;  // starts with the name that is covered
  Extent extent;
  PositionReference want;
  const char* promise;
  Citation written_in;
};

void check_query(const Query& query) {
  if (query.extent == Extent::block) return expect_positions(query.kernel, query.want);
  const std::size_t grids = devices_for(query.extent).size();
  const auto kernel = find_kernel<PositionArguments>(query.kernel);
  const std::size_t threads = volume(kGrid) * volume(kBlock);
  const Buffer<std::uint64_t> results(grids * threads, memory_for(query.extent));
  std::vector<PositionArguments> arguments(grids);
  for (std::size_t i = 0; i < grids; ++i) arguments[i] = {results.data() + i * threads};
  run(query.extent, kernel, kGrid, kBlock, arguments);
  std::vector<std::uint64_t> got = results.read();
  // Beyond a block, no document says in which order threads are ranked.
  if (query.kernel.ends_with("thread_rank")) std::ranges::sort(got);
  compare_positions(query.kernel, kGrid, kBlock, got, query.want);
}

CONFORMANCE_TABLE(GroupQuery) {
  using enum Extent;
  using At = const Position&;
  const PositionReference zero = [](At) { return std::uint64_t{0}; };
  const PositionReference one = [](At) { return std::uint64_t{1}; };
  const PositionReference rank = [](At at) { return at.rank; };
  const PositionReference block_rank = [](At at) { return at.rank % volume(at.block_size); };
  const PositionReference block_size = [](At at) { return volume(at.block_size); };
  const std::vector<Query> queries{
      {"IsAGroupOfOne", "ThisThread", "this_thread size", block, one, "this_thread().size() is 1.",
       cuda_guide("Cooperative Groups")},
      {"HasRankZero", "ThisThread", "this_thread rank", block, zero,
       "this_thread().thread_rank() is 0.", cuda_guide("Cooperative Groups")},
      {"GivesTheThreadsIndex", "BlockGroup", "thread_block::thread_index", block,
       [](At at) { return packed(at.thread()); }, "thread_index() equals threadIdx.",
       hip_api("thread_block::thread_index")},
      {"GivesItsIndex", "BlockGroup", "thread_block::group_index", block,
       [](At at) { return packed(at.block()); }, "group_index() equals blockIdx.",
       hip_api("thread_block::group_index")},
      {"GivesItsDimensions", "BlockGroup", "thread_block::group_dim", block,
       [](At at) { return packed(at.block_size); }, "group_dim() equals blockDim.",
       hip_api("thread_block::group_dim")},
      {"RanksItsThreads", "BlockGroup", "thread_block::thread_rank", block, block_rank,
       "thread_rank() counts the block's threads along x, then y, then z.",
       hip_api("thread_block::thread_rank") + cuda_guide("Thread Hierarchy")},
      {"CountsItsThreads", "BlockGroup", "thread_block::size", block, block_size,
       "size() is the number of threads in the block.", hip_api("thread_block::size")},
      {"IsValid", "BlockGroup", "thread_block::is_valid", block, one,
       "is_valid() is true in a plain launch.", hip_api("thread_block::is_valid")},
      {"RanksItsThreadsByFreeFunction", "BlockGroup", "thread_rank", block, block_rank,
       "thread_rank(block) counts the block's threads along x, then y, then z.",
       hip_api("thread_rank") + cuda_guide("Thread Hierarchy")},
      {"CountsItsThreadsByFreeFunction", "BlockGroup", "group_size", block, block_size,
       "group_size(block) is the number of threads in the block.", hip_api("group_size")},
      {"RanksItsThreads", "GridGroup", "grid_group::thread_rank", grid, rank,
       "thread_rank() gives each rank below the grid's size to one thread.",
       hip_api("grid_group::thread_rank")},
      {"CountsItsThreads", "GridGroup", "grid_group::size", grid,
       [](At at) { return at.threads_in_grid(); }, "size() is the number of threads in the grid.",
       hip_api("thread_group::size")},
      {"GivesItsDimensions", "GridGroup", "grid_group::group_dim", grid,
       [](At at) { return packed(at.grid_size); }, "group_dim() is the grid's size in blocks.",
       cuda_guide("Cooperative Groups")},
      {"IsValidInACooperativeLaunch", "GridGroup", "grid_group::is_valid", grid, one,
       "is_valid() is true after hipLaunchCooperativeKernel.", hip_api("grid_group::is_valid")},
      {"IsValidByFreeFunction", "GridGroup", "is_valid", grid, one,
       "is_valid(grid) is true after hipLaunchCooperativeKernel.", hip_api("is_valid")},
      {"RanksItsThreads", "MultiGridGroup", "multi_grid_group::thread_rank", grids, rank,
       "thread_rank() gives each rank below the size of all grids to one thread.",
       hip_api("multi_grid_group::thread_rank")},
      {"CountsItsThreads", "MultiGridGroup", "multi_grid_group::size", grids,
       [](At at) { return at.grids * at.threads_in_grid(); },
       "size() is the number of threads in all grids.", hip_api("thread_group::size")},
      {"RanksItsGrids", "MultiGridGroup", "multi_grid_group::grid_rank", grids,
       [](At at) { return at.rank / at.threads_in_grid(); },
       "grid_rank() is the place of the thread's grid in the list of launches.",
       hip_api("multi_grid_group::grid_rank") + document("no document for the order")},
      {"CountsItsGrids", "MultiGridGroup", "multi_grid_group::num_grids", grids,
       [](At at) { return at.grids; }, "num_grids() is the number of devices in the launch.",
       hip_api("multi_grid_group::num_grids")},
      {"IsValidInALaunchOnSeveralDevices", "MultiGridGroup", "multi_grid_group::is_valid", grids,
       one, "is_valid() is true after hipLaunchCooperativeKernelMultiDevice.",
       hip_api("multi_grid_group::is_valid")},
  };
  for (const Query& query : queries) {
    const std::string name = query.kernel.substr(0, query.kernel.find_first_of(": "));
    add_test(query.suite, query.name,
             {covers(name), from_row(query.name), promises(query.promise, query.written_in)},
             [=] { check_query(query); });
  }
}

}  // namespace
}  // namespace hipcts
