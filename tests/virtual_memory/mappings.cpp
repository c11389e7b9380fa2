#include <unistd.h>

#include <deque>

#include "common/check/usable.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "tests/virtual_memory/parts.h"

// HIP's comments are brief, so most promises here are those of CUDA's cuMem calls.
namespace hipcts {
namespace {

constexpr std::size_t kSample = 4096;

reference::Bytes sample(std::uint64_t stream) {
  return random_values<std::uint8_t>(kSample, stream);
}

CONFORMANCE_TEST(AllocationGranularity, RecommendedIsAMultipleOfTheLeast,
                 covers("hipMemGetAllocationGranularity")) {
  const std::size_t least = granule();
  expect_number("the bits set in the least granularity", std::popcount(least), 1);
  const hipMemAllocationProp properties = allocation_properties();
  std::size_t recommended = 0;
  REQUIRE_HIP(hipMemGetAllocationGranularity(&recommended, &properties,
                                             hipMemAllocationGranularityRecommended));
  expect_multiple("the recommended granularity", recommended, least);
}

// The next two tests also run where the device does not report virtual memory management.
Errors results_of_a_sound_call() {
  return reports_virtual_memory() ? Errors{hipSuccess} : Errors{hipSuccess, hipErrorNotSupported};
}

CONFORMANCE_TEST(MemCreate, GivesAHandleOrIsNotSupported, covers("hipMemCreate")) {
  const hipMemAllocationProp properties = allocation_properties();
  PhysicalMemory memory;
  const hipError_t result = hipMemCreate(memory.out(), 2 * kMiB, &properties, 0);
  expect_error(result, results_of_a_sound_call(), "hipMemCreate");
  EXPECT_TRUE(result != hipSuccess || memory.get() != Handle{}) << "it gave no handle";
}

CONFORMANCE_TEST(AddressReserve, GivesAnAddressOrIsNotSupported, covers("hipMemAddressReserve")) {
  constexpr std::size_t kSize = 2 * kMiB;
  hipDeviceptr_t address{};
  const hipError_t result = hipMemAddressReserve(&address, kSize, 0, hipDeviceptr_t{}, 0);
  expect_error(result, results_of_a_sound_call(), "hipMemAddressReserve");
  if (result != hipSuccess) return;
  require_address("hipMemAddressReserve", from_deviceptr(address));
  REQUIRE_HIP(hipMemAddressFree(address, kSize));
}

CONFORMANCE_TEST(AddressReserve, GivesSeparateRanges,
                 covers("hipMemAddressReserve", "hipMemAddressFree")) {
  const std::array sizes{granule(), 3 * granule(), k4GiB + granule(), granule()};
  std::deque<Reservation> ranges;
  for (const std::size_t size : sizes) {
    const Reservation& range = ranges.emplace_back(size);
    expect_multiple("the address", reinterpret_cast<std::uintptr_t>(range.at()), granule());
    for (std::size_t i = 0; i + 1 < ranges.size(); ++i) {
      EXPECT_TRUE(range.at(size) <= ranges[i].at() || ranges[i].at(sizes.at(i)) <= range.at())
          << range.at() << " overlaps " << ranges[i].at();
    }
  }
}

CONFORMANCE_TEST(AddressReserve, AlignsAsAsked, covers("hipMemAddressReserve")) {
  std::deque<Reservation> ranges;
  for (const std::size_t alignment : {2 * granule(), 64 * kMiB, 1024 * kMiB, 1024 * kMiB}) {
    const Reservation& range = ranges.emplace_back(granule(), alignment);
    expect_multiple("the address", reinterpret_cast<std::uintptr_t>(range.at()), alignment);
  }
}

// More passes through than 48 bits can address.
CONFORMANCE_TEST(AddressFree, GivesTheAddressesBack, covers("hipMemAddressFree"),
                 from_level(Level::standard)) {
  require_virtual_memory();
  for (int round = 0; round < 300; ++round) const Reservation range(std::size_t{1} << 40);
}

// The work is over once its event is, though its stream may still remember it.
CONFORMANCE_TEST(AddressFree, LeavesTheNextRangeAlone, covers("hipMemAddressFree", "hipMemUnmap"),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const std::size_t size = granule();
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
                 covers("hipMemCreate", "hipMemMap", "hipMemSetAccess", "hipMemUnmap")) {
  for (const std::size_t granules : {1, 3}) {
    const std::size_t size = granules * granule();
    const Reservation range(size + granule());
    const PhysicalMemory memory = create_memory(size);
    for (const std::size_t offset : {std::size_t{0}, granule()}) {
      const Mapping mapping(range.at(offset), size, memory);
      expect_usable(range.at(offset), size);
    }
  }
}

CONFORMANCE_TEST(MemMap, MapsMoreThan4GiB, covers("hipMemCreate", "hipMemMap"),
                 from_level(Level::standard)) {
  const std::size_t size = k4GiB + granule();
  require_free_memory(k4GiB);
  const Reservation range(size);
  const PhysicalMemory memory = create_memory(size);
  const Mapping mapping(range.at(), size, memory);
  expect_usable(range.at(), size);
}

CONFORMANCE_TEST(MemMap, BytesBelongToTheMemoryAndNotToTheAddress,
                 covers("hipMemMap", "hipMemUnmap")) {
  const Reservation range(2 * granule());
  const std::array memory{create_memory(granule()), create_memory(granule())};
  for (const int i : {0, 1}) {
    const Mapping mapping(range.at(), granule(), memory.at(i));
    write_bytes(range.at(), sample(i));
  }
  for (const int i : {0, 1}) {
    const Mapping mapping(range.at(i * granule()), granule(), memory.at(i));
    expect_values("bytes once mapped again", read_bytes(range.at(i * granule()), kSample),
                  sample(i));
  }
}

CONFORMANCE_TEST(MemMap, TwoAddressesMayShareMemory, covers("hipMemMap", "hipMemUnmap")) {
  const Reservation first(granule());
  const Reservation second(granule());
  const PhysicalMemory memory = create_memory(granule());
  const Mapping lasting(first.at(), granule(), memory);
  reference::Bytes bytes = sample(0);
  write_bytes(first.at(), bytes);
  {
    const Mapping alias(second.at(), granule(), memory);
    enqueue_scramble(second.at(), kSample);
    scramble(bytes);
  }
  expect_values("bytes changed through the other address", read_bytes(first.at(), kSample), bytes);
}

// Two pieces of memory side by side, and `change` made to the bytes around the seam.
void expect_spans_mappings(
    const std::function<void(void* first, reference::Bytes& model)>& change) {
  constexpr std::size_t kHalf = kSample / 2;
  const Reservation range(2 * granule());
  const std::array memory{create_memory(granule()), create_memory(granule())};
  const Mapping low(range.at(), granule(), memory[1]);
  const Mapping high(range.at(granule()), granule(), memory[0]);
  reference::Bytes model = sample(0);
  const auto half = [&](int i) {
    return reference::Bytes(&model[i * kHalf], &model[i * kHalf] + kHalf);
  };
  const auto address = [&](int i) { return range.at(granule() - kHalf + i * kHalf); };
  for (const int i : {0, 1}) write_bytes(address(i), half(i));
  change(address(0), model);
  for (const int i : {0, 1})
    expect_values("bytes beside the seam", read_bytes(address(i), kHalf), half(i));
}

CONFORMANCE_TEST(MemMap, KernelsSpanMappings, covers("hipMemMap")) {
  expect_spans_mappings([](void* first, reference::Bytes& model) {
    enqueue_scramble(first, kSample);
    scramble(model);
  });
}

CONFORMANCE_TEST(MemMap, CopiesSpanMappings, covers("hipMemMap", "hipMemcpy")) {
  expect_spans_mappings([](void* first, reference::Bytes& model) {
    expect_values("bytes read across the seam", read_bytes(first, kSample), model);
    write_bytes(first, model = sample(1));
  });
}

CONFORMANCE_TEST(MemMap, MemsetsSpanMappings, covers("hipMemMap", "hipMemset")) {
  expect_spans_mappings([](void* first, reference::Bytes& model) {
    REQUIRE_HIP(hipMemset(first, 0x3C, kSample));
    std::ranges::fill(model, 0x3C);
  });
}

CONFORMANCE_TEST(MemMap, GivesDeviceMemory, covers("hipMemMap", "hipPointerGetAttributes")) {
  const Reservation range(granule());
  const PhysicalMemory memory = create_memory(granule());
  const Mapping mapping(range.at(), granule(), memory);
  auto got = poisoned<hipPointerAttribute_t>();
  REQUIRE_HIP(hipPointerGetAttributes(&got, range.at(100)));
  expect_number("the type", memory_type_of(got), hipMemoryTypeDevice);
  expect_number("device", got.device, settings().device);
  expect_address("devicePointer", got.devicePointer, range.at(100));
}

std::uint64_t access_to(void* address) {
  auto flags = poisoned<unsigned long long>();
  const hipMemLocation location{hipMemLocationTypeDevice, settings().device};
  REQUIRE_HIP(hipMemGetAccess(&flags, &location, to_deviceptr(address)));
  return flags;
}

CONFORMANCE_TEST(MemSetAccess, SetsWhatTheGetterReturns,
                 covers("hipMemSetAccess", "hipMemGetAccess")) {
  const Reservation range(2 * granule());
  const std::array memory{create_memory(granule()), create_memory(granule())};
  const Mapping changed(range.at(), granule(), memory[0], hipMemAccessFlagsProtNone);
  const Mapping neighbour(range.at(granule()), granule(), memory[1]);
  expect_number("the access of a new mapping", access_to(range.at()), hipMemAccessFlagsProtNone);
  for (const hipMemAccessFlags flags :
       {hipMemAccessFlagsProtReadWrite, hipMemAccessFlagsProtRead, hipMemAccessFlagsProtNone}) {
    REQUIRE_HIP(set_access(range.at(), granule(), flags));
    expect_number("the access", access_to(range.at()), flags);
    expect_number("the neighbour's access", access_to(range.at(granule())),
                  hipMemAccessFlagsProtReadWrite);
  }
}

CONFORMANCE_TEST(MemSetAccess, SpansMappings, covers("hipMemSetAccess")) {
  const Reservation range(2 * granule());
  const std::array memory{create_memory(granule()), create_memory(granule())};
  const Mapping low(range.at(), granule(), memory[0], hipMemAccessFlagsProtNone);
  const Mapping high(range.at(granule()), granule(), memory[1], hipMemAccessFlagsProtNone);
  REQUIRE_HIP(set_access(range.at(), 2 * granule(), hipMemAccessFlagsProtReadWrite));
  expect_usable(range.at(), granule());
  expect_usable(range.at(granule()), granule());
}

CONFORMANCE_TEST(MemSetAccess, ReadOnlyMemoryKeepsItsBytes, covers("hipMemSetAccess")) {
  const Reservation range(granule());
  const PhysicalMemory memory = create_memory(granule());
  const Mapping mapping(range.at(), granule(), memory);
  write_bytes(range.at(), sample(0));
  REQUIRE_HIP(set_access(range.at(), granule(), hipMemAccessFlagsProtRead));
  expect_values("read-only bytes", read_bytes(range.at(), kSample), sample(0));
}

CONFORMANCE_TEST(MemRelease, MemoryLastsUntilItIsUnmapped, covers("hipMemRelease")) {
  const Reservation range(granule());
  PhysicalMemory memory = create_memory(granule());
  const Mapping mapping(range.at(), granule(), memory);
  write_bytes(range.at(), sample(0));
  REQUIRE_HIP(hipMemRelease(memory.release()));
  const Buffer<std::uint8_t> newcomer(granule());
  expect_values("bytes after the release", read_bytes(range.at(), kSample), sample(0));
}

// More than the device has passes through, with little of it held at once, unless it leaks.
CONFORMANCE_TEST(MemRelease, GivesMemoryBack, covers("hipMemRelease", "hipMemUnmap"),
                 from_level(Level::standard), runs_alone("exhausts_memory")) {
  const std::size_t piece = device_properties().totalGlobalMem / 32 / granule() * granule();
  const Reservation range(piece);
  for (int round = 0; round < 34; ++round) {
    const PhysicalMemory memory = create_memory(piece);
    const Mapping mapping(range.at(), piece, memory);
  }
}

CONFORMANCE_TEST(AllocationProperties, AreThoseOfTheHandle,
                 covers("hipMemGetAllocationPropertiesFromHandle")) {
  for (const auto handles : {hipMemHandleTypeNone, hipMemHandleTypePosixFileDescriptor}) {
    const PhysicalMemory memory = create_memory(granule(), handles);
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
                 covers("hipMemRetainAllocationHandle")) {
  const Reservation range(2 * granule());
  const std::array memory{create_memory(granule()), create_memory(granule())};
  const Mapping low(range.at(), granule(), memory[0]);
  const Mapping high(range.at(granule()), granule(), memory[1]);
  for (const std::size_t offset : {std::size_t{0}, granule() - 1, granule(), granule() + 100}) {
    Handle got{};
    REQUIRE_HIP(hipMemRetainAllocationHandle(&got, range.at(offset)));
    EXPECT_EQ(got, memory.at(offset / granule()).get()) << "at offset " << offset;
  }
}

// The retained handle is the only thing that keeps the memory once it is unmapped.
CONFORMANCE_TEST(RetainAllocationHandle, KeepsTheMemory, covers("hipMemRetainAllocationHandle"),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const Reservation range(granule());
  PhysicalMemory retained;
  {
    const PhysicalMemory original = create_memory(granule());
    const Mapping mapping(range.at(), granule(), original);
    write_bytes(range.at(), sample(0));
    REQUIRE_HIP(hipMemRetainAllocationHandle(retained.out(), range.at()));
  }
  const Mapping mapping(range.at(), granule(), retained);
  expect_values("bytes behind the retained handle", read_bytes(range.at(), kSample), sample(0));
}

CONFORMANCE_TEST(ShareableHandle, LeadsToTheSameMemory,
                 covers("hipMemExportToShareableHandle", "hipMemImportFromShareableHandle"),
                 from_level(Level::standard)) {
  constexpr auto kType = hipMemHandleTypePosixFileDescriptor;
  const Reservation range(2 * granule());
  const PhysicalMemory original = create_memory(granule(), kType);
  const Mapping first(range.at(), granule(), original);
  reference::Bytes bytes = sample(0);
  write_bytes(range.at(), bytes);

  int descriptor = -1;
  REQUIRE_HIP(hipMemExportToShareableHandle(&descriptor, original, kType, 0));
  PhysicalMemory imported;
  REQUIRE_HIP(hipMemImportFromShareableHandle(
      imported.out(), reinterpret_cast<void*>(std::intptr_t{descriptor}), kType));
  expect_number("the result of closing the descriptor", close(descriptor), 0);
  const Mapping second(range.at(granule()), granule(), imported);
  enqueue_scramble(range.at(granule()), kSample);
  scramble(bytes);
  expect_values("bytes changed through the imported handle", read_bytes(range.at(), kSample),
                bytes);
}

}  // namespace
}  // namespace hipcts
