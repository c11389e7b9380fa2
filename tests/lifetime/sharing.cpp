#include <unistd.h>

#include "common/hip/files.h"
#include "common/hip/memory_capabilities.h"
#include "tests/lifetime/platform.h"
#include "tests/lifetime/rows.h"
#include "tests/memory_pool/pool.h"
#include "tests/multi_process/child_processes.h"
#include "tests/virtual_memory/parts.h"

// Exports and imports.
namespace hipcts::lifetime {
namespace {

constexpr auto kAsDescriptor = hipMemHandleTypePosixFileDescriptor;
constexpr unsigned kInterprocess = hipEventInterprocess | hipEventDisableTiming;

// An exported descriptor is the caller's to close.
void close_export(int descriptor) {
  remove_file_behind(descriptor);
  if (close(descriptor) != 0) throw Failure("the exported descriptor is not open");
}

// The other process makes what `import` opens, and keeps it to the end.
template <typename Export>
void with_exporter(const Export& make_and_export, const ProcessBody& import) {
  with_child_processes(
      1,
      [&](InterprocessState& state) {
        state.await(1);
        import(state);
        state.advance();
      },
      [&](InterprocessState& state) {
        const auto exported = make_and_export(state);
        state.advance();
        state.await(2);
      });
}

hipError_t close_import(void* memory) { return hipIpcCloseMemHandle(memory); }

void export_until_handle_is_wiped(InterprocessState& state) {
  const hipIpcMemHandle_t wiped{};
  do {
    const DeviceMemory memory = allocate_device_memory(kWholeBlock);
    REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, memory));
    state.await(state.advance() + 2);
  } while (std::memcmp(&state.memory, &wiped, sizeof wiped) != 0);
}

void import_each_allocation(InterprocessState& state) {
  const Result result;
  state.await(1);
  expect_no_leak(kVeryCostly, [&](unsigned n) {
    void* memory = nullptr;
    REQUIRE_HIP(hipIpcOpenMemHandle(&memory, state.memory, hipIpcMemLazyEnablePeerAccess));
    result.expect_kernel_runs(n, nullptr, memory);
    REQUIRE_HIP(close_import(memory));
    state.await(state.advance() + 2);
  });
  state.memory = {};
  state.advance();
}

// CUDA exports an allocation only from a pool that has been exported itself.
Pool exported_pool() {
  require_capability(device_attribute(hipDeviceAttributeMemoryPoolsSupported) != 0, "memory pools");
  Pool pool(pool_properties(kAsDescriptor));
  int descriptor = -1;
  REQUIRE_HIP(hipMemPoolExportToShareableHandle(&descriptor, pool, kAsDescriptor, 0));
  close_export(descriptor);
  return pool;
}

