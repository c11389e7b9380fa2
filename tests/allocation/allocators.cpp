#include <map>

#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/errors.h"
#include "common/platform/memory.h"
#include "tests/allocation/platform.h"

// What every call that allocates a run of bytes promises, and the call that frees them.
namespace hipcts {
namespace {

struct FreeCall {
  const char* function;
  hipError_t (*invoke)(void*);
};

constexpr FreeCall kFree{"hipFree", [](void* memory) { return hipFree(memory); }};
constexpr FreeCall kHostFree{"hipHostFree", [](void* memory) { return hipHostFree(memory); }};
constexpr FreeCall kFreeHost{"hipFreeHost", [](void* memory) { return hipFreeHost(memory); }};

struct Allocator {
  const char* function;
  const char* variant;  // ends the suite's name, for flags other than the default
  MemoryKind kind;
  FreeCall free;
  hipError_t (*allocate)(void**, std::size_t);
};

constexpr Allocator kAllocators[]{
    {"hipMalloc", "", MemoryKind::device, kFree,
     [](void** out, std::size_t size) { return hipMalloc(out, size); }},
    {"hipExtMallocWithFlags", "", MemoryKind::device, kFree,
     [](void** out, std::size_t size) { return hipExtMallocWithFlags(out, size, 0); }},
    {"hipExtMallocWithFlags", "FineGrained", MemoryKind::device, kFree,
     [](void** out, std::size_t size) {
       return hipExtMallocWithFlags(out, size, fine_grained_flag());
     }},
    {"hipExtMallocWithFlags", "Uncached", MemoryKind::device, kFree,
     [](void** out, std::size_t size) {
       return hipExtMallocWithFlags(out, size, uncached_flag());
     }},
    {"hipHostMalloc", "", MemoryKind::pinned, kHostFree,
     [](void** out, std::size_t size) { return hipHostMalloc(out, size, hipHostMallocDefault); }},
    {"hipHostMalloc", "NonCoherent", MemoryKind::pinned, kHostFree,
     [](void** out, std::size_t size) {
       return hipHostMalloc(out, size, hipHostMallocNonCoherent);
     }},
    {"hipHostMalloc", "Uncached", MemoryKind::pinned, kHostFree,
     [](void** out, std::size_t size) {
       return hipHostMalloc(out, size, where_applicable(host_malloc_uncached_flag()));
     }},
    {"hipHostAlloc", "Uncached", MemoryKind::pinned, kFreeHost,
     [](void** out, std::size_t size) {
       return hipHostAlloc(out, size, where_applicable(host_malloc_uncached_flag()));
     }},
    {"hipHostAlloc", "", MemoryKind::pinned, kFreeHost,
     [](void** out, std::size_t size) { return hipHostAlloc(out, size, hipHostMallocDefault); }},
    {"hipMallocHost", "", MemoryKind::pinned, kFreeHost,
     [](void** out, std::size_t size) { return hipMallocHost(out, size); }},
    {"hipMemAllocHost", "", MemoryKind::pinned, kHostFree,
     [](void** out, std::size_t size) { return hipMemAllocHost(out, size); }},
    {"hipMallocManaged", "", MemoryKind::managed, kFree,
     [](void** out, std::size_t size) { return hipMallocManaged(out, size, hipMemAttachGlobal); }},
};

void* allocate(const Allocator& allocator, std::size_t size) {
  if (allocator.kind == MemoryKind::managed) {
    require_managed_memory();
  }
  void* memory = poisoned<void*>();
  const hipError_t result = allocator.allocate(&memory, size);
  if (allocator.kind == MemoryKind::device && *allocator.variant != '\0') {
    skip_if_refused_for_fine_grain(result);
  }
  require_success(result, allocator.function);
  require_address(allocator.function, memory);
  return memory;
}

void release(const Allocator& allocator, void* memory) {
  expect_success(allocator.free.invoke(memory), allocator.free.function);
}

// All are live at once, so two that overlap overwrite each other's bytes.
void gives_separate_memory_of_every_size(const Allocator& allocator) {
  std::vector<std::size_t> sizes{1, 3, 255, 256, 257, 4095, 4096, 4097, 65537};
  if (settings().level != Level::smoke) sizes.insert(sizes.end(), {2 * kMiB - 1, 2 * kMiB + 1});
  std::map<std::size_t, void*> live;
  for (const std::size_t size : sizes) {
    void* const memory = live[size] = allocate(allocator, size);
    // CUDA promises 256 bytes for device memory, and otherwise enough for any variable.
    expect_multiple("the address", reinterpret_cast<std::uintptr_t>(memory),
                    allocator.kind == MemoryKind::device ? 256 : alignof(double4));
    expect_usable(memory, size);
    write_bytes(memory, random_values<std::uint8_t>(size, size));
  }
  for (const auto& [size, memory] : live) {
    expect_values(fmt::format("an allocation of {} bytes", size), read_bytes(memory, size),
                  random_values<std::uint8_t>(size, size));
    release(allocator, memory);
    expect_not_allocated(memory);
  }
}

void gives_memory_that_the_host_reaches(const Allocator& allocator) {
  auto bytes = random_values<std::uint8_t>(10'000);
  auto* const memory = static_cast<std::uint8_t*>(allocate(allocator, bytes.size()));
  // Some machines let the host reach device memory too, and on the others the attempt would crash.
  auto attributes = poisoned<hipPointerAttribute_t>();
  REQUIRE_HIP(hipPointerGetAttributes(&attributes, memory));
  const bool reachable = expect_address("hostPointer", attributes.hostPointer, memory);
  for (int round = 0; reachable && round < 2; ++round) {
    std::ranges::copy(bytes, memory);
    enqueue_scramble(memory, bytes.size());
    scramble(bytes);
    synchronize();
    expect_values("bytes after a kernel", reference::Bytes(memory, memory + bytes.size()), bytes);
    std::ranges::reverse(bytes);
  }
  release(allocator, memory);
}

void gives_more_than_4_gib(const Allocator& allocator) {
  require_free_memory(k4GiB);
  void* const memory = allocate(allocator, k4GiB + kMiB);
  expect_usable(memory, k4GiB + kMiB);
  release(allocator, memory);
}

void gives_null_for_no_bytes(const Allocator& allocator) {
  void* memory = poisoned<void*>();
  require_success(allocator.allocate(&memory, 0), allocator.function);
  expect_address("the address", memory, nullptr);
}

void refuses_impossible_sizes(const Allocator& allocator) {
  for (const std::size_t size : kImpossibleSizes) {
    void* memory = nullptr;
    expect_error(allocator.allocate(&memory, size), {hipErrorOutOfMemory, hipErrorInvalidValue},
                 fmt::format("{} of {:#x} bytes", allocator.function, size));
  }
  void* const memory = allocate(allocator, 4096);
  expect_usable(memory, 4096);
  release(allocator, memory);
}

void free_waits_for_running_kernels(const Allocator& allocator) {
  void* const memory = allocate(allocator, 4096);
  const HeldStream held;
  held.expect_blocks(allocator.free.function, [&] { return allocator.free.invoke(memory); });
}

void free_refuses_a_second_time(const Allocator& allocator) {
  void* const memory = allocate(allocator, 4096);
  release(allocator, memory);
  expect_error(allocator.free.invoke(memory), errors::invalid_free(), allocator.free.function);
}

void works_as_the_first_call(const Allocator& allocator) {
  void* memory = nullptr;
  require_success(allocator.allocate(&memory, 4096), allocator.function);
  expect_usable(memory, 4096);
  release(allocator, memory);
}

CONFORMANCE_TABLE(Allocators) {
  for (const Allocator& allocator : kAllocators) {
    const std::string function = allocator.function;
    const std::string suite = test_name_for(function) + allocator.variant;
    const auto add = [&](const char* name, void (*check)(const Allocator&), const Trait& covered,
                         const Trait& promise, Level level = Level::standard,
                         std::source_location where = std::source_location::current()) {
      add_test(
          suite, name, {covered, promise, from_level(level)},
          [&allocator, check] { check(allocator); }, where);
    };
    const std::string free = allocator.free.function;
    const Citation comment = hip_api(function);
    add("GivesSeparateMemoryOfEverySize", gives_separate_memory_of_every_size,
        covers(function, free),
        promises(fmt::format("{} gives aligned memory that overlaps no other, until {} frees it.",
                             function, free),
                 comment + cuda_guide("Device Memory Accesses")),
        Level::smoke);
    if (allocator.kind == MemoryKind::device) {
      add("GivesMoreThan4GiB", gives_more_than_4_gib, covers(function),
          promises(function + " honours a size that does not fit 32 bits.", comment));
    } else {
      add("GivesMemoryThatTheHostReaches", gives_memory_that_the_host_reaches, covers(function),
          promises(function + " gives memory that the host and kernels use through one pointer.",
                   comment + cuda_api("Unified Addressing")));
    }
    add("FreeWaitsForRunningKernels", free_waits_for_running_kernels, covers(free),
        promises(free + " synchronizes the device before it returns.", hip_api(free)));
    if (*allocator.variant != '\0') continue;

    add("FreeRefusesASecondTime", free_refuses_a_second_time, covers(free),
        promises(free + " returns an error for memory that is already freed.", hip_api(free)));
    // Asking for too much managed memory can hang a GPU.
    if (allocator.kind != MemoryKind::managed) {
      add("GivesNullForNoBytes", gives_null_for_no_bytes, covers(function),
          promises(function + " of 0 bytes succeeds, and sets the pointer to null.", comment));
      add("RefusesImpossibleSizes", refuses_impossible_sizes, covers(function),
          promises(function + " returns an error for 2^60 bytes or more, and works afterwards.",
                   comment));
    }
    add_bad_calls("Allocation",
                  {{allocator.function, "ANullOutput", {hipErrorInvalidValue}, [&allocator] {
                      return allocator.allocate(nullptr, 4096);
                    }}});
    if (function == "hipMalloc" || function == "hipHostMalloc" || function == "hipMallocManaged") {
      add_test(
          suite, "WorksAsTheFirstCall",
          {covers(function), fresh_process(), from_level(Level::standard),
           promises(function + " gives usable memory before any other call has initialised HIP.",
                    hip_api("hipInit"))},
          [&allocator] { works_as_the_first_call(allocator); });
    }
  }

  add_bad_calls(
      "Allocation",
      {
          {"hipExtMallocWithFlags",
           "UnknownFlags",
           {hipErrorInvalidValue},
           [] { return hipExtMallocWithFlags(unread_output<void*>(), 4096, 0x100); }},
          {"hipMallocManaged",
           "NoFlags",
           {hipErrorInvalidValue},
           [] { return hipMallocManaged(unread_output<void*>(), 4096, 0); }},
          {"hipMallocManaged",
           "AttachSingle",
           {hipErrorInvalidValue},
           [] { return hipMallocManaged(unread_output<void*>(), 4096, hipMemAttachSingle); }},
      });
}

}  // namespace
}  // namespace hipcts
