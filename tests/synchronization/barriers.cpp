// Barriers of every extent, from a tile to several grids, and what the larger groups say of a
// thread. HIP's "Synchronization functions" and "Cooperative groups".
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
    const std::vector<unsigned> posted = values;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = 3 * posted[i] + posted[sources[i]];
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

  const Buffer<unsigned> sources_there(sources, memory_for(extent));
  for (const bool shared : {false, true}) {
    if (shared && extent > Extent::block) continue;
    const Buffer<unsigned> values(first_values, memory_for(extent));
    const Buffer<unsigned> mailboxes(values.size(), memory_for(extent));
    std::vector<kernels::ExchangeArguments> arguments(grids);
    for (unsigned i = 0; i < grids; ++i) {
      arguments[i] = {values.data(), sources_there.data(), shared ? nullptr : mailboxes.data(),
                      i * threads};
    }
    run(extent, kernel, grid, block, arguments);
    expect_values(fmt::format("values passed across {} in {} memory, {} threads a block", name,
                              shared ? "shared" : "global", volume(block)),
                  values.read(), after_exchange(first_values, sources));
  }
}

struct Barrier {
  const char* test;
  Extent extent;
  std::vector<std::string> covered;  // the first names the kernel
};

CONFORMANCE_TABLE(Barrier) {
  using enum Extent;
  const std::vector<Barrier> barriers{
      {"Syncthreads", block, {"__syncthreads"}},
      {"SyncthreadsCount", block, {"__syncthreads_count"}},
      {"SyncthreadsAnd", block, {"__syncthreads_and"}},
      {"SyncthreadsOr", block, {"__syncthreads_or"}},
      {"FlaggedBarrier", block, {"__barrier"}},
      {"WorkGroupBarrier", block, {"__work_group_barrier"}},
      {"NamedSync", block, {"__named_sync"}},
      {"Syncwarp", wave, {"__syncwarp"}},
      {"Block", block, {"thread_block", "this_thread_block"}},
      {"BlockByFreeFunction", block, {"sync"}},
      {"BlockAsThreadGroup", block, {"thread_group"}},
      {"Tile", tile, {"thread_block_tile"}},
      {"TileAsThreadGroup", tile, {"tiled_partition", "thread_group", "tiled_group"}},
      {"CoalescedGroup", wave, {"coalesced_group"}},
      {"Grid", grid, {"grid_group", "this_grid"}},
      {"MultiGrid", grids, {"multi_grid_group", "this_multi_grid"}},
  };
  for (const Barrier& barrier : barriers) {
    add_test("Barrier", std::string("OrdersWritesBeforeReads_") + barrier.test,
             {covers_all(barrier.covered)}, [=] {
               const std::string& name = barrier.covered[0];
               if (barrier.extent >= block) check_exchange(name, barrier.extent, kGrid, kBlock);
               if (barrier.extent > block) return;
               check_exchange(name, barrier.extent, 3, 64);
               check_exchange(name, barrier.extent, by_level(1, 2, 512), kernels::kLargestBlock);
             });
  }
}

// The most blocks that the runtime says fit must all be able to wait for each other.
CONFORMANCE_TEST(Barrier, HoldsAGridThatFillsTheDevice, covers("grid_group", "this_grid"),
                 from_level(Level::standard)) {
  constexpr int kThreads = 256;
  int blocks = 0;
  REQUIRE_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, address_of(find_kernel<kernels::ExchangeArguments>("wait grid_group")), kThreads,
      0));
  blocks *= device_properties().multiProcessorCount;
  check_exchange("grid_group", Extent::grid, blocks, kThreads);
}

struct Query {
  const char* suite;
  const char* promise;
  std::string row;
  Extent extent;
  PositionReference want;
};

void check_query(const Query& query) {
  if (query.extent == Extent::block) return expect_positions(query.row, query.want);
  const std::size_t grids = devices_for(query.extent).size();
  const auto kernel = find_kernel<PositionArguments>(query.row);
  const std::size_t threads = volume(kGrid) * volume(kBlock);
  const Buffer<std::uint64_t> results(grids * threads, memory_for(query.extent));
  std::vector<PositionArguments> arguments(grids);
  for (std::size_t i = 0; i < grids; ++i) arguments[i] = {results.data() + i * threads};
  run(query.extent, kernel, kGrid, kBlock, arguments);
  std::vector<std::uint64_t> got = results.read();
  // Beyond a block, no document says in which order threads are ranked.
  if (query.row.ends_with("thread_rank")) std::ranges::sort(got);
  compare_positions(query.row, kGrid, kBlock, got, query.want);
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
      {"ThisThread", "IsAGroupOfOne", "this_thread size", block, one},
      {"ThisThread", "HasRankZero", "this_thread rank", block, zero},
      {"BlockGroup", "GivesTheThreadsIndex", "thread_block::thread_index", block,
       [](At at) { return packed(at.thread()); }},
      {"BlockGroup", "GivesItsIndex", "thread_block::group_index", block,
       [](At at) { return packed(at.block()); }},
      {"BlockGroup", "GivesItsDimensions", "thread_block::group_dim", block,
       [](At at) { return packed(at.block_size); }},
      {"BlockGroup", "RanksItsThreads", "thread_block::thread_rank", block, block_rank},
      {"BlockGroup", "CountsItsThreads", "thread_block::size", block, block_size},
      {"BlockGroup", "IsValid", "thread_block::is_valid", block, one},
      {"BlockGroup", "RanksItsThreadsByFreeFunction", "thread_rank", block, block_rank},
      {"BlockGroup", "CountsItsThreadsByFreeFunction", "group_size", block, block_size},
      {"GridGroup", "RanksItsThreads", "grid_group::thread_rank", grid, rank},
      {"GridGroup", "CountsItsThreads", "grid_group::size", grid,
       [](At at) { return at.threads_in_grid(); }},
      // CUDA: "dimensions of the launched grid in units of blocks".
      {"GridGroup", "GivesItsDimensions", "grid_group::group_dim", grid,
       [](At at) { return packed(at.grid_size); }},
      {"GridGroup", "IsValidInACooperativeLaunch", "grid_group::is_valid", grid, one},
      {"GridGroup", "IsValidByFreeFunction", "is_valid", grid, one},
      {"MultiGridGroup", "RanksItsThreads", "multi_grid_group::thread_rank", grids, rank},
      {"MultiGridGroup", "CountsItsThreads", "multi_grid_group::size", grids,
       [](At at) { return at.grids * at.threads_in_grid(); }},
      {"MultiGridGroup", "RanksItsGrids", "multi_grid_group::grid_rank", grids,
       [](At at) { return at.rank / at.threads_in_grid(); }},
      {"MultiGridGroup", "CountsItsGrids", "multi_grid_group::num_grids", grids,
       [](At at) { return at.grids; }},
      {"MultiGridGroup", "IsValidInALaunchOnSeveralDevices", "multi_grid_group::is_valid", grids,
       one},
  };
  for (const Query& query : queries) {
    const std::string name = query.row.substr(0, query.row.find_first_of(": "));
    add_test(query.suite, query.promise, {covers(name)}, [=] { check_query(query); });
  }
}

}  // namespace
}  // namespace hipcts
