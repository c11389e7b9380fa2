#include "common/check/usable.h"
#include "common/hip/devices.h"
#include "common/hip/host_link.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/hip7_memory.h"
#include "tests/virtual_memory/parts.h"

// Physical memory other than the pinned memory of the current device.
namespace hipcts {
namespace {

const Citation kHostLocation = hip_manual("Changelog, HIP 7.2") + hip_api("hipMemLocationType");

hipMemAllocationProp on_the_host() {
  hipMemAllocationProp properties = allocation_properties();
  properties.location = host_location_of_virtual_memory();
  return properties;
}

hipMemAllocationProp uncached() {
  hipMemAllocationProp properties = allocation_properties();
  properties.type = uncached_allocation_type();
  return properties;
}

// Mapped, and open to the run's device.
struct MappedMemory {
  explicit MappedMemory(const hipMemAllocationProp& properties)
      : size(3 * granularity(properties)),
        range(size),
        memory(create_memory(size, properties)),
        mapping(range.at(), size, memory) {}

  std::size_t size;
  Reservation range;
  PhysicalMemory memory;
  Mapping mapping;
};

void expect_keeps_its_bytes(const hipMemAllocationProp& properties) {
  const std::size_t size = 3 * granularity(properties);
  const Reservation range(2 * size);
  const PhysicalMemory memory = create_memory(size, properties);
  const auto bytes = random_values<std::uint8_t>(1000);
  {
    const Mapping first(range.at(), size, memory);
    expect_usable(range.at(), size);
    write_bytes(range.at(size - bytes.size()), bytes);
  }
  const Mapping second(range.at(size), size, memory);
  expect_values("bytes once mapped again",
                read_bytes(range.at(2 * size - bytes.size()), bytes.size()), bytes);
}

void expect_keeps_its_properties(const hipMemAllocationProp& properties) {
  const PhysicalMemory memory = create_memory(granularity(properties), properties);
  hipMemAllocationProp got{};
  REQUIRE_HIP(hipMemGetAllocationPropertiesFromHandle(&got, memory));
  expect_number("type", got.type, properties.type);
  expect_number("location.type", got.location.type, properties.location.type);
}

CONFORMANCE_TABLE(PhysicalMemoryKinds) {
  struct Kind {
    RowName suite;
    const char* words;
    hipMemAllocationProp (*properties)();
    Citation written_in;
  };
  const Kind kinds[] = {
      {"HostVirtualMemory", "at hipMemLocationTypeHost", on_the_host, kHostLocation},
      {"UncachedVirtualMemory", "of hipMemAllocationTypeUncached", uncached,
       hip_manual("Changelog, HIP 7.0.2")},
  };
  for (const Kind& kind : kinds) {
    add_test(kind.suite, "IsUsableAndKeepsItsBytes",
             {covers("hipMemCreate", "hipMemGetAllocationGranularity"), from_row(kind.suite),
              promises(fmt::format("Copies and kernels can use memory {}, wherever it is mapped.",
                                   kind.words),
                       kind.written_in)},
             [properties = kind.properties] { expect_keeps_its_bytes(properties()); });
    add_test(kind.suite, "KeepsItsProperties",
             {covers("hipMemGetAllocationPropertiesFromHandle"), from_row(kind.suite),
              promises(fmt::format("The handle of memory {} says so.", kind.words),
                       hip_api("hipMemGetAllocationPropertiesFromHandle"))},
             [properties = kind.properties] { expect_keeps_its_properties(properties()); });
  }
}

void open_to_the_host(const MappedMemory& mapped) {
  const hipMemAccessDesc access{host_location_of_virtual_memory(), hipMemAccessFlagsProtReadWrite};
  REQUIRE_HIP(hipMemSetAccess(to_deviceptr(mapped.range.at()), mapped.size, &access, 1));
}

CONFORMANCE_TEST(HostVirtualMemory, IsSharedByTheHostAndKernels, covers("hipMemSetAccess"),
                 from_level(Level::standard),
                 promises("Once both have access, the host and kernels see each other's writes.",
                          kHostLocation + hip_api("hipMemSetAccess"))) {
  const MappedMemory mapped(on_the_host());
  open_to_the_host(mapped);
  auto* const memory = static_cast<std::uint8_t*>(mapped.range.at());
  for (const int round : {0, 1}) {
    auto bytes = random_values<std::uint8_t>(mapped.size, round);
    std::ranges::copy(bytes, memory);
    enqueue_scramble(memory, bytes.size());
    scramble(bytes);
    synchronize();
    expect_values("bytes after a kernel", reference::Bytes(memory, memory + bytes.size()), bytes);
  }
}

CONFORMANCE_TEST(HostVirtualMemory, ReportsTheAccessOfTheHost, covers("hipMemGetAccess"),
                 from_level(Level::standard),
                 promises("hipMemGetAccess gives the access that was set for the host.",
                          kHostLocation + hip_api("hipMemGetAccess"))) {
  const MappedMemory mapped(on_the_host());
  open_to_the_host(mapped);
  const hipMemLocation host = host_location_of_virtual_memory();
  auto flags = poisoned<unsigned long long>();
  REQUIRE_HIP(hipMemGetAccess(&flags, &host, to_deviceptr(mapped.range.at())));
  expect_number("the access", flags, hipMemAccessFlagsProtReadWrite);
}

CONFORMANCE_TEST(HostVirtualMemory, IgnoresTheIdOfItsLocation, covers("hipMemCreate"),
                 from_level(Level::standard),
                 promises("hipMemCreate makes memory at hipMemLocationTypeHost whatever the id.",
                          hip_api("hipMemLocationType"))) {
  hipMemAllocationProp properties = on_the_host();
  const std::size_t size = granularity(properties);
  const Reservation range(size);
  for (const int id : {device_count(), -1}) {
    properties.location.id = id;
    const PhysicalMemory memory = create_memory(size, properties);
    const Mapping mapping(range.at(), size, memory);
    expect_usable(range.at(), size);
  }
}

std::size_t free_bytes_of(int device) {
  const OnDevice on(device);
  return free_device_bytes();
}

// Alone, since other programs change what is free.
CONFORMANCE_TEST(MemCreate, TakesMemoryFromTheDeviceNamed, covers("hipMemCreate"),
                 from_level(Level::standard), runs_alone("exhausts_memory"),
                 promises("hipMemCreate takes memory from the device in its properties, whichever "
                          "is current.",
                          hip_api("hipMemAllocationProp") + cuda_api("cuMemCreate"))) {
  constexpr std::size_t kBytes = 1024 * kMiB;
  require_virtual_memory();
  if (shares_host_memory()) throw Skip("integrated GPUs all draw on the host's memory");
  require_free_memory(kBytes);
  hipMemAllocationProp properties = allocation_properties();
  properties.location.id = other_device();
  const std::size_t before = free_bytes_of(other_device());
  const PhysicalMemory memory = create_memory(kBytes, properties);
  const std::size_t after = free_bytes_of(other_device());
  expect_at_least("the memory taken from that device", before - std::min(before, after),
                  kBytes / 2);
}

}  // namespace
}  // namespace hipcts
