#include <map>

#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/errors.h"
#include "common/platform/memory.h"

// What every call that allocates a run of bytes promises, and the call that frees them.
namespace hipcts {
namespace {

struct Allocator {
  const char* function;
  const char* variant;
  MemoryKind kind;
  hipError_t (*allocate)(void**, std::size_t);
  const char* free_function;
  hipError_t (*free)(void*);
};

#define ALLOCATOR(function, variant, kind, free, ...)            \
  Allocator {                                                    \
    #function, variant, MemoryKind::kind,                        \
        [](void** out, std::size_t size) {                       \
          return function(out, size __VA_OPT__(, ) __VA_ARGS__); \
        },                                                       \
        #free, [](void* memory) { return free(memory); }         \
  }

constexpr std::array kAllocators{
    ALLOCATOR(hipMalloc, "", device, hipFree),
    ALLOCATOR(hipExtMallocWithFlags, "", device, hipFree, 0),
    ALLOCATOR(hipExtMallocWithFlags, "FineGrained", device, hipFree, fine_grained_flag()),
    ALLOCATOR(hipExtMallocWithFlags, "Uncached", device, hipFree, uncached_flag()),
    ALLOCATOR(hipHostMalloc, "", pinned, hipHostFree, hipHostMallocDefault),
    ALLOCATOR(hipHostMalloc, "NonCoherent", pinned, hipHostFree, hipHostMallocNonCoherent),
    ALLOCATOR(hipHostAlloc, "", pinned, hipFreeHost, hipHostMallocDefault),
    ALLOCATOR(hipMallocHost, "", pinned, hipFreeHost),
    ALLOCATOR(hipMemAllocHost, "", pinned, hipHostFree),
    ALLOCATOR(hipMallocManaged, "", managed, hipFree, hipMemAttachGlobal),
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
  expect_success(allocator.free(memory), allocator.free_function);
}

// All are live at once, so two that overlap spoil each other's bytes.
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

// hip_runtime_api.h: "If size is 0, no memory is allocated, *ptr returns nullptr, and hipSuccess is
// returned."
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

// hip_runtime_api.h: each free "performs an implicit hipDeviceSynchronize() call".
void free_waits_for_running_kernels(const Allocator& allocator) {
  void* const memory = allocate(allocator, 4096);
  const HeldStream held;
  held.expect_blocks(allocator.free_function, [&] { return allocator.free(memory); });
}

void free_refuses_a_second_time(const Allocator& allocator) {
  void* const memory = allocate(allocator, 4096);
  release(allocator, memory);
  expect_error(allocator.free(memory), errors::invalid_free(), allocator.free_function);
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
    const auto add = [&](const char* promise, void (*check)(const Allocator&), const Trait& covered,
                         const Trait& trait = from_level(Level::standard)) {
      add_test(test_name_for(function) + allocator.variant, promise, {covered, trait},
               [&allocator, check] { check(allocator); });
    };
    const Trait allocating = covers(function);
    const Trait freeing = covers(allocator.free_function);
    add("GivesSeparateMemoryOfEverySize", gives_separate_memory_of_every_size,
        covers(function, allocator.free_function), from_level(Level::smoke));
    if (allocator.kind == MemoryKind::device) {
      add("GivesMoreThan4GiB", gives_more_than_4_gib, allocating);
    } else {
      add("GivesMemoryThatTheHostReaches", gives_memory_that_the_host_reaches, allocating);
    }
    add("FreeWaitsForRunningKernels", free_waits_for_running_kernels, freeing);
    if (*allocator.variant != '\0') continue;

    add("FreeRefusesASecondTime", free_refuses_a_second_time, freeing);
    // Asking for too much managed memory can hang a GPU.
    if (allocator.kind != MemoryKind::managed) {
      add("GivesNullForNoBytes", gives_null_for_no_bytes, allocating);
      add("RefusesImpossibleSizes", refuses_impossible_sizes, allocating);
    }
    add_bad_calls("Allocation",
                  {{allocator.function, "ANullOutput", {hipErrorInvalidValue}, [&allocator] {
                      return allocator.allocate(nullptr, 4096);
                    }}});
    if (function == "hipMalloc" || function == "hipHostMalloc" || function == "hipMallocManaged") {
      add_test(test_name_for(function), "WorksAsTheFirstCall",
               {allocating, fresh_process(), from_level(Level::standard)},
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
