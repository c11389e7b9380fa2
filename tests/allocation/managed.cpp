#include <unistd.h>

#include "common/check/bad_calls.h"
#include "common/check/default_streams.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "common/hip/bytes.h"
#include "common/platform/hip7_memory.h"
#include "common/platform/memory.h"

// Advice, prefetches and attachment.
namespace hipcts {
namespace {

constexpr std::size_t kPages = 6;

const Citation kRangeQuery = cuda_api("cudaMemRangeGetAttribute");

std::size_t page_size() { return sysconf(_SC_PAGESIZE); }

// Whole pages of managed memory, with a model of their bytes.
struct ManagedPages {
  explicit ManagedPages(unsigned flags = hipMemAttachGlobal)
      : model(random_values<std::uint8_t>(kPages * page_size())) {
    require_capability(device_attribute(hipDeviceAttributeConcurrentManagedAccess) != 0,
                       "concurrent access to managed memory");
    REQUIRE_HIP(hipMallocManaged(memory.out(), size(), flags));
    std::memcpy(memory, model.data(), size());
  }

  std::size_t size() const { return model.size(); }
  void* page(std::size_t index) const { return offset_by(memory, index * page_size()); }

  int attribute(hipMemRangeAttribute which, std::size_t first = 0,
                std::size_t count = kPages) const {
    auto value = poisoned<int>();
    REQUIRE_HIP(
        hipMemRangeGetAttribute(&value, sizeof value, which, page(first), count * page_size()));
    return value;
  }

  void expect_each_page(hipMemRangeAttribute which, const std::vector<int>& want) const {
    std::vector<int> got(kPages);
    for (std::size_t i = 0; i < kPages; ++i) got[i] = attribute(which, i, 1);
    expect_values("the attribute of each page", got, want);
  }

  void scramble_in(hipStream_t stream) {
    enqueue_scramble(memory, size(), stream);
    scramble(model);
  }

  void expect_modelled_bytes() const {
    synchronize();
    const auto* const bytes = static_cast<const std::uint8_t*>(memory.get());
    expect_values("managed bytes", reference::Bytes(bytes, bytes + size()), model);
  }

