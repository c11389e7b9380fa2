#include "common/platform/memory.h"

#include "common/hip/memory_capabilities.h"
#include "tests/lifetime/rows.h"

// Allocations, registered memory, and what the runtime takes for the length of a copy.
namespace hipcts::lifetime {
namespace {

// Cycles use this many places in host memory, since a runtime may keep things by their address.
constexpr unsigned kAddresses = 4096;

void repeat_malloc(unsigned window, std::size_t size) {
  expect_no_leak_of_memory(
      window, [=](void** memory) { REQUIRE_HIP(hipMalloc(memory, size)); }, free_device_memory);
}

void repeat_host_malloc(unsigned flags) {
  expect_no_leak_of_memory(
      kUsual, [=](void** memory) { REQUIRE_HIP(hipHostMalloc(memory, kSmall, flags)); },
      free_pinned_memory);
}

void repeat_malloc_with_flags(unsigned flags) {
  const auto allocate = [=](void** memory) {
    const hipError_t result = hipExtMallocWithFlags(memory, kSmall, flags);
    skip_if_refused_for_fine_grain(result);
    require_success(result, "hipExtMallocWithFlags");
  };
  expect_no_leak_of_memory(kUsual, allocate, free_device_memory);
}

void repeat_pageable_copies(unsigned window, std::size_t size) {
  const DeviceMemory memory = allocate_device_memory(size);
  const Result result;
  const std::size_t words = size / sizeof(unsigned);
  std::vector<unsigned> pageable(words + kAddresses);
  expect_no_leak(window, [&](unsigned n) {
    unsigned* const host = &pageable[n % kAddresses];
    host[words - 1] = n;
    REQUIRE_HIP(hipMemcpy(memory, host, size, hipMemcpyHostToDevice));
    host[words - 1] = ~n;
    REQUIRE_HIP(hipMemcpy(host, memory, size, hipMemcpyDeviceToHost));
    *result.host() = host[words - 1];
    result.expect(n);
  });
}

const std::vector<Row> kMemoryRows{
    {"Malloc", {"hipMalloc", "hipFree"}, [] { repeat_malloc(kUsual, kSmall); }},
    {"MallocOfWholeBlocks",
     {"hipMalloc", "hipFree"},
     [] { repeat_malloc(kVeryCostly, kWholeBlock + kSmall); }},
    {"MallocPitch",
     {"hipMallocPitch", "hipFree"},
     [] {
       const auto allocate = [](void** memory) {
         std::size_t pitch = 0;
         REQUIRE_HIP(hipMallocPitch(memory, &pitch, kSmall, 3));
       };
       expect_no_leak_of_memory(kUsual, allocate, free_device_memory);
     }},
    {"Malloc3D",
     {"hipMalloc3D", "hipFree"},
     [] {
       const auto allocate = [](void** memory) {
         hipPitchedPtr box{};
         REQUIRE_HIP(hipMalloc3D(&box, {kSmall, 3, 2}));
         *memory = box.ptr;
       };
       expect_no_leak_of_memory(kUsual, allocate, free_device_memory);
     }},
    {"FineGrainedMemory",
     {"hipExtMallocWithFlags", "hipFree"},
     [] { repeat_malloc_with_flags(fine_grained_flag()); }},
    {"UncachedMemory",
     {"hipExtMallocWithFlags", "hipFree"},
     [] { repeat_malloc_with_flags(uncached_flag()); }},
    {"HostMalloc",
     {"hipHostMalloc", "hipHostFree"},
     [] { repeat_host_malloc(hipHostMallocDefault); }},
    {"NonCoherentHostMalloc",
     {"hipHostMalloc", "hipHostFree"},
     [] { repeat_host_malloc(hipHostMallocNonCoherent); }},
    {"MallocManaged",
     {"hipMallocManaged", "hipFree"},
     [] {
       require_managed_memory();
       expect_no_leak_of_memory(
           kUsual, [](void** memory) { REQUIRE_HIP(hipMallocManaged(memory, kSmall)); },
           free_device_memory);
     }},
    {"AdviceAndPrefetch",
     {"hipMemAdvise", "hipMemPrefetchAsync"},
     [] {
       const Buffer<unsigned> managed(kSmall, MemoryKind::managed);
       const Result result;
       const int device = settings().device;
       expect_no_leak(kUsual, [&](unsigned n) {
         REQUIRE_HIP(hipMemAdvise(managed.data(), kSmall, hipMemAdviseSetAccessedBy, device));
         REQUIRE_HIP(hipMemPrefetchAsync(managed.data(), kSmall, device, nullptr));
         result.expect_kernel_runs(n, nullptr, managed.data());
         REQUIRE_HIP(hipMemAdvise(managed.data(), kSmall, hipMemAdviseUnsetAccessedBy, device));
       });
     }},
    {"HostRegister",
     {"hipHostRegister", "hipHostGetDevicePointer", "hipHostUnregister"},
     [] {
       const Result result;
       std::vector<unsigned> pageable(kSmall + kAddresses);
       expect_no_leak(kUsual, [&](unsigned n) {
         unsigned* const host = &pageable[n % kAddresses];
         void* mapped = nullptr;
         REQUIRE_HIP(hipHostRegister(host, kSmall, hipHostRegisterMapped));
         REQUIRE_HIP(hipHostGetDevicePointer(&mapped, host, 0));
         result.expect_kernel_runs(n, nullptr, mapped);
         REQUIRE_HIP(hipHostUnregister(host));
       });
     }},
    {"SmallPageableCopies", {"hipMemcpy"}, [] { repeat_pageable_copies(kUsual, kSmall); }},
    {"LargePageableCopies",
     {"hipMemcpy"},
     [] { repeat_pageable_copies(kVeryCostly, kWholeBlock); }},
    {"MemsetAndCopies",
     {"hipMemsetD32Async", "hipMemcpyAsync", "hipMemcpy2DAsync"},
     [] {
       const Buffer<unsigned> words(2);
       const Result result;
       const Stream stream;
       constexpr std::size_t kWord = sizeof(unsigned);
       expect_no_leak(kUsual, [&](unsigned n) {
         unsigned* const first = words.data();
         REQUIRE_HIP(hipMemsetD32Async(to_deviceptr(first), n, 1, stream));
         REQUIRE_HIP(hipMemcpyAsync(first + 1, first, kWord, hipMemcpyDeviceToDevice, stream));
         REQUIRE_HIP(hipMemcpy2DAsync(result.host(), kWord, first + 1, kWord, kWord, 1,
                                      hipMemcpyDeviceToHost, stream));
         result.expect(n, stream);
       });
     }},
};

CONFORMANCE_TABLE(MemoryLifetimes) { add_rows("MemoryLifetime", kMemoryRows); }

CONFORMANCE_TEST(ResetLifetime, MemoryAndStreams, covers("hipDeviceReset"), fresh_process(),
                 from_level(Level::standard),
                 promises("hipDeviceReset gives back the device's memory and streams, each time.",
                          hip_api("hipDeviceReset"))) {
  select_test_device();
  expect_no_leak(kVeryCostly, [](unsigned n) {
    Result().expect_kernel_runs(n, Stream().release(), allocate_device_memory(kSmall).release());
    REQUIRE_HIP(hipDeviceReset());
  });
}

CONFORMANCE_TEST(ResetLifetime, Events, covers("hipDeviceReset"), fresh_process(),
                 from_level(Level::standard),
                 promises("hipDeviceReset gives back the device's events, each time.",
                          hip_api("hipDeviceReset"))) {
  select_test_device();
  expect_no_leak(kCostly, [](unsigned n) {
    Event().release();
    if ((n + 1) % kCostly == 0) REQUIRE_HIP(hipDeviceReset());
  });
}

}  // namespace
}  // namespace hipcts::lifetime
