#include <linux/dma-buf.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/platform/undeclared.h"
#include "tests/interop/dma_buffer.h"
#include "tests/virtual_memory/parts.h"

namespace hipcts {
namespace {

constexpr std::size_t kHostPage = 4096;

// As any consumer of a dma-buf can, without HIP.
reference::Bytes read_dma_buffer(int descriptor, std::size_t offset, std::size_t size) {
  void* const mapped = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, offset);
  require_capability(mapped != MAP_FAILED || errno != EPERM, "host access to device memory");
  if (mapped == MAP_FAILED) throw Failure(fmt::format("mmap of the dma-buf: {}", strerror(errno)));
  const auto sync = [&](std::uint64_t edge) {
    dma_buf_sync request{edge | DMA_BUF_SYNC_READ};
    expect_number("DMA_BUF_IOCTL_SYNC", ioctl(descriptor, DMA_BUF_IOCTL_SYNC, &request), 0);
  };
  sync(DMA_BUF_SYNC_START);
  const auto* const first = static_cast<const std::uint8_t*>(mapped);
  reference::Bytes bytes(first, first + size);
  sync(DMA_BUF_SYNC_END);
  munmap(mapped, size);
  return bytes;
}

// The call gives no offset, so the range must be where the dma-buf starts. The bytes are written
// after the export, which a copy would miss.
void expect_exports(void* address, std::size_t size, std::uint64_t stream = 0) {
  const int descriptor = export_dma_buffer(address, size);
  if (expect_at_least("the size of the dma-buf", lseek(descriptor, 0, SEEK_END), size)) {
    for (const std::size_t offset : {std::size_t{0}, size - kHostPage}) {
      const auto bytes = random_values<std::uint8_t>(kHostPage, stream + offset);
      write_bytes(offset_by(address, offset), bytes);
      expect_values("a page of the dma-buf", read_dma_buffer(descriptor, offset, kHostPage), bytes);
    }
  }
  close(descriptor);
}

void export_an_allocation() {
  expect_exports(allocate_device_memory(kOwnBlockSize), kOwnBlockSize);
}

void export_the_start_of_an_allocation() {
  expect_exports(allocate_device_memory(kOwnBlockSize), 3 * kHostPage);
}

void export_the_end_of_an_allocation() {
  const DeviceMemory memory = allocate_device_memory(kOwnBlockSize);
  expect_exports(offset_by(memory, kMiB), kOwnBlockSize - kMiB);
}

// These are likely to share a block of the driver's.
void export_small_allocations() {
  constexpr std::size_t kSize = 2 * kHostPage;
  std::array<DeviceMemory, 3> memories;
  for (DeviceMemory& memory : memories) memory = allocate_device_memory(kSize);
  for (std::size_t i = 0; i < memories.size(); ++i) expect_exports(memories[i], kSize, i);
}

void export_a_mapping() {
  const std::size_t size = 2 * granularity();
  const Reservation range(size);
  const PhysicalMemory memory = create_memory(size);
  const Mapping mapping(range.at(), size, memory);
  expect_exports(range.at(), size);
}

void export_the_end_of_a_mapping() {
  const std::size_t half = granularity();
  const Reservation range(2 * half);
  const PhysicalMemory memory = create_memory(2 * half);
  const Mapping mapping(range.at(), 2 * half, memory);
  expect_exports(range.at(half), half);
}

void export_two_mappings() {
  // An older runtime may crash on these mappings before the call can skip the test.
  require_runtime_for("hipMemGetHandleForAddressRange", 7, 0);
  const std::size_t half = granularity();
  const Reservation range(2 * half);
  const std::array memories{create_memory(half), create_memory(half)};
  const Mapping first(range.at(), half, memories[0]);
  const Mapping second(range.at(half), half, memories[1]);
  expect_exports(range.at(), 2 * half);
}

struct AddressRangeRow {
  RowName name;
  const char* range;
  void (*check)();
};

const AddressRangeRow kAddressRanges[] = {
    {"AnAllocation", "an allocation", export_an_allocation},
    {"TheStartOfAnAllocation", "the start of an allocation", export_the_start_of_an_allocation},
    {"TheEndOfAnAllocation", "the end of an allocation", export_the_end_of_an_allocation},
    {"SmallAllocations", "a small allocation", export_small_allocations},
    {"AMapping", "a mapping of virtual memory", export_a_mapping},
    {"TheEndOfAMapping", "the end of a mapping", export_the_end_of_a_mapping},
    {"TwoMappings", "two adjacent mappings", export_two_mappings},
};

CONFORMANCE_TABLE(AddressRanges) {
  for (const AddressRangeRow& row : kAddressRanges) {
    add_test("DmaBufShows", row.name,
             {covers("hipMemGetHandleForAddressRange"), from_row(row.name),
              promises(fmt::format("The dma-buf for {} is the memory of that range.", row.range),
                       hip_api("hipMemGetHandleForAddressRange") +
                           cuda_api("cuMemGetHandleForAddressRange")),
              from_level(Level::standard)},
             row.check);
  }
}

hipError_t export_range(void* address, std::size_t size,
                        hipMemRangeHandleType type = hipMemRangeHandleTypeDmaBufFd) {
  int descriptor = -1;
  const hipError_t result =
      hipMemGetHandleForAddressRange(&descriptor, to_deviceptr(address), size, type, 0);
  if (descriptor >= 0) close(descriptor);
  return result;
}

CONFORMANCE_TABLE(BadAddressRanges) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_memory{hipErrorInvalidValue, hipErrorInvalidDevicePointer};
  add_bad_calls(
      "BadAddressRange",
      {{"hipMemGetHandleForAddressRange", "NullOutput", invalid,
        [] {
          return hipMemGetHandleForAddressRange(nullptr, to_deviceptr(spare_device_memory()),
                                                kHostPage, hipMemRangeHandleTypeDmaBufFd, 0);
        }},
       {"hipMemGetHandleForAddressRange", "Null", no_memory,
        [] { return export_range(nullptr, kHostPage); }},
       {"hipMemGetHandleForAddressRange", "PageableMemory", no_memory,
        [] {
          alignas(kHostPage) static std::array<char, kHostPage> page;
          return export_range(page.data(), page.size());
        }},
       {"hipMemGetHandleForAddressRange", "ARangePastTheEnd", no_memory,
        [] { return export_range(spare_device_memory(), k4GiB); }},
       {"hipMemGetHandleForAddressRange",
        "AnUnknownType",
        {hipErrorInvalidValue, hipErrorNotSupported},
        [] { return export_range(spare_device_memory(), kHostPage, hipMemRangeHandleType{}); }}});
}

}  // namespace
}  // namespace hipcts