  reference::Bytes model;
  DeviceMemory memory;
};

// Stands for the run's device, which is not known when the table is made.
constexpr int kThisDevice = -100;

int resolved(int value) { return value == kThisDevice ? settings().device : value; }

hipMemLocation location_named(int device) {
  if (device == hipCpuDeviceId) return {hipMemLocationTypeHost, 0};
  return {hipMemLocationTypeDevice, device};
}

struct AdviseCall {
  const char* function;
  hipError_t (*invoke)(const void* address, std::size_t size, hipMemoryAdvise advice, int device);
};

constexpr AdviseCall kAdviseCalls[]{
    {"hipMemAdvise", [](const void* address, std::size_t size, hipMemoryAdvise advice,
                        int device) { return hipMemAdvise(address, size, advice, device); }},
    {"hipMemAdvise_v2",
     [](const void* address, std::size_t size, hipMemoryAdvise advice, int device) {
       return hipMemAdvise_v2(address, size, advice, location_named(device));
     }},
};

struct Advice {
  const char* name;
  hipMemoryAdvise set;
  hipMemoryAdvise unset;
  int device;
  hipMemRangeAttribute attribute;
  int when_set;
  int when_unset;
  int when_mixed;
};

constexpr Advice kAdvice[]{
    {.name = "ReadMostly",
     .set = hipMemAdviseSetReadMostly,
     .unset = hipMemAdviseUnsetReadMostly,
     .device = kThisDevice,
     .attribute = hipMemRangeAttributeReadMostly,
     .when_set = 1,
     .when_unset = 0,
     .when_mixed = 0},
    {.name = "PreferredDevice",
     .set = hipMemAdviseSetPreferredLocation,
     .unset = hipMemAdviseUnsetPreferredLocation,
     .device = kThisDevice,
     .attribute = hipMemRangeAttributePreferredLocation,
     .when_set = kThisDevice,
     .when_unset = hipInvalidDeviceId,
     .when_mixed = hipInvalidDeviceId},
    {.name = "PreferredHost",
     .set = hipMemAdviseSetPreferredLocation,
     .unset = hipMemAdviseUnsetPreferredLocation,
     .device = hipCpuDeviceId,
     .attribute = hipMemRangeAttributePreferredLocation,
     .when_set = hipCpuDeviceId,
     .when_unset = hipInvalidDeviceId,
     .when_mixed = hipInvalidDeviceId},
    {.name = "AccessedBy",
     .set = hipMemAdviseSetAccessedBy,
     .unset = hipMemAdviseUnsetAccessedBy,
     .device = kThisDevice,
     .attribute = hipMemRangeAttributeAccessedBy,
     .when_set = kThisDevice,
     .when_unset = hipInvalidDeviceId,
     .when_mixed = hipInvalidDeviceId},
    {.name = "CoarseGrain",
     .set = kSetCoarseGrain,
     .unset = kUnsetCoarseGrain,
     .device = kThisDevice,
     .attribute = kCoherencyMode,
     .when_set = kCoarseGrain,
     .when_unset = kFineGrain,
     .when_mixed = kMixedGrain},
};

void is_reported_until_unset(const AdviseCall& call, const Advice& advice) {
  const ManagedPages pages;
  expect_number("the attribute at first", pages.attribute(advice.attribute), advice.when_unset);
  require_success(call.invoke(pages.memory, pages.size(), advice.set, resolved(advice.device)),
                  call.function);
  expect_number("the attribute once set", pages.attribute(advice.attribute),
                resolved(advice.when_set));
  require_success(call.invoke(pages.memory, pages.size(), advice.unset, resolved(advice.device)),
                  call.function);
  expect_number("the attribute once unset", pages.attribute(advice.attribute), advice.when_unset);
}

void applies_to_the_pages_it_touches(const AdviseCall& call, const Advice& advice) {
  const ManagedPages pages;
  require_success(call.invoke(offset_by(pages.page(2), page_size() - 1), 2, advice.set,
                              resolved(advice.device)),
                  call.function);
  const int set = resolved(advice.when_set);
  const int unset = advice.when_unset;
  pages.expect_each_page(advice.attribute, {unset, unset, set, set, unset, unset});
  expect_number("the attribute of all pages", pages.attribute(advice.attribute), advice.when_mixed);
}

void keeps_the_bytes(const AdviseCall& call, const Advice& advice) {
  ManagedPages pages;
  for (const hipMemoryAdvise step : {advice.set, advice.unset}) {
    require_success(call.invoke(pages.memory, pages.size(), step, resolved(advice.device)),
                    call.function);
    pages.scramble_in(nullptr);
    pages.expect_modelled_bytes();
    static_cast<std::uint8_t*>(pages.memory.get())[page_size()] = ++pages.model[page_size()];
    pages.scramble_in(nullptr);
    pages.expect_modelled_bytes();
  }
}

void add_advice_tests(const AdviseCall& call, const Advice& advice) {
  const auto add = [&](const std::string& name, void (*check)(const AdviseCall&, const Advice&),
                       const Trait& covered, const Trait& promise,
                       std::source_location where = std::source_location::current()) {
    const auto body = [&call, &advice, check] {
      if (advice.set == kSetCoarseGrain) require_amd("advice on coherency");
      check(call, advice);
    };
    const Level level = &call == kAdviseCalls ? Level::smoke : Level::standard;
    add_test(test_name_for(call.function), advice.name + name,
             {covered, promise, from_level(level)}, body, where);
  };
  const std::string function = call.function;
  const Trait both = covers(function, "hipMemRangeGetAttribute");
  const Citation query =
      advice.set == kSetCoarseGrain ? hip_api("hipMemRangeCoherencyMode") : kRangeQuery;
  add("IsReportedUntilUnset", is_reported_until_unset, both,
      promises("hipMemRangeGetAttribute shows this advice just while " + function + " has it set.",
               query));
  add("AppliesToThePagesItTouches", applies_to_the_pages_it_touches, both,
      promises(function + " rounds its range outwards to the host's pages, and advises no others.",
               hip_api(function) + query));
  add("KeepsTheBytes", keeps_the_bytes, covers(function),
      promises("With this advice set or unset, the host and kernels see each other's writes.",
               cuda_guide("Unified Memory Programming")));
}

CONFORMANCE_TABLE(Advice) {
  for (const AdviseCall& call : kAdviseCalls) {
    for (const Advice& advice : kAdvice) add_advice_tests(call, advice);
    add_test(
        test_name_for(call.function), "ReadMostlyIgnoresTheDevice",
        {covers(call.function),
         promises("hipMemAdviseSetReadMostly takes effect even with a device that does not exist.",
                  cuda_api("cudaMemAdvise"))},
        [&call] {
          const ManagedPages pages;
          require_success(
              call.invoke(pages.memory, pages.size(), hipMemAdviseSetReadMostly, device_count()),
              call.function);
          expect_number("the attribute", pages.attribute(hipMemRangeAttributeReadMostly), 1);
        });
  }
}

CONFORMANCE_TEST(MemRangeGetAttribute, PadsTheListOfDevices, covers("hipMemRangeGetAttribute"),
                 promises("hipMemRangeAttributeAccessedBy pads its output with hipInvalidDeviceId, "
                          "to the size given.",
                          kRangeQuery)) {
  const ManagedPages pages;
  REQUIRE_HIP(
      hipMemAdvise(pages.memory, pages.size(), hipMemAdviseSetAccessedBy, settings().device));
  std::vector<int> devices(device_count() + 4, poisoned<int>());
  REQUIRE_HIP(hipMemRangeGetAttribute(devices.data(), (devices.size() - 1) * sizeof(int),
                                      hipMemRangeAttributeAccessedBy, pages.memory, pages.size()));
  std::vector<int> want(devices.size(), hipInvalidDeviceId);
  want.front() = settings().device;
  want.back() = poisoned<int>();
  expect_values("the devices", devices, want);
}

void expect_answers_at_once(std::size_t count) {
  const ManagedPages pages;
  const int device = settings().device;
  REQUIRE_HIP(hipMemAdvise(pages.memory, pages.size(), hipMemAdviseSetAccessedBy, device));
  REQUIRE_HIP(
      hipMemAdvise(pages.page(1), page_size(), hipMemAdviseSetPreferredLocation, hipCpuDeviceId));
  REQUIRE_HIP(hipMemAdvise(pages.page(1), page_size(), hipMemAdviseSetReadMostly, device));
  std::array attributes{hipMemRangeAttributePreferredLocation, hipMemRangeAttributeReadMostly,
                        hipMemRangeAttributeLastPrefetchLocation, hipMemRangeAttributeAccessedBy};
  std::vector<int> want{hipCpuDeviceId, 1, hipInvalidDeviceId, device};
  want.resize(count);

  std::vector<int> got(count, poisoned<int>());
  std::array<void*, 4> outputs{};
  std::array<std::size_t, 4> sizes{};
  for (std::size_t i = 0; i < count; ++i) {
    outputs.at(i) = &got[i];
    sizes.at(i) = sizeof(int);
  }
  REQUIRE_HIP(hipMemRangeGetAttributes(outputs.data(), sizes.data(), attributes.data(), count,
                                       pages.page(1), page_size()));
  expect_values("the attributes", got, want);
}

CONFORMANCE_TEST(
    MemRangeGetAttributes, AnswersEveryAttribute, covers("hipMemRangeGetAttributes"),
    promises("hipMemRangeGetAttributes writes each of four attributes to its own output.",
             hip_api("hipMemRangeGetAttributes") + kRangeQuery)) {
  expect_answers_at_once(4);
}

CONFORMANCE_TEST(MemRangeGetAttributes, AnswersFewerAttributes, covers("hipMemRangeGetAttributes"),
                 promises("hipMemRangeGetAttributes answers a list of two or three attributes.",
                          hip_api("hipMemRangeGetAttributes") + kRangeQuery)) {
  for (const std::size_t count : {2, 3}) expect_answers_at_once(count);
}

CONFORMANCE_TEST(MemRangeGetAttributes, TakesAListOfOne, covers("hipMemRangeGetAttributes"),
                 promises("hipMemRangeGetAttributes answers a list of one attribute.",
                          hip_api("hipMemRangeGetAttributes") + kRangeQuery)) {
  expect_answers_at_once(1);
}

struct PrefetchCall {
  const char* function;
  hipError_t (*invoke)(const void* address, std::size_t size, int device, hipStream_t stream);
};

constexpr PrefetchCall kPrefetchCalls[]{
    {"hipMemPrefetchAsync",
     [](const void* address, std::size_t size, int device, hipStream_t stream) {
       return hipMemPrefetchAsync(address, size, device, stream);
     }},
    {"hipMemPrefetchAsync_v2",
     [](const void* address, std::size_t size, int device, hipStream_t stream) {
       return hipMemPrefetchAsync_v2(address, size, location_named(device), 0, stream);
     }},
};

void prefetch_applies_to_just_its_pages(const PrefetchCall& call) {
  const ManagedPages pages;
  const int device = settings().device;
  require_success(call.invoke(pages.page(1), 3 * page_size(), device, nullptr), call.function);
  require_success(call.invoke(pages.page(3), 2 * page_size(), hipCpuDeviceId, nullptr),
                  call.function);
  pages.expect_modelled_bytes();
  constexpr auto kLocation = hipMemRangeAttributeLastPrefetchLocation;
  pages.expect_each_page(kLocation, {hipInvalidDeviceId, device, device, hipCpuDeviceId,
                                     hipCpuDeviceId, hipInvalidDeviceId});
  expect_number("the location of pages that differ", pages.attribute(kLocation, 1, 4),
                hipInvalidDeviceId);
}

void prefetch_keeps_the_bytes(const PrefetchCall& call, const AnyStream& stream) {
  ManagedPages pages;
  for (const int device : {settings().device, hipCpuDeviceId, settings().device}) {
    pages.scramble_in(stream);
    require_success(call.invoke(pages.memory, pages.size(), device, stream), call.function);
    pages.scramble_in(stream);
    pages.expect_modelled_bytes();
    expect_number("the location", pages.attribute(hipMemRangeAttributeLastPrefetchLocation),
                  device);
  }
}

// In the null stream the prefetch would wait for other streams, and the kernel for the prefetch.
void prefetch_stays_in_its_stream(const PrefetchCall& call) {
  ManagedPages pages;
  expect_avoids_the_null_stream(call.function, [&] {
    const hipError_t result =
        call.invoke(pages.memory, pages.size(), settings().device, hipStreamPerThread);
    pages.scramble_in(hipStreamPerThread);
    return result;
  });
  pages.expect_modelled_bytes();
}

CONFORMANCE_TABLE(Prefetches) {
  const Citation written_in = cuda_api("cudaMemPrefetchAsync") + kRangeQuery;
  for (const PrefetchCall& call : kPrefetchCalls) {
    const std::string function = call.function;
    add_test(test_name_for(function), "AppliesToJustItsPages",
             {covers(function, "hipMemRangeGetAttribute"),
              promises("Each page reports the destination of the last " + function +
                           " that included it.",
                       written_in)},
             [&call] { prefetch_applies_to_just_its_pages(call); });
    add_test_per_stream_kind(
        test_name_for(function), "KeepsTheBytes", covers(function),
        promises(function + " between two kernels loses no write, and records its destination.",
                 written_in),
        [&call](const AnyStream& stream) { prefetch_keeps_the_bytes(call, stream); });
    add_test(
        test_name_for(function), "WaitsForNoOtherStream",
        {covers(function),
         promises(function + " goes into the given stream, and waits for no other.", written_in),
         from_level(Level::standard)},
        [&call] { prefetch_stays_in_its_stream(call); });
  }
}

void expect_prefers_the_host(hipMemLocation host) {
  ManagedPages pages;
  REQUIRE_HIP(
      hipMemAdvise_v2(pages.memory.get(), pages.size(), hipMemAdviseSetPreferredLocation, host));
  expect_number("the location", pages.attribute(hipMemRangeAttributePreferredLocation),
                hipCpuDeviceId);
  pages.scramble_in(nullptr);
  pages.expect_modelled_bytes();
}

void expect_prefetches_to_the_host(hipMemLocation host) {
  ManagedPages pages;
  REQUIRE_HIP(hipMemPrefetchAsync(pages.memory, pages.size(), settings().device, nullptr));
  pages.scramble_in(nullptr);
  REQUIRE_HIP(hipMemPrefetchAsync_v2(pages.memory.get(), pages.size(), host, 0, nullptr));
  pages.expect_modelled_bytes();
  expect_number("the location", pages.attribute(hipMemRangeAttributeLastPrefetchLocation),
                hipCpuDeviceId);
}

constexpr int kAbsentNode = 12345;

CONFORMANCE_TABLE(HostLocations) {
  struct Row {
    RowName name;
    const char* words;
    hipMemLocation location;
  };
  const Row rows[] = {
      {"TheHostWithAnyId",
       "hipMemLocationTypeHost with any id",
       {hipMemLocationTypeHost, kAbsentNode}},
      {"ANumaNode", "hipMemLocationTypeHostNuma with node 0", {hipMemLocationTypeHostNuma, 0}},
      {"TheCurrentNumaNode",
       "hipMemLocationTypeHostNumaCurrent with any id",
       {hipMemLocationTypeHostNumaCurrent, kAbsentNode}},
  };
  const Citation written_in = hip_api("hipMemLocationType") + kRangeQuery;
  for (const Row& row : rows) {
    add_test(
        "MemAdvise_v2", "Prefers" + row.name,
        {covers("hipMemAdvise_v2"), from_row(row.name), from_level(Level::standard),
         promises(fmt::format("hipMemAdvise_v2 makes the host the preferred location, given {}.",
                              row.words),
                  written_in)},
        [row] { expect_prefers_the_host(row.location); });
    add_test("MemPrefetchAsync_v2", "MovesTo" + row.name,
             {covers("hipMemPrefetchAsync_v2"), from_row(row.name), from_level(Level::standard),
              promises(fmt::format("hipMemPrefetchAsync_v2 prefetches to the host, given {}.",
                                   row.words),
                       written_in)},
             [row] { expect_prefetches_to_the_host(row.location); });
  }
}

void attach_and_use(std::size_t length) {
  ManagedPages pages(hipMemAttachHost);
  const Stream stream;
  // NVIDIA's header takes the address as a hipDeviceptr_t*.
  auto* const address = static_cast<hipDeviceptr_t*>(pages.memory.get());
  for (const unsigned flags : {hipMemAttachSingle, hipMemAttachHost, hipMemAttachGlobal}) {
    REQUIRE_HIP(hipStreamAttachMemAsync(stream, address, length, flags));
    if (flags != hipMemAttachHost) pages.scramble_in(stream);
    pages.expect_modelled_bytes();
  }
}

CONFORMANCE_TEST(
    StreamAttachMemAsync, LetsTheStreamUseTheMemory,
    covers("hipStreamAttachMemAsync", "hipMallocManaged"),
    promises("A stream's kernels can use managed memory that is attached to it, or globally.",
             cuda_api("cudaStreamAttachMemAsync"))) {
  attach_and_use(kPages * page_size());
}

CONFORMANCE_TEST(
    StreamAttachMemAsync, TakesALengthOfZero, covers("hipStreamAttachMemAsync"),
    promises("hipStreamAttachMemAsync takes a length of 0 to mean the whole allocation.",
             cuda_api("cudaStreamAttachMemAsync"))) {
  attach_and_use(0);
}

// Never freed, as that would wipe the last error.
hipDeviceptr_t* managed() {
  static void* const memory = ManagedPages().memory.release();
  return static_cast<hipDeviceptr_t*>(memory);
}

hipError_t attach(hipDeviceptr_t* address, std::size_t length, unsigned flags) {
  return hipStreamAttachMemAsync(hipStreamPerThread, address, length, flags);
}

hipError_t query(void* output, std::size_t size, const void* address, std::size_t count = 4096) {
  return hipMemRangeGetAttribute(output, size, hipMemRangeAttributeReadMostly, address, count);
}

hipError_t advise_at(const void* address, hipMemLocation location,
                     hipMemoryAdvise advice = hipMemAdviseSetPreferredLocation,
                     std::size_t size = 4096) {
  return hipMemAdvise_v2(address, size, advice, location);
}

hipError_t prefetch_to(const void* address, hipMemLocation location, unsigned flags = 0,
                       std::size_t size = 4096) {
  return hipMemPrefetchAsync_v2(address, size, location, flags, nullptr);
}

CONFORMANCE_TABLE(ManagedMemoryCalls) {
  static const hipMemLocation kHost = location_named(hipCpuDeviceId);
  static const hipMemLocation kNowhere{hipMemLocationTypeInvalid, 0};
  static const hipMemLocation kUnknownNode{hipMemLocationTypeHostNuma, kAbsentNode};
  constexpr auto kPrefer = hipMemAdviseSetPreferredLocation;
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_device{hipErrorInvalidValue, hipErrorInvalidDevice};
  add_bad_calls(
      "ManagedMemory",
      {
          {"hipMemAdvise", "Null", invalid,
           [] { return hipMemAdvise(nullptr, 4096, kPrefer, hipCpuDeviceId); }},
          {"hipMemAdvise", "DeviceMemory", invalid,
           [] { return hipMemAdvise(spare_device_memory(), 4096, kPrefer, hipCpuDeviceId); }},
          {"hipMemAdvise", "ARangePastTheEnd", invalid,
           [] { return hipMemAdvise(managed(), std::size_t{1} << 46, kPrefer, hipCpuDeviceId); }},
          {"hipMemAdvise", "AnUnknownDevice", no_device,
           [] { return hipMemAdvise(managed(), 4096, kPrefer, device_count()); }},
          {"hipMemPrefetchAsync", "Null", invalid,
           [] { return hipMemPrefetchAsync(nullptr, 4096, hipCpuDeviceId, nullptr); }},
          {"hipMemPrefetchAsync", "ARangePastTheEnd", invalid,
           [] {
             return hipMemPrefetchAsync(managed(), std::size_t{1} << 46, hipCpuDeviceId, nullptr);
           }},
          {"hipMemPrefetchAsync", "AnUnknownDevice", no_device,
           [] { return hipMemPrefetchAsync(managed(), 4096, device_count(), nullptr); }},
          {"hipMemAdvise_v2", "Null", invalid, [] { return advise_at(nullptr, kHost); }},
          {"hipMemAdvise_v2", "DeviceMemory", invalid,
           [] { return advise_at(spare_device_memory(), kHost); }},
          {"hipMemAdvise_v2", "ARangePastTheEnd", invalid,
           [] { return advise_at(managed(), kHost, kPrefer, std::size_t{1} << 46); }},
          {"hipMemAdvise_v2", "AnUnknownDevice", no_device,
           [] { return advise_at(managed(), location_named(device_count())); }},
          {"hipMemAdvise_v2", "AnUnknownNumaNode", no_device,
           [] { return advise_at(managed(), kUnknownNode); }},
          {"hipMemAdvise_v2", "AnInvalidLocation", no_device,
           [] { return advise_at(managed(), kNowhere); }},
          {"hipMemPrefetchAsync_v2", "Null", invalid, [] { return prefetch_to(nullptr, kHost); }},
          {"hipMemPrefetchAsync_v2", "Flags", invalid,
           [] { return prefetch_to(managed(), kHost, 1); }},
          {"hipMemPrefetchAsync_v2", "ARangePastTheEnd", invalid,
           [] { return prefetch_to(managed(), kHost, 0, std::size_t{1} << 46); }},
          {"hipMemPrefetchAsync_v2", "AnUnknownDevice", no_device,
           [] { return prefetch_to(managed(), location_named(device_count())); }},
          {"hipMemPrefetchAsync_v2", "AnUnknownNumaNode", no_device,
           [] { return prefetch_to(managed(), kUnknownNode); }},
          {"hipMemPrefetchAsync_v2", "AnInvalidLocation", no_device,
           [] { return prefetch_to(managed(), kNowhere); }},
          {"hipMemRangeGetAttribute", "ANullOutput", invalid,
           [] { return query(nullptr, 4, managed()); }},
          {"hipMemRangeGetAttribute", "AnOutputOfAnotherSize", invalid,
           [] { return query(unread_output<std::uint64_t>(), 8, managed()); }},
          {"hipMemRangeGetAttribute", "AnEmptyRange", invalid,
           [] { return query(unread_output<int>(), 4, managed(), 0); }},
          {"hipMemRangeGetAttribute", "DeviceMemory", invalid,
           [] { return query(unread_output<int>(), 4, spare_device_memory()); }},
          {"hipMemRangeGetAttributes", "NullOutputs", invalid,
           [] {
             auto attribute = hipMemRangeAttributeReadMostly;
             std::size_t size = 4;
             return hipMemRangeGetAttributes(nullptr, &size, &attribute, 1, managed(), 4096);
           }},
          {"hipStreamAttachMemAsync", "Null", invalid,
           [] { return attach(nullptr, 4096, hipMemAttachGlobal); }},
          {"hipStreamAttachMemAsync", "UnknownFlags", invalid,
           [] { return attach(managed(), kPages * page_size(), 0x100); }},
          {"hipStreamAttachMemAsync", "PartOfAnAllocation", invalid,
           [] { return attach(managed(), page_size(), hipMemAttachGlobal); }},
      });
}

}  // namespace
}  // namespace hipcts
