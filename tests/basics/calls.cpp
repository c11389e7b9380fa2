// The calls that the harness itself relies on. After an unexpected failure hipcts-run runs these,
// selected or not, and blames the first that fails. So each may rely only on those above it.
#include "common/harness.h"
#include "common/inputs/random.h"
#include "kernels/basics/copy_bytes.h"

namespace hipcts {
namespace {

using Bytes = std::vector<std::uint8_t>;

// The runtime moves few bytes in other ways than many.
constexpr std::size_t kSizes[] = {1, 1000, 70'001};
constexpr std::size_t kSizeOfMemory = 70'016;

// No byte is the same in the two, so each that a call leaves out or adds is seen.
Bytes old_bytes() { return random_values<std::uint8_t>(kSizeOfMemory); }
Bytes new_bytes() {
  Bytes bytes = old_bytes();
  for (std::uint8_t& byte : bytes) byte = ~byte;
  return bytes;
}

Bytes old_bytes_after(const Bytes& written, std::size_t size) {
  Bytes bytes = old_bytes();
  std::copy_n(written.begin(), size, bytes.begin());
  return bytes;
}

// Waits in both ways, so that one broken wait does not get another call blamed.
void copy_by_kernel(void* to, const void* from) {
  launch(kernels::copy_each_byte, covering(kSizeOfMemory), static_cast<std::uint8_t*>(to),
         static_cast<const std::uint8_t*>(from), kSizeOfMemory);
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
  synchronize();
}

DeviceMemory written_by_kernel(const Bytes& bytes) {
  DeviceMemory memory = allocate_device_memory(kSizeOfMemory);
  const Buffer<std::uint8_t> pinned(bytes, MemoryKind::pinned);
  copy_by_kernel(memory, pinned.data());
  return memory;
}

Bytes read_by_kernel(const void* memory) {
  const Buffer<std::uint8_t> pinned(kSizeOfMemory, MemoryKind::pinned);
  copy_by_kernel(pinned.data(), memory);
  return pinned.read();
}

// `set` is hipMemset, or another call with its arguments.
void expect_sets_bytes(std::string_view name, hipError_t (*set)(void*, int, std::size_t)) {
  for (const std::size_t size : kSizes) {
    const std::uint8_t value = new_bytes()[size - 1];
    const DeviceMemory memory = written_by_kernel(old_bytes());
    require_success(set(memory, value, size), name);
    expect_values(fmt::format("{} of {} bytes", name, size), read_by_kernel(memory),
                  old_bytes_after(Bytes(size, value), size));
  }
}

CONFORMANCE_TEST(Basics, HostMallocGivesMemory, covers("hipHostMalloc"),
                 promises("hipHostMalloc gives memory that keeps what the host writes.",
                          hip_api("hipHostMalloc"))) {
  const Buffer<std::uint8_t> pinned(old_bytes(), MemoryKind::pinned);
  expect_values("pinned memory", pinned.read(), old_bytes());
}

CONFORMANCE_TEST(Basics, LaunchKernelRunsEachThread, covers("hipLaunchKernel"),
                 promises("hipLaunchKernel runs each thread of the grid, with the given arguments.",
                          hip_api("hipLaunchKernel"))) {
  const Buffer<std::uint8_t> pinned(old_bytes(), MemoryKind::pinned);
  expect_values("bytes that a kernel copied", read_by_kernel(pinned.data()), old_bytes());
}

CONFORMANCE_TEST(Basics, DeviceSynchronizeWaits, covers("hipDeviceSynchronize"),
                 promises("hipDeviceSynchronize returns only when a running kernel has ended.",
                          hip_api("hipDeviceSynchronize"))) {
  HeldStream(nullptr).expect_blocks("hipDeviceSynchronize", [] { return hipDeviceSynchronize(); });
}

CONFORMANCE_TEST(Basics, StreamSynchronizeWaits, covers("hipStreamSynchronize"),
                 promises("hipStreamSynchronize of the null stream waits for a kernel in it.",
                          hip_api("hipStreamSynchronize"))) {
  HeldStream(nullptr).expect_blocks("hipStreamSynchronize",
                                    [] { return hipStreamSynchronize(nullptr); });
}

CONFORMANCE_TEST(Basics, MallocGivesSeparateMemory, covers("hipMalloc"),
                 promises("Each allocation of hipMalloc keeps what a kernel writes to it.",
                          hip_api("hipMalloc"))) {
  DeviceMemory first = written_by_kernel(old_bytes());
  const DeviceMemory second = written_by_kernel(new_bytes());
  expect_values("the first allocation", read_by_kernel(first), old_bytes());
  expect_values("the second allocation", read_by_kernel(second), new_bytes());
  REQUIRE_HIP(hipFree(first.release()));
}

CONFORMANCE_TEST(Basics, MemcpyWritesEachByte, covers("hipMemcpy"),
                 promises("hipMemcpy to the device copies just the given number of bytes.",
                          hip_api("hipMemcpy"))) {
  for (const std::size_t size : kSizes) {
    const DeviceMemory memory = written_by_kernel(old_bytes());
    const Bytes host = new_bytes();
    REQUIRE_HIP(hipMemcpy(memory, host.data(), size, hipMemcpyDefault));
    expect_values(fmt::format("hipMemcpy of {} bytes to the device", size), read_by_kernel(memory),
                  old_bytes_after(host, size));
  }
}

CONFORMANCE_TEST(Basics, MemcpyReadsEachByte, covers("hipMemcpy"),
                 promises("hipMemcpy to the host copies just the given number of bytes.",
                          hip_api("hipMemcpy"))) {
  const DeviceMemory memory = written_by_kernel(new_bytes());
  for (const std::size_t size : kSizes) {
    Bytes host = old_bytes();
    REQUIRE_HIP(hipMemcpy(host.data(), memory, size, hipMemcpyDefault));
    expect_values(fmt::format("hipMemcpy of {} bytes to the host", size), host,
                  old_bytes_after(new_bytes(), size));
  }
}

CONFORMANCE_TEST(Basics, MemsetSetsEachByte, covers("hipMemset"),
                 promises("hipMemset sets just the given number of bytes.", hip_api("hipMemset"))) {
  expect_sets_bytes("hipMemset", [](void* memory, int value, std::size_t size) {
    return hipMemset(memory, value, size);
  });
}

CONFORMANCE_TEST(Basics, MemsetAsyncSetsEachByte, covers("hipMemsetAsync"),
                 promises("hipMemsetAsync sets just the given number of bytes.",
                          hip_api("hipMemsetAsync"))) {
  expect_sets_bytes("hipMemsetAsync", [](void* memory, int value, std::size_t size) {
    return hipMemsetAsync(memory, value, size, nullptr);
  });
}

}  // namespace
}  // namespace hipcts