const std::vector<Row> kSharingRows{
    {"ExportedAllocation",
     {"hipIpcGetMemHandle", "hipFree"},
     [] {
       const auto allocate = [](void** memory) {
         hipIpcMemHandle_t handle{};
         REQUIRE_HIP(hipMalloc(memory, kWholeBlock));
         REQUIRE_HIP(hipIpcGetMemHandle(&handle, *memory));
       };
       expect_no_leak_of_memory(kVeryCostly, allocate, free_device_memory);
     }},
    {"HandlesOfOneAllocation",
     {"hipIpcGetMemHandle"},
     [] {
       const DeviceMemory memory = allocate_device_memory(kWholeBlock);
       expect_no_leak(kCostly, [&](unsigned) {
         hipIpcMemHandle_t handle{};
         REQUIRE_HIP(hipIpcGetMemHandle(&handle, memory));
       });
     }},
    {"ImportedAllocation",
     {"hipIpcOpenMemHandle", "hipIpcCloseMemHandle"},
     [] {
       with_exporter(
           [](InterprocessState& state) {
             DeviceMemory memory = allocate_device_memory(kWholeBlock);
             REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, memory));
             return memory;
           },
           [](InterprocessState& state) {
             const auto open = [&](void** memory) {
               REQUIRE_HIP(
                   hipIpcOpenMemHandle(memory, state.memory, hipIpcMemLazyEnablePeerAccess));
             };
             expect_no_leak_of_memory(kCostly, open, close_import);
           });
     }},
    {"ImportsOfNewAllocations",
     {"hipIpcOpenMemHandle", "hipIpcCloseMemHandle"},
     [] { with_child_processes(1, import_each_allocation, export_until_handle_is_wiped); }},
    {"ExportedEvent",
     {"hipIpcGetEventHandle", "hipEventDestroy"},
     [] {
       const Result result;
       const Stream stream;
       expect_no_leak(kCostly, [&](unsigned n) {
         const Event event(kInterprocess);
         hipIpcEventHandle_t handle{};
         REQUIRE_HIP(hipIpcGetEventHandle(&handle, event));
         event.record(stream);
         result.expect_kernel_runs(n, stream);
       });
     }},
    {"ExportedEventRecordedAgain",
     {"hipEventRecord", "hipEventSynchronize"},
     [] {
       const Result result;
       const Stream stream;
       const Event event(kInterprocess);
       hipIpcEventHandle_t handle{};
       REQUIRE_HIP(hipIpcGetEventHandle(&handle, event));
       expect_no_leak(kCostly, [&](unsigned n) {
         result.enqueue(n, stream);
         event.record(stream);
         event.synchronize();
         result.expect(n, stream);
       });
     }},
    {"ImportedEvent",
     {"hipIpcOpenEventHandle", "hipEventDestroy"},
     [] {
       with_exporter(
           [](InterprocessState& state) {
             Event event(kInterprocess);
             REQUIRE_HIP(hipIpcGetEventHandle(&state.event, event));
             event.record();
             synchronize();
             return event;
           },
           [](InterprocessState& state) {
             expect_no_leak(kCostly, [&](unsigned) {
               Owned<hipEvent_t, destroy_event> event;
               REQUIRE_HIP(hipIpcOpenEventHandle(event.out(), state.event));
               REQUIRE_HIP(hipEventSynchronize(event));
             });
           });
     }},
    {"ExportedPool",
     {"hipMemPoolExportToShareableHandle", "hipMemPoolDestroy"},
     [] { expect_no_leak(kCostly, [](unsigned) { exported_pool(); }); }},
    {"ExportedPoolAllocation",
     {"hipMemPoolExportPointer", "hipFreeAsync", "hipMemPoolDestroy"},
     [] {
       const Result result;
       const Stream stream;
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const Pool pool = exported_pool();
         void* const memory = pool.allocate(kWholeBlock, stream);
         hipMemPoolPtrExportData exported{};
         REQUIRE_HIP(hipMemPoolExportPointer(&exported, memory));
         result.expect_kernel_runs(n, stream, memory);
         free_and_wait(memory, stream);
       });
     }},
    {"ExportedPhysicalMemory",
     {"hipMemExportToShareableHandle", "hipMemRelease"},
     [] {
       const std::size_t size = std::max(granularity(), kWholeBlock);
       expect_no_leak(kVeryCostly, [&](unsigned) {
         const PhysicalMemory memory = create_memory(size, kAsDescriptor);
         int descriptor = -1;
         REQUIRE_HIP(hipMemExportToShareableHandle(&descriptor, memory, kAsDescriptor, 0));
         close_export(descriptor);
       });
     }},
    {"ImportedPhysicalMemory",
     {"hipMemImportFromShareableHandle", "hipMemRelease"},
     [] {
       const std::size_t size = std::max(granularity(), kWholeBlock);
       const Result result;
       const Reservation range(size);
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const PhysicalMemory original = create_memory(size, kAsDescriptor);
         int descriptor = -1;
         REQUIRE_HIP(hipMemExportToShareableHandle(&descriptor, original, kAsDescriptor, 0));
         PhysicalMemory imported;
         REQUIRE_HIP(hipMemImportFromShareableHandle(
             imported.out(), reinterpret_cast<void*>(std::intptr_t{descriptor}), kAsDescriptor));
         close_export(descriptor);
         const Mapping mapping(range.at(), size, imported);
         result.expect_kernel_runs(n, nullptr, range.at());
       });
     }},
    {"DmaBuf",
     {"hipMemGetHandleForAddressRange", "hipFree"},
     [] {
       const auto allocate = [](void** memory) {
         DeviceMemory block = allocate_device_memory(kWholeBlock);
         int descriptor = -1;
         REQUIRE_HIP(hipMemGetHandleForAddressRange(&descriptor, to_deviceptr(block), kWholeBlock,
                                                    kDmaBufHandle, 0));
         close_export(descriptor);
         *memory = block.release();
       };
       expect_no_leak_of_memory(kVeryCostly, allocate, free_device_memory);
     }},
};

CONFORMANCE_TABLE(SharingLifetimes) { add_rows("SharingLifetime", kSharingRows); }

}  // namespace
}  // namespace hipcts::lifetime
