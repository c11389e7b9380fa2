#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/files.h"
#include "kernels/launch/register_use.h"
#include "tests/launch/active_blocks_calls.h"
#include "tests/launch/residency.h"

// A cooperative grid of more blocks than the hardware holds hangs at its first barrier. These tests
// find that by calculation, with kernels that wait for nothing.
namespace hipcts {
namespace {

using kernels::RegisterKernel;
using kernels::Registers;

const Citation kHardwareLimits =
    document("AMD's ISA manuals, GPR and LDS allocation; LLVM's AMDGPUUsage, Kernel Descriptor");

// The kernels of the program, and the same ones as a module.
class RegisterKernels {
 public:
  RegisterKernels() {
    multiprocessor();
    image_ = read_file(device_code_file(
        fmt::format("modules/launch/register_use.{}.co", device_architecture()), "register_use"));
    REQUIRE_HIP(hipModuleLoadData(module_.out(), image_.data()));
  }

  int fitting(const RegisterKernel& kernel, int threads, std::size_t shared_bytes = 0) const {
    return most_resident_blocks(register_use(image_, kernel.name), threads, shared_bytes);
  }

  int promised(const ActiveBlocksCall& call, const RegisterKernel& kernel, int threads,
               std::size_t shared_bytes) const {
    int blocks = poisoned<int>();
    require_success(
        call.count(&blocks,
                   {.kernel = reinterpret_cast<kernels::RecordShapeKernel*>(kernel.pointer),
                    .function = module_.function(kernel.name),
                    .shared_bytes = shared_bytes,
                    .block_size = threads}),
        call.name);
    return blocks;
  }

 private:
  std::string image_;
  Module module_;
};

struct BlockUse {
  RegisterKernel kernel;
  int threads;
  std::size_t shared_bytes;
};

std::vector<BlockUse> blocks_with_many(Registers kind) {
  std::vector<BlockUse> uses;
  for (const RegisterKernel& kernel : kernels::register_kernels()) {
    if (kernel.many_of != kind) continue;
    for (const int threads : {64, 150, kernels::kRegisterKernelThreads}) {
      uses.push_back({kernel, threads, 0});
    }
  }
  return uses;
}

// Sizes from one unit of allocation to half of what any GPU has, each with `excess` bytes more.
std::vector<BlockUse> blocks_with_shared_memory(std::size_t excess) {
  const std::size_t unit = multiprocessor().shared_unit;
  const RegisterKernel kernel = blocks_with_many(Registers::scalar).front().kernel;
  std::vector<BlockUse> uses;
  for (std::size_t bytes = unit; bytes <= 32 * 1024; bytes += unit) {
    uses.push_back({kernel, 64, bytes + excess});
  }
  return uses;
}

struct ResourceLimit {
  RowName name;
  const char* resource;
  std::vector<BlockUse> (*uses)();
};

const ResourceLimit kResourceLimits[] = {
    {"ScalarRegisters", "scalar registers", [] { return blocks_with_many(Registers::scalar); }},
    {"VectorRegisters", "vector registers", [] { return blocks_with_many(Registers::vector); }},
    {"WholeUnitsOfSharedMemory", "shared memory, in sizes that are whole units of allocation,",
     [] { return blocks_with_shared_memory(0); }},
    {"RoundedSharedMemory", "shared memory, rounded up to units of allocation,",
     [] { return blocks_with_shared_memory(4); }}};

std::string describe_use(const BlockUse& use) {
  return fmt::format("{}, {} threads, {} shared bytes", use.kernel.name, use.threads,
                     use.shared_bytes);
}

void expect_promises_what_fits(const ActiveBlocksCall& call, std::vector<BlockUse> (*list_uses)()) {
  const RegisterKernels loaded;
  const std::vector<BlockUse> uses = list_uses();
  Differences differences(call.name, std::source_location::current());
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const auto& use = uses[i];
    const int most = loaded.fitting(use.kernel, use.threads, use.shared_bytes);
    const int got = loaded.promised(call, use.kernel, use.threads, use.shared_bytes);
    if (got >= 1 && got <= most) continue;
    differences.add(i, [&] {
      return fmt::format("{}: got {}, want {} at most, and not 0", describe_use(use), got, most);
    });
  }
  differences.report(uses.size());
}

void expect_refuses_what_does_not_fit(const ResourceLimit& limit) {
  require_cooperative_launch();
  const RegisterKernels loaded;
  const std::vector<BlockUse> uses = limit.uses();
  Differences differences("hipLaunchCooperativeKernel", std::source_location::current());
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const auto& use = uses[i];
    const int fitting = loaded.fitting(use.kernel, use.threads, use.shared_bytes);
    const dim3 grid(fitting * device_properties().multiProcessorCount + 1);
    const hipError_t result =
        hipLaunchCooperativeKernel(address_of(use.kernel.pointer), grid, dim3(use.threads),
                                   unread_output<void*>(), use.shared_bytes, nullptr);
    static_cast<void>(hipGetLastError());
    if (result == hipErrorCooperativeLaunchTooLarge) continue;
    differences.add(i, [&] {
      return fmt::format("{}, {} blocks: got {}, want hipErrorCooperativeLaunchTooLarge",
                         describe_use(use), grid.x, error_name(result));
    });
  }
  synchronize();
  differences.report(uses.size());
}

CONFORMANCE_TABLE(ResourceLimits) {
  for (const ResourceLimit& limit : kResourceLimits) {
    for (const ActiveBlocksCall& call : kActiveBlocksCalls) {
      add_test(test_name_for(call.name), "StaysWithin" + limit.name,
               {covers(call.name), from_row(limit.name), from_level(Level::standard),
                promises(fmt::format("{} counts no more blocks than a multiprocessor has {} for.",
                                     call.name, limit.resource),
                         hip_api(call.name) + kHardwareLimits)},
               [&call, &limit] { expect_promises_what_fits(call, limit.uses); });
    }
    add_test(
        "LaunchCooperativeKernel", "RefusesAGridBeyond" + limit.name,
        {covers("hipLaunchCooperativeKernel"), from_row(limit.name), from_level(Level::standard),
         promises(fmt::format("hipLaunchCooperativeKernel refuses one block more than the "
                              "device has {} for.",
                              limit.resource),
                  hip_api("hipErrorCooperativeLaunchTooLarge") + kHardwareLimits)},
        [&limit] { expect_refuses_what_does_not_fit(limit); });
  }
}

CONFORMANCE_TEST(
    OccupancyMaxActiveBlocksPerMultiprocessor, CountsAKernelWithoutVectorRegisters,
    covers("hipOccupancyMaxActiveBlocksPerMultiprocessor"),
    promises("A kernel that uses only scalar registers has an occupancy like any other.",
             hip_api("hipOccupancyMaxActiveBlocksPerMultiprocessor") + kHardwareLimits),
    from_level(Level::standard)) {
  expect_promises_what_fits(kMaxActiveBlocks,
                            [] { return blocks_with_many(Registers::only_scalar); });
}

CONFORMANCE_TEST(OccupancyMaxActiveBlocksPerMultiprocessor, CountsAKernelWithoutScalarRegisters,
                 covers("hipOccupancyMaxActiveBlocksPerMultiprocessor"),
                 promises("Vector registers limit the occupancy of a kernel that uses no others.",
                          hip_api("hipOccupancyMaxActiveBlocksPerMultiprocessor") +
                              kHardwareLimits),
                 from_level(Level::standard)) {
  expect_promises_what_fits(kMaxActiveBlocks,
                            [] { return blocks_with_many(Registers::only_vector); });
}

}  // namespace
}  // namespace hipcts
