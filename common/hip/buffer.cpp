#include "common/hip/buffer.h"

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>
#include <new>
#include <utility>

#include "common/hip/device.h"
#include "common/hip/status.h"
#include "common/program/calls.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

constexpr std::size_t kGuardSize = 256;
constexpr unsigned char kGuardByte = 0xC7;
constexpr std::size_t kPageSize = 4096;

// Whole pages, since two registrations may not share one.
void* allocate_pages(std::size_t size) {
  return operator new((size + kPageSize - 1) / kPageSize * kPageSize, std::align_val_t{kPageSize});
}

}  // namespace

std::string_view name_of(MemoryKind kind) {
  constexpr std::array<std::string_view, 5> kNames{"Device", "Pinned", "Registered", "Managed",
                                                   "Pageable"};
  return kNames.at(static_cast<std::size_t>(kind));
}

GuardedBytes::GuardedBytes(std::size_t size, const void* contents, MemoryKind kind, Start start,
                           std::source_location where)
    : size_(size), front_(start == Start::at_base ? 0 : kGuardSize), kind_(kind), where_(where) {
  const HarnessCalls unnoted;
  allocate();
  if (host_base_ != nullptr) {
    fill(host_base_, contents);
    return;
  }
  const std::size_t total = front_ + size + kGuardSize;
  const auto image = std::make_unique_for_overwrite<std::byte[]>(total);
  fill(image.get(), contents);
  copy(device_base_, image.get(), total);
  // A copy from pageable memory may return before it has arrived.
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
}

GuardedBytes::GuardedBytes(GuardedBytes&& other) noexcept
    : size_(other.size_),
      front_(other.front_),
      kind_(other.kind_),
      where_(other.where_),
      device_base_(std::exchange(other.device_base_, nullptr)),
      host_base_(other.host_base_) {}

GuardedBytes::~GuardedBytes() {
  if (device_base_ == nullptr) return;
  const HarnessCalls unnoted;
  expect_no_leftover_error();
  try {
    synchronize();
    check_guards();
    free();
  } catch (const Failure& failure) {
    if (std::uncaught_exceptions() == 0) fail(failure.what(), where_);
    retire_process();
  }
}

std::byte* GuardedBytes::device_address() const { return device_base_ + front_; }

std::byte* GuardedBytes::host_address() const {
  return host_base_ == nullptr ? nullptr : host_base_ + front_;
}

void GuardedBytes::read(void* to, std::size_t size) const {
  if (size > size_) throw HarnessError("read past the end of a buffer");
  expect_no_leftover_error();
  copy(to, host_base_ != nullptr ? host_address() : device_address(), size);
}

void GuardedBytes::write(const void* from, std::size_t size) const {
  if (size > size_) throw HarnessError("write past the end of a buffer");
  copy(host_base_ != nullptr ? host_address() : device_address(), from, size);
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
}

void GuardedBytes::allocate() {
  const std::size_t total = front_ + size_ + kGuardSize;
  void* host = nullptr;
  void* device = nullptr;
  switch (kind_) {
    case MemoryKind::device:
      REQUIRE_HIP(hipMalloc(&device, total));
      break;
    case MemoryKind::pinned:
      REQUIRE_HIP(hipHostMalloc(&host, total, hipHostMallocMapped | hipHostMallocCoherent));
      REQUIRE_HIP(hipHostGetDevicePointer(&device, host, 0));
      break;
    case MemoryKind::registered:
      host = allocate_pages(total);
      REQUIRE_HIP(hipHostRegister(host, total, hipHostRegisterMapped));
      REQUIRE_HIP(hipHostGetDevicePointer(&device, host, 0));
      break;
    case MemoryKind::managed:
      require_managed_memory();
      REQUIRE_HIP(hipMallocManaged(&device, total, hipMemAttachGlobal));
      host = device;
      break;
    case MemoryKind::pageable:
      device = host = allocate_pages(total);
      break;
  }
  host_base_ = static_cast<std::byte*>(host);
  device_base_ = static_cast<std::byte*>(device);
}

void GuardedBytes::fill(std::byte* base, const void* contents) const {
  std::memset(base, kGuardByte, front_);
  if (contents != nullptr) {
    std::memcpy(base + front_, contents, size_);
  } else {
    std::memset(base + front_, kPoison, size_);
  }
  std::memset(base + front_ + size_, kGuardByte, kGuardSize);
}

void GuardedBytes::copy(void* to, const void* from, std::size_t size) const {
  if (size == 0) return;
  const HarnessCalls unnoted;
  if (host_base_ == nullptr) {
    REQUIRE_HIP(hipMemcpy(to, from, size, hipMemcpyDefault));
    return;
  }
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
  std::memcpy(to, from, size);
}

void GuardedBytes::check_guards() const {
  const std::byte* const data = host_base_ != nullptr ? host_address() : device_address();
  for (const std::ptrdiff_t start :
       {-static_cast<std::ptrdiff_t>(kGuardSize), static_cast<std::ptrdiff_t>(size_)}) {
    if (start < 0 && front_ == 0) continue;
    std::array<unsigned char, kGuardSize> guard{};
    copy(guard.data(), data + start, kGuardSize);
    const auto intact = [](unsigned char byte) { return byte == kGuardByte; };
    const auto first = std::ranges::find_if_not(guard, intact);
    if (first == guard.end()) continue;
    fail(fmt::format("{} guard bytes {} a buffer of {} bytes are damaged, the first at offset {}",
                     kGuardSize - std::ranges::count_if(guard, intact),
                     start < 0 ? "before" : "after", size_, start + (first - guard.begin())),
         where_);
  }
}

void GuardedBytes::free() const {
  switch (kind_) {
    case MemoryKind::device:
    case MemoryKind::managed:
      REQUIRE_HIP(hipFree(device_base_));
      break;
    case MemoryKind::pinned:
      REQUIRE_HIP(hipHostFree(host_base_));
      break;
    case MemoryKind::registered:
      REQUIRE_HIP(hipHostUnregister(host_base_));
      [[fallthrough]];
    case MemoryKind::pageable:
      operator delete(host_base_, std::align_val_t{kPageSize});
      break;
  }
}

}  // namespace hipcts
