#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/memory.h"

// How much device memory there is, and what happens when it runs out.
namespace hipcts {
namespace {

std::size_t free_bytes() {
  auto free = poisoned<std::size_t>();
  auto total = poisoned<std::size_t>();
  REQUIRE_HIP(hipMemGetInfo(&free, &total));
  expect_number("the total", total, device_properties().totalGlobalMem);
  expect_at_least("the total", total, free);
  return free;
}

CONFORMANCE_TEST(
    MemGetInfo, LeavesOutWhatIsAllocated, covers("hipMemGetInfo"),
    promises("hipMemGetInfo gives totalGlobalMem as the total, and counts no allocation as free.",
             hip_api("hipMemGetInfo"))) {
  constexpr std::size_t kSize = 256 * kMiB;
  const DeviceMemory memory = allocate_device_memory(kSize);
  expect_at_least("the memory in use", device_properties().totalGlobalMem - free_bytes(), kSize);
}

// What a runtime may take for itself meanwhile, such as queues, code and one chunk of a pool.
constexpr std::size_t kRuntimesShare = 128 * kMiB;

void expect_free_memory_is_back(std::string_view when, std::size_t before) {
  synchronize();
  const std::size_t lost = before - std::min(before, free_bytes());
  count_values_checked(1);
  if (lost <= kRuntimesShare) return;
  fail(fmt::format("the free memory {} is {} MiB less than before", when, lost / kMiB));
}

// Allocates ever smaller pieces until none fits, frees them, and gets a large piece again.
void expect_recovers(const char* function,
                     const std::function<hipError_t(void**, std::size_t)>& allocate) {
  const std::size_t total = device_properties().totalGlobalMem;
  const Buffer<std::uint8_t> bystander(4096);
  expect_usable(bystander.data(), bystander.size());
  const std::size_t free_at_first = free_bytes();

  std::vector<DeviceMemory> pieces;
  std::size_t allocated = 0;
  for (std::size_t size = std::bit_floor(total / 4); size >= 64 * kMiB && allocated <= total;) {
    void* memory = nullptr;
    const std::size_t free_before = free_bytes();
    const hipError_t result = allocate(&memory, size);
    if (result != hipSuccess) {
      expect_error(result, {hipErrorOutOfMemory}, function);
      expect_free_memory_is_back(fmt::format("after a refused {}", function), free_before);
      size /= 2;
      continue;
    }
    require_address(function, memory);
    *pieces.emplace_back().out() = memory;
    allocated += size;
  }
  expect_at_least("the device's memory, beside what was handed out,", total, allocated);
  // The margins leave room for what the runtime keeps to itself.
  if (!expect_at_least("the memory handed out", allocated, free_at_first / 2)) return;
  expect_at_least("the fall in free memory", free_at_first - std::min(free_at_first, free_bytes()),
                  allocated / 2);
  expect_usable(bystander.data(), bystander.size());
  expect_usable(pieces.back(), 64 * kMiB);

  pieces.clear();
  expect_free_memory_is_back("afterwards", free_at_first);
  expect_usable(allocate_device_memory(allocated / 2), allocated / 2);
}

CONFORMANCE_TEST(
    OutOfMemory, MallocRecovers, covers("hipMalloc", "hipFree", "hipMemGetInfo"),
    runs_alone("exhausts_memory"), from_level(Level::standard),
    promises(
        "hipMalloc returns hipErrorOutOfMemory on a full device, and works again after hipFree.",
        hip_api("hipMalloc"))) {
  expect_recovers("hipMalloc",
                  [](void** memory, std::size_t size) { return hipMalloc(memory, size); });
}

CONFORMANCE_TEST(
    OutOfMemory, MallocPitchRecovers, covers("hipMallocPitch"), runs_alone("exhausts_memory"),
    from_level(Level::standard),
    promises("hipMallocPitch returns hipErrorOutOfMemory on a full device, which then recovers.",
             cuda_api("cudaMallocPitch"))) {
  expect_recovers("hipMallocPitch", [](void** memory, std::size_t size) {
    std::size_t pitch = 0;
    return hipMallocPitch(memory, &pitch, kMiB, size / kMiB);
  });
}

CONFORMANCE_TEST(
    OutOfMemory, MallocAsyncRecovers, covers("hipMallocAsync"), runs_alone("exhausts_memory"),
    from_level(Level::standard),
    promises("hipMallocAsync returns hipErrorOutOfMemory on a full device, which then recovers.",
             hip_api("hipMallocAsync"))) {
  require_memory_pools();
  expect_recovers("hipMallocAsync", [](void** memory, std::size_t size) {
    const hipError_t result = hipMallocAsync(memory, size, hipStreamPerThread);
    return result != hipSuccess ? result : hipStreamSynchronize(hipStreamPerThread);
  });
}

}  // namespace
}  // namespace hipcts
