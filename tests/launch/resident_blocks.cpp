#include <algorithm>
#include <atomic>
#include <span>

#include "common/harness.h"
#include "kernels/launch/stay_resident.h"

// These ask the device itself whether an occupancy is too high, and need no table of its registers.
// The blocks wait for the host and not for each other, so a grid that does not fit still ends.
namespace hipcts {
namespace {

struct StayingGrid {
  RowName name;
  const char* blocks_have;
  void (*kernel)(volatile int*, const volatile int*);
  std::size_t shared_memory_divisor = 0;  // of the most that a block may have
};

// The registers lie just past a step at which some GPU loses a wave.
const StayingGrid kStayingGrids[] = {
    {"86ScalarRegisters", "86 scalar registers", kernels::stay_with_86_sgprs},
    {"65VectorRegisters", "65 vector registers", kernels::stay_with_65_vgprs},
    {"97VectorRegisters", "97 vector registers", kernels::stay_with_97_vgprs},
    {"HalfOfSharedMemory", "half of the shared memory that one may have", kernels::stay, 2},
    {"AThirdOfSharedMemory", "a third of the shared memory that one may have", kernels::stay, 3},
};

std::ptrdiff_t count_arrivals(const Buffer<int>& arrived) {
  return std::ranges::count_if(std::span(arrived.host(), arrived.size()),
                               [](int& flag) { return std::atomic_ref(flag).load() == 1; });
}

void expect_promised_blocks_run_at_once(const StayingGrid& row) {
  if (row.shared_memory_divisor == 0) require_amd("a kernel with a chosen number of registers");
  require_cooperative_launch();
  const std::size_t shared_bytes =
      row.shared_memory_divisor == 0
          ? 0
          : device_properties().sharedMemPerBlock / row.shared_memory_divisor;
  int per_multiprocessor = 0;
  REQUIRE_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(
      &per_multiprocessor, address_of(row.kernel), kernels::kStayingThreads, shared_bytes));
  const int multiprocessors = device_properties().multiProcessorCount;
  const int promised = per_multiprocessor * multiprocessors;
  ASSERT_GT(promised, 0);

  const Buffer<int> arrived(promised, MemoryKind::pinned);
  const Buffer<int> released(std::vector<int>(1, 0), MemoryKind::pinned);
  std::array addresses{arrived.data(), released.data()};
  std::array<void*, 2> arguments{addresses.data(), &addresses[1]};
  REQUIRE_HIP(hipLaunchCooperativeKernel(address_of(row.kernel), dim3(promised),
                                         dim3(kernels::kStayingThreads), arguments.data(),
                                         shared_bytes, nullptr));
  std::ptrdiff_t resident = 0;
  // A large grid may start slowly, so the patience runs from the last arrival.
  while (resident < promised && eventually([&] { return count_arrivals(arrived) > resident; })) {
    resident = count_arrivals(arrived);
  }
  std::atomic_ref(*released.host()).store(1);
  synchronize();
  if (resident < promised) {
    ADD_FAILURE() << fmt::format("{} blocks a multiprocessor are promised, and {:g} run at once",
                                 per_multiprocessor,
                                 static_cast<double>(resident) / multiprocessors);
  }
  expect_all("the blocks that ran in the end", arrived.read(), 1);
}

CONFORMANCE_TABLE(ResidentBlocks) {
  for (const StayingGrid& row : kStayingGrids) {
    add_test("LaunchCooperativeKernel", "RunsAllPromisedBlocksWith" + row.name,
             {covers("hipLaunchCooperativeKernel", "hipOccupancyMaxActiveBlocksPerMultiprocessor"),
              from_row(row.name), from_level(Level::standard),
              promises(fmt::format("As many blocks as the occupancy allows run at the same time, "
                                   "when each has {}.",
                                   row.blocks_have),
                       hip_api("hipOccupancyMaxActiveBlocksPerMultiprocessor") +
                           cuda_api("cudaLaunchCooperativeKernel"))},
             [&row] { expect_promised_blocks_run_at_once(row); });
  }
}

}  // namespace
}  // namespace hipcts
