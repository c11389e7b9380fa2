#include <unistd.h>

#include "common/check/leaks.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/hip/files.h"
#include "tests/multi_process/child_processes.h"
#include "tests/multi_process/descriptor_socket.h"

namespace hipcts {
namespace {

constexpr std::size_t kSize = 10'000;
constexpr auto kDescriptor = hipMemHandleTypePosixFileDescriptor;

hipError_t destroy_shared_pool(hipMemPool_t pool) { return hipMemPoolDestroy(pool); }
using SharedPool = Owned<hipMemPool_t, destroy_shared_pool>;

// An allocation of the other process's pool.
struct ImportedFromPool {
  ImportedFromPool(int descriptor, hipMemPoolPtrExportData& allocation) {
    REQUIRE_HIP(hipMemPoolImportFromShareableHandle(
        pool.out(), reinterpret_cast<void*>(std::intptr_t{descriptor}), kDescriptor, 0));
    REQUIRE_HIP(hipMemPoolImportPointer(memory.out(), pool, &allocation));
    expect_values("imported bytes", read_bytes(memory, kSize), random_values<std::uint8_t>(kSize));
  }

  SharedPool pool;
  DeviceMemory memory;
};

using ImporterStep = std::function<void(int descriptor, hipMemPoolPtrExportData& allocation)>;

void import_and_scramble(InterprocessState& state, const ImporterStep& before) {
  const DescriptorSocket receiver;
  state.advance();
  state.await(2);
  const int descriptor = receiver.receive();
  before(descriptor, state.pool_allocation);
  {
    const ImportedFromPool imported(descriptor, state.pool_allocation);
    enqueue_scramble(imported.memory, kSize);
    synchronize();
  }
  close(descriptor);
  state.advance();
}

void export_and_watch(InterprocessState& state) {
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.handleTypes = kDescriptor;
  properties.location = {hipMemLocationTypeDevice, settings().device};
  SharedPool pool;
  REQUIRE_HIP(hipMemPoolCreate(pool.out(), &properties));
  int descriptor = -1;
  REQUIRE_HIP(hipMemPoolExportToShareableHandle(&descriptor, pool, kDescriptor, 0));
  if (descriptor < 0) throw Failure("hipMemPoolExportToShareableHandle gave no descriptor");
  remove_file_behind(descriptor);

  DeviceMemory memory;
  REQUIRE_HIP(hipMallocFromPoolAsync(memory.out(), kSize, pool.get(), nullptr));
  auto bytes = random_values<std::uint8_t>(kSize);
  write_bytes(memory, bytes);
  REQUIRE_HIP(hipMemPoolExportPointer(&state.pool_allocation, memory));
  state.await(1);
  DescriptorSocket().send_to_parent(descriptor);
  state.advance();
  state.await(3);
  scramble(bytes);
  expect_values("bytes that the other process changed", read_bytes(memory, kSize), bytes);
}

// The importer runs `before`, and then changes bytes that the exporter must see.
void share_a_pool(const ImporterStep& before) {
  require_capability(device_attribute(hipDeviceAttributeMemoryPoolsSupported) != 0, "memory pools");
  with_child_processes(
      1, [&](InterprocessState& state) { import_and_scramble(state, before); }, export_and_watch);
}

CONFORMANCE_TEST(
    SharedPool, ShowsWritesBothWays,
    covers("hipMemPoolExportToShareableHandle", "hipMemPoolImportFromShareableHandle",
           "hipMemPoolExportPointer", "hipMemPoolImportPointer"),
    promises(
        "An allocation exported from a pool is the same memory in the process that imports it.",
        hip_api("hipMemPoolExportToShareableHandle") + hip_api("hipMemPoolImportPointer")),
    from_level(Level::standard)) {
  share_a_pool([](int, hipMemPoolPtrExportData&) {});
}

CONFORMANCE_TEST(SharedPool, ImportsLeakNothing,
                 covers("hipMemPoolImportFromShareableHandle", "hipMemPoolImportPointer"),
                 promises("A pool and its allocation can be imported and given up again and again, "
                          "and the process holds no more for it.",
                          hip_api("hipMemPoolImportPointer") + hip_api("hipMemPoolDestroy")),
                 from_level(Level::standard)) {
  share_a_pool([](int descriptor, hipMemPoolPtrExportData& allocation) {
    expect_no_leak(4, [&](unsigned) { const ImportedFromPool imported(descriptor, allocation); });
  });
}

}  // namespace
}  // namespace hipcts
