#include <unistd.h>

#include <deque>

#include "common/check/usable.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "tests/virtual_memory/parts.h"

namespace hipcts {
namespace {

constexpr std::size_t kSample = 4096;

reference::Bytes sample(std::uint64_t stream) {
  return random_values<std::uint8_t>(kSample, stream);
}

CONFORMANCE_TEST(
    AllocationGranularity, RecommendedIsAMultipleOfTheLeast,
    covers("hipMemGetAllocationGranularity"),
    promises(
        "The minimum granularity is a power of two, and divides the recommended one.",
        document(
            "no document; either granularity serves as the alignment and the size of a mapping"))) {
  const std::size_t least = granularity();
  expect_number("the bits set in the least granularity", std::popcount(least), 1);
  const hipMemAllocationProp properties = allocation_properties();
  std::size_t recommended = 0;
  REQUIRE_HIP(hipMemGetAllocationGranularity(&recommended, &properties,
                                             hipMemAllocationGranularityRecommended));
  expect_multiple("the recommended granularity", recommended, least);
}

// The next two tests also run where the device does not report virtual memory management.
Errors results_of_a_valid_call() {
  return reports_virtual_memory() ? Errors{hipSuccess} : Errors{hipSuccess, hipErrorNotSupported};
}

CONFORMANCE_TEST(MemCreate, GivesAHandleOrIsNotSupported, covers("hipMemCreate"),
                 promises("hipMemCreate gives a handle; only a device without the capability may "
                          "say hipErrorNotSupported.",
                          hip_api("hipMemCreate"))) {
  const hipMemAllocationProp properties = allocation_properties();
  PhysicalMemory memory;
  const hipError_t result = hipMemCreate(memory.out(), 2 * kMiB, &properties, 0);
  expect_error(result, results_of_a_valid_call(), "hipMemCreate");
  EXPECT_TRUE(result != hipSuccess || memory.get() != Handle{}) << "it gave no handle";
}

CONFORMANCE_TEST(
    AddressReserve, GivesAnAddressOrIsNotSupported, covers("hipMemAddressReserve"),
    promises(
        "hipMemAddressReserve gives an address; only a device without the capability may refuse.",
        hip_api("hipMemAddressReserve"))) {
  constexpr std::size_t kSize = 2 * kMiB;
  hipDeviceptr_t address{};
  const hipError_t result = hipMemAddressReserve(&address, kSize, 0, hipDeviceptr_t{}, 0);
  expect_error(result, results_of_a_valid_call(), "hipMemAddressReserve");
  if (result != hipSuccess) return;
  require_address("hipMemAddressReserve", from_deviceptr(address));
  REQUIRE_HIP(hipMemAddressFree(address, kSize));
}

CONFORMANCE_TEST(
    AddressReserve, GivesSeparateRanges, covers("hipMemAddressReserve", "hipMemAddressFree"),
    promises("Reserved ranges do not overlap, and start at multiples of the minimum granularity.",
             cuda_api("cuMemAddressReserve") + cuda_api("cuMemMap"))) {
  const std::array sizes{granularity(), 3 * granularity(), k4GiB + granularity(), granularity()};
  std::deque<Reservation> ranges;
  for (const std::size_t size : sizes) {
    const Reservation& range = ranges.emplace_back(size);
    expect_multiple("the address", reinterpret_cast<std::uintptr_t>(range.at()), granularity());
    for (std::size_t i = 0; i + 1 < ranges.size(); ++i) {
      EXPECT_TRUE(range.at(size) <= ranges[i].at() || ranges[i].at(sizes.at(i)) <= range.at())
          << range.at() << " overlaps " << ranges[i].at();
    }
  }
}

CONFORMANCE_TEST(
    AddressReserve, AlignsAsAsked, covers("hipMemAddressReserve"),
    promises("hipMemAddressReserve gives a multiple of the alignment, for alignments up to 1 GiB.",
             hip_api("hipMemAddressReserve"))) {
  std::deque<Reservation> ranges;
  for (const std::size_t alignment : {2 * granularity(), 64 * kMiB, 1024 * kMiB, 1024 * kMiB}) {
    const Reservation& range = ranges.emplace_back(granularity(), alignment);
    expect_multiple("the address", reinterpret_cast<std::uintptr_t>(range.at()), alignment);
  }
}

// In all that is more than 48 bits can address.
CONFORMANCE_TEST(AddressFree, GivesTheAddressesBack, covers("hipMemAddressFree"),
                 promises("A range of 1 TiB can be reserved and freed 300 times over.",
                          hip_api("hipMemAddressFree")),
                 from_level(Level::standard)) {
  require_virtual_memory();
  for (int round = 0; round < 300; ++round) const Reservation range(std::size_t{1} << 40);
}

// The work is over once its event is, though its stream may still remember it.
CONFORMANCE_TEST(
    AddressFree, LeavesTheNextRangeAlone, covers("hipMemAddressFree", "hipMemUnmap"),
    promises(
        "A new reservation stays usable when a stream that worked on a freed range is destroyed.",
        hip_api("hipMemAddressReserve") + hip_api("hipMemAddressFree")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const std::size_t size = granularity();
  const PhysicalMemory memory = create_memory(size);
  Stream stream(hipStreamNonBlocking);
  {
    const Reservation first(size);
    REQUIRE_HIP(hipMemMap(to_deviceptr(first.at()), size, 0, memory, 0));
    REQUIRE_HIP(set_access(first.at(), size, hipMemAccessFlagsProtReadWrite));
    REQUIRE_HIP(hipMemsetAsync(first.at(), 0x3C, kSample, stream));
    const Event done;
    done.record(stream);
    done.synchronize();
    REQUIRE_HIP(hipMemUnmap(to_deviceptr(first.at()), size));
  }
  const Reservation next(size);
  stream.reset();
  const Mapping mapping(next.at(), size, memory);
  expect_values("bytes in the next range", read_bytes(next.at(), kSample),
                reference::Bytes(kSample, 0x3C));
}

CONFORMANCE_TEST(MemMap, GivesUsableMemory,
                 covers("hipMemCreate", "hipMemMap", "hipMemSetAccess", "hipMemUnmap"),
                 promises("Copies and kernels can use memory after hipMemMap and hipMemSetAccess, "
                          "also inside a larger range.",
                          hip_api("hipMemMap") + cuda_api("cuMemMap"))) {
  for (const std::size_t multiple : {1, 3}) {
    const std::size_t size = multiple * granularity();
    const Reservation range(size + granularity());
    const PhysicalMemory memory = create_memory(size);
    for (const std::size_t offset : {std::size_t{0}, granularity()}) {
      const Mapping mapping(range.at(offset), size, memory);
      expect_usable(range.at(offset), size);
    }
  }
}

CONFORMANCE_TEST(MemMap, MapsMoreThan4GiB, covers("hipMemCreate", "hipMemMap"),
                 promises("Both ends of one mapping of more than 4 GiB can be used.",
                          hip_api("hipMemCreate") + hip_api("hipMemMap")),
                 from_level(Level::standard)) {
  const std::size_t size = k4GiB + granularity();
  require_free_memory(k4GiB);
  const Reservation range(size);
  const PhysicalMemory memory = create_memory(size);
  const Mapping mapping(range.at(), size, memory);
  expect_usable(range.at(), size);
}

CONFORMANCE_TEST(MemMap, BytesBelongToTheMemoryAndNotToTheAddress,
                 covers("hipMemMap", "hipMemUnmap"),
                 promises("Memory keeps its bytes when it is unmapped and mapped again, at the "
                          "same address or another.",
                          cuda_api("cuMemMap") + cuda_api("cuMemUnmap"))) {
  const Reservation range(2 * granularity());
  const std::array memory{create_memory(granularity()), create_memory(granularity())};
  for (const int i : {0, 1}) {
    const Mapping mapping(range.at(), granularity(), memory.at(i));
    write_bytes(range.at(), sample(i));
  }
  for (const int i : {0, 1}) {
    const Mapping mapping(range.at(i * granularity()), granularity(), memory.at(i));
    expect_values("bytes once mapped again", read_bytes(range.at(i * granularity()), kSample),
                  sample(i));
  }
}

CONFORMANCE_TEST(
    MemMap, TwoAddressesMayShareMemory, covers("hipMemMap", "hipMemUnmap"),
    promises("With one handle mapped twice, a kernel's writes at one address show at the other.",
             cuda_guide("Virtual Memory Management"))) {
  const Reservation first(granularity());
  const Reservation second(granularity());
  const PhysicalMemory memory = create_memory(granularity());
  const Mapping lasting(first.at(), granularity(), memory);
  reference::Bytes bytes = sample(0);
  write_bytes(first.at(), bytes);
  {
    const Mapping alias(second.at(), granularity(), memory);
    enqueue_scramble(second.at(), kSample);
    scramble(bytes);
  }
  expect_values("bytes changed through the other address", read_bytes(first.at(), kSample), bytes);
}

// Two pieces of memory side by side, and `change` made to the bytes around the boundary.
void expect_spans_mappings(
    const std::function<void(void* first, reference::Bytes& model)>& change) {
  constexpr std::size_t kHalf = kSample / 2;
  const Reservation range(2 * granularity());
  const std::array memory{create_memory(granularity()), create_memory(granularity())};
  const Mapping low(range.at(), granularity(), memory[1]);
  const Mapping high(range.at(granularity()), granularity(), memory[0]);
  reference::Bytes model = sample(0);
  const auto half = [&](int i) {
    return reference::Bytes(&model[i * kHalf], &model[i * kHalf] + kHalf);
  };
  const auto address = [&](int i) { return range.at(granularity() - kHalf + i * kHalf); };
  for (const int i : {0, 1}) write_bytes(address(i), half(i));
  change(address(0), model);
  for (const int i : {0, 1})
    expect_values("bytes beside the boundary", read_bytes(address(i), kHalf), half(i));
}

CONFORMANCE_TEST(
    MemMap, KernelsSpanMappings, covers("hipMemMap"),
    promises("One kernel can read and write across the boundary of two adjacent mappings.",
             cuda_guide("Virtual Memory Management"))) {
  expect_spans_mappings([](void* first, reference::Bytes& model) {
    enqueue_scramble(first, kSample);
    scramble(model);
  });
}

CONFORMANCE_TEST(
    MemMap, CopiesSpanMappings, covers("hipMemMap", "hipMemcpy"),
    promises("One hipMemcpy can read or write across the boundary of two adjacent mappings.",
             cuda_guide("Virtual Memory Management"))) {
  expect_spans_mappings([](void* first, reference::Bytes& model) {
    expect_values("bytes read across the boundary", read_bytes(first, kSample), model);
    write_bytes(first, model = sample(1));
  });
}

CONFORMANCE_TEST(MemMap, MemsetsSpanMappings, covers("hipMemMap", "hipMemset"),
                 promises("One hipMemset can write across the boundary of two adjacent mappings.",
                          cuda_guide("Virtual Memory Management"))) {
  expect_spans_mappings([](void* first, reference::Bytes& model) {
    REQUIRE_HIP(hipMemset(first, 0x3C, kSample));
    std::ranges::fill(model, 0x3C);
  });
}

CONFORMANCE_TEST(
    MemMap, GivesDeviceMemory, covers("hipMemMap", "hipPointerGetAttributes"),
    promises("hipPointerGetAttributes describes a mapped address as memory of the handle's device.",
             hip_api("hipPointerGetAttributes"))) {
  const Reservation range(granularity());
  const PhysicalMemory memory = create_memory(granularity());
  const Mapping mapping(range.at(), granularity(), memory);
  auto got = poisoned<hipPointerAttribute_t>();
  REQUIRE_HIP(hipPointerGetAttributes(&got, range.at(100)));
  expect_number("the type", memory_type_of(got), hipMemoryTypeDevice);
  expect_number("device", got.device, settings().device);
  expect_address("devicePointer", got.devicePointer, range.at(100));
}

CONFORMANCE_TEST(MemSetAccess, SetsWhatTheGetterReturns,
                 covers("hipMemSetAccess", "hipMemGetAccess"),
                 promises("A new mapping has no access, and hipMemGetAccess then gives what was "
                          "set for that mapping alone.",
                          hip_api("hipMemSetAccess") + hip_api("hipMemGetAccess") +
                              cuda_api("cuMemUnmap"))) {
  const Reservation range(2 * granularity());
  const std::array memory{create_memory(granularity()), create_memory(granularity())};
  const Mapping changed(range.at(), granularity(), memory[0], hipMemAccessFlagsProtNone);
  const Mapping neighbour(range.at(granularity()), granularity(), memory[1]);
  expect_number("the access of a new mapping", access_to(range.at()), hipMemAccessFlagsProtNone);
  for (const hipMemAccessFlags flags :
       {hipMemAccessFlagsProtReadWrite, hipMemAccessFlagsProtRead, hipMemAccessFlagsProtNone}) {
    REQUIRE_HIP(set_access(range.at(), granularity(), flags));
    expect_number("the access", access_to(range.at()), flags);
    expect_number("the neighbour's access", access_to(range.at(granularity())),
                  hipMemAccessFlagsProtReadWrite);
  }
}

CONFORMANCE_TEST(MemSetAccess, SpansMappings, covers("hipMemSetAccess"),
                 promises("One hipMemSetAccess over two adjacent mappings makes both usable.",
                          cuda_api("cuMemSetAccess"))) {
  const Reservation range(2 * granularity());
  const std::array memory{create_memory(granularity()), create_memory(granularity())};
  const Mapping low(range.at(), granularity(), memory[0], hipMemAccessFlagsProtNone);
  const Mapping high(range.at(granularity()), granularity(), memory[1], hipMemAccessFlagsProtNone);
  REQUIRE_HIP(set_access(range.at(), 2 * granularity(), hipMemAccessFlagsProtReadWrite));
  expect_usable(range.at(), granularity());
  expect_usable(range.at(granularity()), granularity());
}

CONFORMANCE_TEST(
    MemSetAccess, ReadOnlyMemoryKeepsItsBytes, covers("hipMemSetAccess"),
    promises("After a change to hipMemAccessFlagsProtRead, a copy reads the bytes written before.",
             hip_api("hipMemSetAccess") + hip_api("hipMemAccessFlags"))) {
  const Reservation range(granularity());
  const PhysicalMemory memory = create_memory(granularity());
  const Mapping mapping(range.at(), granularity(), memory);
  write_bytes(range.at(), sample(0));
  REQUIRE_HIP(set_access(range.at(), granularity(), hipMemAccessFlagsProtRead));
  expect_values("read-only bytes", read_bytes(range.at(), kSample), sample(0));
}

CONFORMANCE_TEST(MemRelease, MemoryLastsUntilItIsUnmapped, covers("hipMemRelease"),
                 promises("Mapped memory keeps its bytes after hipMemRelease of its handle.",
                          cuda_api("cuMemRelease"))) {
  const Reservation range(granularity());
  PhysicalMemory memory = create_memory(granularity());
  const Mapping mapping(range.at(), granularity(), memory);
  write_bytes(range.at(), sample(0));
  REQUIRE_HIP(hipMemRelease(memory.release()));
  const Buffer<std::uint8_t> later_allocation(granularity());
  expect_values("bytes after the release", read_bytes(range.at(), kSample), sample(0));
}

CONFORMANCE_TEST(MemRelease, GivesMemoryBack, covers("hipMemRelease", "hipMemUnmap"),
                 promises("Memory that is unmapped and released is free again, so more than the "
                          "device has can be made in turn.",
                          cuda_api("cuMemRelease")),
                 from_level(Level::standard), runs_alone("exhausts_memory")) {
  const std::size_t piece = device_properties().totalGlobalMem / 32 / granularity() * granularity();
  const Reservation range(piece);
  for (int round = 0; round < 34; ++round) {
    const PhysicalMemory memory = create_memory(piece);
    const Mapping mapping(range.at(), piece, memory);
  }
}

CONFORMANCE_TEST(
    AllocationProperties, AreThoseOfTheHandle, covers("hipMemGetAllocationPropertiesFromHandle"),
    promises(
        "hipMemGetAllocationPropertiesFromHandle gives the properties that hipMemCreate was given.",
        hip_api("hipMemGetAllocationPropertiesFromHandle"))) {
  for (const auto handles : {hipMemHandleTypeNone, hipMemHandleTypePosixFileDescriptor}) {
    const PhysicalMemory memory = create_memory(granularity(), handles);
    hipMemAllocationProp got{};
    got.location.id = -1;
    REQUIRE_HIP(hipMemGetAllocationPropertiesFromHandle(&got, memory));
    expect_number("type", got.type, hipMemAllocationTypePinned);
    expect_number("location.type", got.location.type, hipMemLocationTypeDevice);
    expect_number("location.id", got.location.id, settings().device);
    expect_number("the requested type of handle", requested_handle_type(got), handles);
  }
}

// The handles are not released again, so that this holds whether or not the call counts them.
CONFORMANCE_TEST(RetainAllocationHandle, GivesTheHandleBehindAnAddress,
                 covers("hipMemRetainAllocationHandle"),
                 promises("For any address in a mapping, hipMemRetainAllocationHandle gives the "
                          "handle that was mapped.",
                          cuda_api("cuMemRetainAllocationHandle"))) {
  const Reservation range(2 * granularity());
  const std::array memory{create_memory(granularity()), create_memory(granularity())};
  const Mapping low(range.at(), granularity(), memory[0]);
  const Mapping high(range.at(granularity()), granularity(), memory[1]);
  for (const std::size_t offset :
       {std::size_t{0}, granularity() - 1, granularity(), granularity() + 100}) {
    Handle got{};
    REQUIRE_HIP(hipMemRetainAllocationHandle(&got, range.at(offset)));
    EXPECT_EQ(got, memory.at(offset / granularity()).get()) << "at offset " << offset;
  }
}

CONFORMANCE_TEST(
    RetainAllocationHandle, KeepsTheMemory, covers("hipMemRetainAllocationHandle"),
    promises(
        "A retained handle keeps the memory after it is unmapped and the first handle is released.",
        cuda_api("cuMemRetainAllocationHandle") + cuda_api("cuMemRelease")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const Reservation range(granularity());
  PhysicalMemory retained;
  {
    const PhysicalMemory original = create_memory(granularity());
    const Mapping mapping(range.at(), granularity(), original);
    write_bytes(range.at(), sample(0));
    REQUIRE_HIP(hipMemRetainAllocationHandle(retained.out(), range.at()));
  }
  const Mapping mapping(range.at(), granularity(), retained);
  expect_values("bytes behind the retained handle", read_bytes(range.at(), kSample), sample(0));
}

CONFORMANCE_TEST(
    ShareableHandle, LeadsToTheSameMemory,
    covers("hipMemExportToShareableHandle", "hipMemImportFromShareableHandle"),
    promises(
        "A handle imported from an exported file descriptor maps the same memory as the original.",
        hip_api("hipMemExportToShareableHandle") + hip_api("hipMemImportFromShareableHandle")),
    from_level(Level::standard)) {
  constexpr auto kType = hipMemHandleTypePosixFileDescriptor;
  const Reservation range(2 * granularity());
  const PhysicalMemory original = create_memory(granularity(), kType);
  const Mapping first(range.at(), granularity(), original);
  reference::Bytes bytes = sample(0);
  write_bytes(range.at(), bytes);

  int descriptor = -1;
  REQUIRE_HIP(hipMemExportToShareableHandle(&descriptor, original, kType, 0));
  PhysicalMemory imported;
  REQUIRE_HIP(hipMemImportFromShareableHandle(
      imported.out(), reinterpret_cast<void*>(std::intptr_t{descriptor}), kType));
  expect_number("the result of closing the descriptor", close(descriptor), 0);
  const Mapping second(range.at(granularity()), granularity(), imported);
  enqueue_scramble(range.at(granularity()), kSample);
  scramble(bytes);
  expect_values("bytes changed through the imported handle", read_bytes(range.at(), kSample),
                bytes);
}

}  // namespace
}  // namespace hipcts
