#include "common/hip/memory_work.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "common/check/compare.h"
#include "common/device/steps.h"
#include "common/hip/device.h"
#include "common/hip/launch.h"
#include "common/hip/ordering.h"
#include "common/inputs/random.h"
#include "common/platform/host_link.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

constexpr unsigned kAddend = 0x3B1D5977;
constexpr std::size_t kSpareMemory = 2048 * kMiB;

}  // namespace

hipStream_t default_stream_of(Issue issue) {
  return issue == Issue::null_stream || issue == Issue::given ? nullptr : hipStreamPerThread;
}

void for_each_stream(Issue issue, const std::function<void(hipStream_t, hipStream_t)>& check) {
  const auto check_in = [&](const char* name, hipStream_t stream, hipStream_t argument) {
    SCOPED_TRACE(name);
    check(stream, argument);
  };
  check_in("in the call's default stream", default_stream_of(issue), nullptr);
  if (issue == Issue::null_stream || issue == Issue::per_thread) return;
  check_in("in hipStreamPerThread", hipStreamPerThread, hipStreamPerThread);
  const Stream created(hipStreamNonBlocking);
  check_in("in a non-blocking stream", created, created);
}

void expect_avoids_the_null_stream(std::string_view name, const std::function<hipError_t()>& call) {
  const auto call_and_wait = [&] {
    const hipError_t result = call();
    return result != hipSuccess ? result : hipStreamSynchronize(hipStreamPerThread);
  };
  // Whatever the runtime sets up on first use may wait for the device.
  REQUIRE_HIP(call_and_wait());
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  expect_does_not_wait(held, name, call_and_wait);
}

void enqueue_scramble(void* address, std::size_t size, hipStream_t stream) {
  auto* const words = static_cast<unsigned*>(address);
  const unsigned count = size / sizeof(unsigned);
  launch(kernels::triple_and_add, covering(count, stream), words, words, count, kAddend);
}

void scramble(reference::Bytes& bytes) {
  for (std::size_t i = 0; i + sizeof(unsigned) <= bytes.size(); i += sizeof(unsigned)) {
    unsigned word = 0;
    std::memcpy(&word, &bytes[i], sizeof word);
    word = word * 3 + kAddend;
    std::memcpy(&bytes[i], &word, sizeof word);
  }
}

reference::Bytes read_bytes(const void* address, std::size_t size) {
  reference::Bytes bytes(size, kPoison);
  REQUIRE_HIP(hipMemcpy(bytes.data(), address, size, hipMemcpyDefault));
  return bytes;
}

void write_bytes(void* address, const reference::Bytes& bytes) {
  REQUIRE_HIP(hipMemcpy(address, bytes.data(), bytes.size(), hipMemcpyDefault));
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
}

bool expect_usable(void* address, std::size_t size, std::source_location where) {
  constexpr std::size_t kEnd = 4096;
  const auto check = [&](std::size_t offset, std::size_t length) {
    auto bytes = random_values<std::uint8_t>(length, offset + size);
    write_bytes(offset_by(address, offset), bytes);
    enqueue_scramble(offset_by(address, offset), length);
    scramble(bytes);
    synchronize();
    return expect_values(fmt::format("bytes from offset {} of {}, after a kernel", offset, size),
                         read_bytes(offset_by(address, offset), length), bytes, where);
  };
  if (size <= 2 * kEnd) return check(0, size);
  const std::size_t last = (size - kEnd) / sizeof(unsigned) * sizeof(unsigned);
  return check(0, kEnd) && check(last, size - last);
}

void require_address(std::string_view call, const void* address) {
  if (address != nullptr && address != poisoned<void*>()) return;
  throw Failure(fmt::format("{} succeeded and gave no address", call));
}

void expect_not_allocated(const void* address, std::source_location where) {
  hipDeviceptr_t base{};
  std::size_t size = 0;
  expect_error(hipMemGetAddressRange(&base, &size, to_deviceptr(address)),
               {hipErrorNotFound, hipErrorInvalidValue, hipErrorInvalidDevicePointer},
               "hipMemGetAddressRange of freed memory", where);
}

void* spare_device_memory() {
  static void* const memory = allocate_device_memory(4096).release();
  return memory;
}

std::size_t free_device_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE_HIP(hipMemGetInfo(&free, &total));
  return free;
}

void require_free_memory(std::size_t bytes) {
  // An integrated GPU counts as free what the host's other programs are using.
  constexpr std::size_t kLargestShare = 8;
  const std::size_t of_host = std::size_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  require_capability(
      !shares_host_memory() || bytes <= of_host / kLargestShare,
      fmt::format("{} MiB, which is more than an eighth of the memory that the GPU shares with the "
                  "host",
                  bytes / kMiB));
  const std::size_t needed = bytes + kSpareMemory;
  require_capability(free_device_bytes() >= needed,
                     fmt::format("{} MiB of free memory", needed / kMiB));
}

}  // namespace hipcts
