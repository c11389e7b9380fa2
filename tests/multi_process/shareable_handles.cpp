#include <unistd.h>

#include "common/harness.h"
#include "tests/multi_process/child_processes.h"
#include "tests/multi_process/descriptor_socket.h"
#include "tests/virtual_memory/parts.h"

namespace hipcts {
namespace {

constexpr auto kShareable = hipMemHandleTypePosixFileDescriptor;

reference::Bytes exported_bytes() { return random_values<std::uint8_t>(4096); }

// Mapped memory that holds exported_bytes(). Its descriptor is with the parent at step 2.
struct ExportedMemory {
  explicit ExportedMemory(InterprocessState& state) {
    write_bytes(range.at(), exported_bytes());
    int descriptor = -1;
    REQUIRE_HIP(hipMemExportToShareableHandle(&descriptor, memory, kShareable, 0));
    state.await(1);
    DescriptorSocket().send_to_parent(descriptor);
    close(descriptor);
    state.advance();
  }

  Reservation range{granularity()};
  PhysicalMemory memory = create_memory(granularity(), kShareable);
  Mapping mapping{range.at(), granularity(), memory};
};

PhysicalMemory import_at_step(InterprocessState& state, int step) {
  const DescriptorSocket receiver;
  state.advance();
  state.await(step);
  const int descriptor = receiver.receive();
  PhysicalMemory memory;
  REQUIRE_HIP(hipMemImportFromShareableHandle(
      memory.out(), reinterpret_cast<void*>(std::intptr_t{descriptor}), kShareable));
  close(descriptor);
  return memory;
}

const Trait kShareableCalls =
    covers("hipMemExportToShareableHandle", "hipMemImportFromShareableHandle");

CONFORMANCE_TEST(SharedVirtualMemory, ShowsWritesBothWays, kShareableCalls,
                 promises("A handle imported from another process's file descriptor maps the same "
                          "memory as the original.",
                          hip_api("hipMemImportFromShareableHandle") +
                              cuda_api("cuMemExportToShareableHandle")),
                 from_level(Level::standard)) {
  const std::size_t size = granularity();
  reference::Bytes bytes = exported_bytes();
  with_child_processes(
      1,
      [&](InterprocessState& state) {
        const Reservation range(size);
        const PhysicalMemory memory = import_at_step(state, 2);
        const Mapping mapping(range.at(), size, memory);
        expect_values("imported bytes", read_bytes(range.at(), bytes.size()), bytes);
        enqueue_scramble(range.at(), bytes.size());
        synchronize();
        state.advance();
        state.await(4);
      },
      [&](InterprocessState& state) {
        const ExportedMemory exported(state);
        state.await(3);
        scramble(bytes);
        expect_values("bytes that the other process changed",
                      read_bytes(exported.range.at(), bytes.size()), bytes);
        state.advance();
      });
}

CONFORMANCE_TEST(SharedVirtualMemory, OutlivesTheExportersHandle, kShareableCalls,
                 promises("An exported file descriptor keeps the memory, though its process "
                          "unmaps and releases it.",
                          cuda_api("cuMemRelease")),
                 from_level(Level::standard)) {
  const std::size_t size = granularity();
  const reference::Bytes bytes = exported_bytes();
  with_child_processes(
      1,
      [&](InterprocessState& state) {
        const Reservation range(size);
        const PhysicalMemory memory = import_at_step(state, 3);
        const Mapping mapping(range.at(), size, memory);
        expect_values("imported bytes", read_bytes(range.at(), bytes.size()), bytes);
      },
      [](InterprocessState& state) {
        {
          const ExportedMemory released(state);
        }
        state.advance();
      });
}

}  // namespace
}  // namespace hipcts
