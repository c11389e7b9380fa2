#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/memory.h"

// What the runtime says about an address. The types of the answers are those that CUDA documents.
namespace hipcts {
namespace {

constexpr std::size_t kQueriedSize = 3 * 4096;
constexpr std::array kOffsets{std::size_t{0}, std::size_t{1}, std::size_t{4097}, kQueriedSize - 1};

hipError_t unregister_and_delete(void* memory) {
  const hipError_t result = hipHostUnregister(memory);
  operator delete(memory, std::align_val_t{4096});
  return result;
}

// One whole allocation, as the host and as kernels address it.
struct Allocation {
  explicit Allocation(MemoryKind kind) : kind(kind) {
    if (kind == MemoryKind::device) {
      REQUIRE_HIP(hipMalloc(on_device.out(), kQueriedSize));
      base = device = on_device;
    } else if (kind == MemoryKind::managed) {
      require_managed_memory();
      REQUIRE_HIP(hipMallocManaged(on_device.out(), kQueriedSize, hipMemAttachGlobal));
      base = device = host = on_device;
    } else if (kind == MemoryKind::pinned) {
      REQUIRE_HIP(hipHostMalloc(pinned.out(), kQueriedSize, hipHostMallocMapped));
      base = device = host = pinned;
    } else {
      base = host = *registered.out() = operator new(kQueriedSize, std::align_val_t{4096});
      REQUIRE_HIP(hipHostRegister(host, kQueriedSize, hipHostRegisterMapped));
      REQUIRE_HIP(hipHostGetDevicePointer(&device, host, 0));
    }
  }

  MemoryKind kind;
  void* base = nullptr;  // what a program has
  void* host = nullptr;
  void* device = nullptr;
  DeviceMemory on_device;
  PinnedMemory pinned;
  Owned<void*, unregister_and_delete> registered;
};

// A byte of an allocation.
struct Byte {
  const Allocation& allocation;
  std::size_t offset;

