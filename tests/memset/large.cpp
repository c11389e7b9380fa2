#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"

// Offsets and sizes that do not fit 32 bits. Only samples of the memory are written and read.
namespace hipcts {
namespace {

constexpr std::size_t kSample = 256;
constexpr std::uint8_t kValue = 0x3C;

void poison_samples(void* memory, const std::vector<std::size_t>& offsets) {
  for (const std::size_t offset : offsets) {
    write_bytes(offset_by(memory, offset), reference::Bytes(kSample, kPoison));
  }
}

void expect_samples(void* memory, const std::vector<std::size_t>& offsets, std::uint8_t want) {
  for (const std::size_t offset : offsets) {
    expect_all(fmt::format("bytes from offset {}", offset),
               read_bytes(offset_by(memory, offset), kSample), want);
  }
}

// `memset_call` changes the samples at `inside`, and not those at `outside`.
void expect_sets_samples(const std::vector<std::size_t>& inside,
                         const std::vector<std::size_t>& outside,
                         const std::function<hipError_t(void*)>& memset_call) {
  const std::size_t size = std::max(std::ranges::max(inside), std::ranges::max(outside)) + kSample;
  require_free_memory(size);
  const DeviceMemory memory = allocate_device_memory(size);
  poison_samples(memory, inside);
  poison_samples(memory, outside);
  REQUIRE_HIP(memset_call(memory));
  expect_samples(memory, inside, kValue);
  expect_samples(memory, outside, kPoison);
}

CONFORMANCE_TEST(Memset, ReachesOffsetsPast32Bits, covers("hipMemset"), from_level(Level::standard),
                 promises("hipMemset sets the right bytes more than 4 GiB into an allocation.",
                          hip_api("hipMemset"))) {
  expect_sets_samples({k4GiB + kSample}, {kSample, k4GiB, k4GiB + 2 * kSample}, [](void* memory) {
    return hipMemset(offset_by(memory, k4GiB + kSample), kValue, kSample);
  });
}

CONFORMANCE_TEST(Memset2D, ReachesRowsPast32Bits, covers("hipMemset2D"),
                 from_level(Level::standard),
                 promises("hipMemset2D sets rows that start more than 4 GiB after the first.",
                          hip_api("hipMemset2D"))) {
  constexpr std::size_t kPitch = k4GiB / 4 + kSample;
  expect_sets_samples({0, kPitch, 4 * kPitch}, {4 * kSample, 4 * kPitch + kSample},
                      [](void* memory) { return hipMemset2D(memory, kPitch, kValue, kSample, 5); });
}

CONFORMANCE_TEST(Memset, FillsMoreThan4GiB, covers("hipMemset"), from_level(Level::exhaustive),
                 slow(10),
                 promises("hipMemset honours a size that does not fit 32 bits.",
                          hip_api("hipMemset"))) {
  expect_sets_samples(
      {0, k4GiB / 2, k4GiB - 1, k4GiB + kSample + 1}, {k4GiB + 2 * kSample + 1},
      [](void* memory) { return hipMemset(memory, kValue, k4GiB + 2 * kSample + 1); });
}

CONFORMANCE_TEST(MemsetD32, FillsMoreThan4GiB, covers("hipMemsetD32"),
                 from_level(Level::exhaustive), slow(10),
                 promises("hipMemsetD32 honours a count whose size in bytes does not fit 32 bits.",
                          hip_api("hipMemsetD32"))) {
  expect_sets_samples({0, k4GiB / 2, k4GiB}, {k4GiB + kSample}, [](void* memory) {
    return hipMemsetD32(to_deviceptr(memory), 0x01010101 * kValue, (k4GiB + kSample) / 4);
  });
}

}  // namespace
}  // namespace hipcts