  void* address() const { return offset_by(allocation.base, offset); }
  void* on_host() const {
    return allocation.host == nullptr ? nullptr : offset_by(allocation.host, offset);
  }
  void* on_device() const { return offset_by(allocation.device, offset); }
  bool is_managed() const { return allocation.kind == MemoryKind::managed; }
};

hipPointerAttribute_t attributes_of(const void* address) {
  auto attributes = poisoned<hipPointerAttribute_t>();
  REQUIRE_HIP(hipPointerGetAttributes(&attributes, address));
  return attributes;
}

void describes_where_it_is(const Byte& byte) {
  const hipPointerAttribute_t got = attributes_of(byte.address());
  const hipMemoryType unmanaged =
      byte.on_host() == nullptr ? hipMemoryTypeDevice : hipMemoryTypeHost;
  expect_number("the type", memory_type_of(got),
                byte.is_managed() ? type_of_managed_memory() : unmanaged);
  expect_number("device", got.device, settings().device);
  expect_address("devicePointer", got.devicePointer, byte.on_device());
  expect_address("hostPointer", got.hostPointer, byte.on_host());
  expect_number("isManaged", got.isManaged, byte.is_managed());
}

// A number or an address, which the output holds once the call has written `size` bytes at most.
struct Answer {
  hipPointer_attribute attribute;
  const char* name;
  std::uint64_t want;
  std::size_t size;
};

std::vector<Answer> answers_for(const Byte& byte) {
  const auto number = [](const void* address) { return reinterpret_cast<std::uintptr_t>(address); };
  std::vector<Answer> answers{
      {HIP_POINTER_ATTRIBUTE_DEVICE_POINTER, "DEVICE_POINTER", number(byte.on_device()), 8},
      {HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL, "DEVICE_ORDINAL",
       static_cast<unsigned>(settings().device), 4},
      {HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, "RANGE_START_ADDR", number(byte.allocation.base), 8},
      // No document gives the width of these three, so only their low bytes start out wrong.
      {HIP_POINTER_ATTRIBUTE_RANGE_SIZE, "RANGE_SIZE", kQueriedSize, 4},
      {HIP_POINTER_ATTRIBUTE_IS_MANAGED, "IS_MANAGED", byte.is_managed(), 1},
      {HIP_POINTER_ATTRIBUTE_MAPPED, "MAPPED", 1, 1},
  };
  if (byte.on_host() != nullptr) {
    answers.push_back(
        {HIP_POINTER_ATTRIBUTE_HOST_POINTER, "HOST_POINTER", number(byte.on_host()), 8});
  }
  if (!byte.is_managed()) {
    const DriverMemoryType type = byte.on_host() == nullptr ? kDeviceMemory : kHostMemory;
    answers.push_back({HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, "MEMORY_TYPE", type, 4});
  }
  return answers;
}

std::uint64_t poisoned_output(const Answer& answer) {
  return poisoned<std::uint64_t>() >> (64 - 8 * answer.size);
}

void answers_one_attribute(const Byte& byte) {
  for (const Answer& answer : answers_for(byte)) {
    std::uint64_t got = poisoned_output(answer);
    REQUIRE_HIP(hipPointerGetAttribute(&got, answer.attribute, to_deviceptr(byte.address())));
    expect_number(answer.name, got, answer.want);
  }
}

void answers_many_attributes(const Byte& byte) {
  const std::vector<Answer> answers = answers_for(byte);
  std::array<hipPointer_attribute, 8> attributes{};
  std::array<std::uint64_t, 8> got{};
  std::array<void*, 8> outputs{};
  for (std::size_t i = 0; i < answers.size(); ++i) {
    attributes.at(i) = answers[i].attribute;
    outputs[i] = &(got[i] = poisoned_output(answers[i]));
  }
  REQUIRE_HIP(hipDrvPointerGetAttributes(answers.size(), attributes.data(), outputs.data(),
                                         to_deviceptr(byte.address())));
  for (std::size_t i = 0; i < answers.size(); ++i)
    expect_number(answers[i].name, got[i], answers[i].want);
}

void gives_the_range(const Byte& byte) {
  auto base = poisoned<hipDeviceptr_t>();
  auto size = poisoned<std::size_t>();
  const hipError_t result = hipMemGetAddressRange(&base, &size, to_deviceptr(byte.on_device()));
  // No document says that the call knows other memory than the device's.
  const Errors allowed = byte.allocation.kind == MemoryKind::device
                             ? Errors{hipSuccess}
                             : Errors{hipSuccess, hipErrorNotFound, hipErrorInvalidDevicePointer};
  expect_error(result, allowed, "hipMemGetAddressRange");
  if (result != hipSuccess) return;
  expect_address("the base", from_deviceptr(base), byte.allocation.device);
  expect_number("the size", size, kQueriedSize);
}

void gives_the_size(const Byte& byte) {
  auto size = poisoned<std::size_t>();
  REQUIRE_HIP(hipMemPtrGetInfo(byte.address(), &size));
  expect_number("the size", size, kQueriedSize);
}

struct PointerQuery {
  RowName function;
  const char* gives;
  Citation written_in;
  void (*check)(const Byte&);
};

CONFORMANCE_TABLE(PointerQueries) {
  const PointerQuery queries[] = {
      {"hipPointerGetAttributes", "the type, device and both pointers",
       hip_api("hipPointerGetAttributes") + cuda_api("cudaPointerGetAttributes"),
       describes_where_it_is},
      {"hipPointerGetAttribute", "each attribute", cuda_api("cuPointerGetAttribute"),
       answers_one_attribute},
      {"hipDrvPointerGetAttributes", "several attributes at once",
       cuda_api("cuPointerGetAttributes"), answers_many_attributes},
      {"hipMemGetAddressRange", "the base and size, or outside device memory hipErrorNotFound,",
       hip_api("hipMemGetAddressRange") + cuda_api("cuMemGetAddressRange"), gives_the_range},
      {"hipMemPtrGetInfo", "the allocation's size", hip_api("hipMemPtrGetInfo"), gives_the_size},
  };
  for (const PointerQuery& query : queries) {
    const std::string& function = query.function;
    const Trait promise =
        promises(fmt::format("{} gives {} for any byte of an allocation.", function, query.gives),
                 query.written_in);
    for (const MemoryKind kind :
         {MemoryKind::device, MemoryKind::pinned, MemoryKind::registered, MemoryKind::managed}) {
      add_test(test_name_for(function), fmt::format("Describes{}Memory", name_of(kind)),
               {covers(function), promise, from_row(query.function)}, [check = query.check, kind] {
                 const Allocation allocation(kind);
                 for (const std::size_t offset : kOffsets) {
                   SCOPED_TRACE(fmt::format("at offset {}", offset));
                   check({allocation, offset});
                 }
               });
    }
  }
}

// Until HIP 6 the answer was an error, as in CUDA 10.
CONFORMANCE_TEST(
    PointerGetAttributes, KnowsNothingOfPlainOrFreedMemory, covers("hipPointerGetAttributes"),
    promises("hipPointerGetAttributes refuses plain or freed memory, or calls it unregistered.",
             hip_api("hipPointerGetAttributes") + cuda_api("cudaPointerGetAttributes"))) {
  const std::vector<int> plain(1000);
  const void* const freed = allocate_device_memory(kQueriedSize).get();
  for (const void* address : {static_cast<const void*>(plain.data()), freed}) {
    auto got = poisoned<hipPointerAttribute_t>();
    const hipError_t result = hipPointerGetAttributes(&got, address);
    expect_error(result, {hipSuccess, hipErrorInvalidValue}, "hipPointerGetAttributes");
    if (result != hipSuccess) continue;
    EXPECT_TRUE(has_unregistered_type(got)) << "the type is " << memory_type_of(got);
    expect_address("devicePointer", got.devicePointer, nullptr);
  }
}

CONFORMANCE_TEST(PointerGetAttributes, GivesTheFlagsOfTheAllocation,
                 covers("hipPointerGetAttributes"),
                 promises("allocationFlags holds the flags that hipHostMalloc was given.",
                          hip_api("hipPointerAttribute_t"))) {
  require_amd("allocationFlags");
  constexpr unsigned kFlags = hipHostMallocPortable | hipHostMallocMapped;
  PinnedMemory memory;
  REQUIRE_HIP(hipHostMalloc(memory.out(), kQueriedSize, kFlags));
  expect_number("allocationFlags", attributes_of(memory).allocationFlags, kFlags);
}

std::uint64_t attribute_of(const void* address, hipPointer_attribute attribute,
                           std::uint64_t output = 0) {
  REQUIRE_HIP(hipPointerGetAttribute(&output, attribute, to_deviceptr(address)));
  return output;
}

CONFORMANCE_TEST(
    PointerGetAttribute, GivesEachAllocationItsOwnId, covers("hipPointerGetAttribute"),
    promises(
        "HIP_POINTER_ATTRIBUTE_BUFFER_ID is the same throughout an allocation, and never reused.",
        cuda_api("cuPointerGetAttribute"))) {
  std::vector<std::uint64_t> ids;
  for (int i = 0; i < 8; ++i) {
    const Allocation allocation(i % 2 == 0 ? MemoryKind::device : MemoryKind::pinned);
    const std::uint64_t id = attribute_of(allocation.base, HIP_POINTER_ATTRIBUTE_BUFFER_ID);
    expect_number(
        "the id of the last byte",
        attribute_of(offset_by(allocation.base, kQueriedSize - 1), HIP_POINTER_ATTRIBUTE_BUFFER_ID),
        id);
    expect_number("the count of earlier allocations with this id", std::ranges::count(ids, id), 0);
    ids.push_back(id);
  }
}

CONFORMANCE_TEST(PointerGetAttribute, WritesAll64BitsOfAnId, covers("hipPointerGetAttribute"),
                 promises("HIP_POINTER_ATTRIBUTE_BUFFER_ID is written as an unsigned long long.",
                          cuda_api("cuPointerGetAttribute"))) {
  const DeviceMemory memory = allocate_device_memory(kQueriedSize);
  expect_number("the id over a poisoned output",
                attribute_of(memory, HIP_POINTER_ATTRIBUTE_BUFFER_ID, poisoned<std::uint64_t>()),
                attribute_of(memory, HIP_POINTER_ATTRIBUTE_BUFFER_ID));
}

CONFORMANCE_TEST(
    PointerGetAttribute, GivesSizesPast32Bits, covers("hipPointerGetAttribute"),
    from_level(Level::standard),
    promises(
        "HIP_POINTER_ATTRIBUTE_RANGE_SIZE is the whole size of an allocation of more than 4 GiB.",
        hip_api("hipPointer_attribute") + cuda_api("cuPointerGetAttribute"))) {
  require_free_memory(k4GiB);
  const DeviceMemory memory = allocate_device_memory(k4GiB + 2 * kMiB);
  expect_number("RANGE_SIZE",
                attribute_of(offset_by(memory, k4GiB + 1), HIP_POINTER_ATTRIBUTE_RANGE_SIZE),
                k4GiB + 2 * kMiB);
}

CONFORMANCE_TEST(MemGetAddressRange, GivesSizesPast32Bits, covers("hipMemGetAddressRange"),
                 from_level(Level::standard),
                 promises("hipMemGetAddressRange gives the base and size for a byte more than 4 "
                          "GiB into an allocation.",
                          hip_api("hipMemGetAddressRange"))) {
  require_free_memory(k4GiB);
  const DeviceMemory memory = allocate_device_memory(k4GiB + 2 * kMiB);
  hipDeviceptr_t base{};
  std::size_t size = 0;
  REQUIRE_HIP(hipMemGetAddressRange(&base, &size, to_deviceptr(offset_by(memory, k4GiB + 1))));
  expect_address("the base", from_deviceptr(base), memory);
  expect_number("the size", size, k4GiB + 2 * kMiB);
}

CONFORMANCE_TEST(
    MemGetAddressRange, IgnoresANullOutput, covers("hipMemGetAddressRange"),
    from_level(Level::standard),
    promises("hipMemGetAddressRange skips an output that is null, and writes the other.",
             cuda_api("cuMemGetAddressRange"))) {
  const DeviceMemory memory = allocate_device_memory(kQueriedSize);
  hipDeviceptr_t base{};
  std::size_t size = 0;
  REQUIRE_HIP(hipMemGetAddressRange(&base, nullptr, to_deviceptr(offset_by(memory, 1))));
  REQUIRE_HIP(hipMemGetAddressRange(nullptr, &size, to_deviceptr(offset_by(memory, 1))));
  expect_address("the base", from_deviceptr(base), memory);
  expect_number("the size", size, kQueriedSize);
}

CONFORMANCE_TEST(PointerSetAttribute, SetsWhatTheGetterReturns,
                 covers("hipPointerSetAttribute", "hipPointerGetAttribute"),
                 promises("hipPointerSetAttribute sets and clears "
                          "HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS of one allocation.",
                          cuda_api("cuPointerSetAttribute"))) {
  const DeviceMemory memory = allocate_device_memory(kQueriedSize);
  const DeviceMemory other = allocate_device_memory(kQueriedSize);
  for (const unsigned value : {1, 0}) {
    REQUIRE_HIP(
        hipPointerSetAttribute(&value, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, to_deviceptr(memory)));
    expect_number("SYNC_MEMOPS", attribute_of(memory, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, 1 - value),
                  value);
    expect_number("SYNC_MEMOPS of another allocation",
                  attribute_of(other, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, 1), 0);
  }
}

CONFORMANCE_TABLE(BadPointerQueries) {
  static std::uint64_t word = 1;
  static void* output = &word;
  static auto type = HIP_POINTER_ATTRIBUTE_MEMORY_TYPE;
  static auto unknown = static_cast<hipPointer_attribute>(0);
  static constexpr auto spare = [] { return to_deviceptr(spare_device_memory()); };
  static const auto kPlain = poisoned<std::array<std::uint64_t, 32>>();
  static constexpr auto plain = [] { return to_deviceptr(&kPlain); };
  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "PointerQuery",
      {
          {"hipPointerGetAttributes", "ANullOutput", invalid,
           [] { return hipPointerGetAttributes(nullptr, spare_device_memory()); }},
          {"hipPointerGetAttribute", "ANullOutput", invalid,
           [] { return hipPointerGetAttribute(nullptr, type, spare()); }},
          {"hipPointerGetAttribute", "PlainMemory", invalid,
           [] { return hipPointerGetAttribute(&word, type, plain()); }},
          {"hipPointerGetAttribute", "AnUnknownAttribute", invalid,
           [] { return hipPointerGetAttribute(&word, unknown, spare()); }},
          {"hipPointerGetAttribute", "TheHostPointerOfDeviceMemory", invalid,
           [] {
             return hipPointerGetAttribute(&word, HIP_POINTER_ATTRIBUTE_HOST_POINTER, spare());
           }},
          {"hipDrvPointerGetAttributes", "NullAttributes", invalid,
           [] { return hipDrvPointerGetAttributes(1, nullptr, &output, spare()); }},
          {"hipDrvPointerGetAttributes", "NullOutputs", invalid,
           [] { return hipDrvPointerGetAttributes(1, &type, nullptr, spare()); }},
          {"hipDrvPointerGetAttributes", "AnUnknownAttribute", invalid,
           [] { return hipDrvPointerGetAttributes(1, &unknown, &output, spare()); }},
          {"hipPointerSetAttribute", "ANullValue", invalid,
           [] {
             return hipPointerSetAttribute(nullptr, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, spare());
           }},
          {"hipPointerSetAttribute", "AReadOnlyAttribute", invalid,
           [] { return hipPointerSetAttribute(&(word = 1), type, spare()); }},
          {"hipMemGetAddressRange",
           "PlainMemory",
           {hipErrorNotFound, hipErrorInvalidDevicePointer},
           [] {
             return hipMemGetAddressRange(unread_output<hipDeviceptr_t>(),
                                          unread_output<std::size_t>(), plain());
           }},
          {"hipMemPtrGetInfo", "PlainMemory", invalid,
           [] { return hipMemPtrGetInfo(&word, unread_output<std::size_t>()); }},
          {"hipMemPtrGetInfo", "ANullOutput", invalid,
           [] { return hipMemPtrGetInfo(spare_device_memory(), nullptr); }},
      });
}

}  // namespace
}  // namespace hipcts
