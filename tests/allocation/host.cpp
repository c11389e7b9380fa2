#include <span>

#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "tests/allocation/platform.h"

// Pinned and registered host memory.
namespace hipcts {
namespace {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kSize = 8 * kPage;

hipError_t unregister(void* memory) { return hipHostUnregister(memory); }
using Registered = Owned<void*, unregister>;

Registered register_bytes(void* first, std::size_t size, unsigned flags = hipHostRegisterMapped) {
  REQUIRE_HIP(hipHostRegister(first, size, flags));
  Registered registered;
  *registered.out() = first;
  return registered;
}

// Ordinary host memory that starts a page.
struct alignas(kPage) Pages {
  std::array<std::uint8_t, kSize> bytes;
};

std::unique_ptr<Pages> random_pages() {
  auto pages = std::make_unique<Pages>();
  Random().fill(pages->bytes.data(), kSize);
  return pages;
}

// A kernel changes just `part` of `whole`, through the device's address of that part.
void expect_kernel_reaches(std::span<std::uint8_t> whole, std::span<std::uint8_t> part) {
  reference::Bytes want(whole.begin(), whole.end());
  reference::Bytes changed(part.begin(), part.end());
  scramble(changed);
  std::ranges::copy(changed, want.begin() + (part.data() - whole.data()));

  void* address = poisoned<void*>();
  REQUIRE_HIP(hipHostGetDevicePointer(&address, part.data(), 0));
  require_address("hipHostGetDevicePointer", address);
  enqueue_scramble(address, part.size());
  synchronize();
  expect_values("host bytes after a kernel", reference::Bytes(whole.begin(), whole.end()), want);
}

void for_each_pinned_flags(const std::function<void(std::span<std::uint8_t>, unsigned)>& check) {
  constexpr unsigned kCommon =
      hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined;
  for (const unsigned coherence :
       std::array<unsigned, 3>{0, hipHostMallocCoherent, hipHostMallocNonCoherent}) {
    for (unsigned common = 0; common <= kCommon; ++common) {
      SCOPED_TRACE(fmt::format("flags {:#x}", common | coherence));
      PinnedMemory memory;
      REQUIRE_HIP(hipHostMalloc(memory.out(), kSize, common | coherence));
      Random(common).fill(memory, kSize);
      check({static_cast<std::uint8_t*>(memory.get()), kSize}, common | coherence);
    }
  }
}

CONFORMANCE_TEST(PinnedMemory, KernelsReachItWithAnyFlags,
                 covers("hipHostMalloc", "hipHostGetDevicePointer"),
                 promises("Kernels reach any part of pinned memory through "
                          "hipHostGetDevicePointer, whatever its flags.",
                          hip_api("hipHostMalloc") + hip_api("hipHostGetDevicePointer"))) {
  for_each_pinned_flags([](std::span<std::uint8_t> memory, unsigned) {
    expect_kernel_reaches(memory, memory.first(100));
    expect_kernel_reaches(memory, memory.last(kPage + 4));
  });
}

// With one address space all pinned memory is mapped, which CUDA's answer may show.
CONFORMANCE_TEST(
    PinnedMemory, KeepsItsFlags, covers("hipHostMalloc", "hipHostGetFlags"),
    promises("hipHostGetFlags returns hipHostMalloc's flags, for the first byte and for the last.",
             hip_api("hipHostGetFlags") + cuda_api("cudaHostGetFlags"))) {
  for_each_pinned_flags([](std::span<std::uint8_t> memory, unsigned flags) {
    const unsigned optional = hipHostMallocMapped & ~flags;
    for (const std::size_t offset : {std::size_t{0}, kSize - 1}) {
      auto got = poisoned<unsigned>();
      REQUIRE_HIP(hipHostGetFlags(&got, &memory[offset]));
      expect_number("the flags", got & ~optional, flags);
    }
  });
}

CONFORMANCE_TEST(
    PinnedMemory, KeepsTheFlagForWriteCombining, covers("hipHostMalloc", "hipHostGetFlags"),
    promises("hipHostGetFlags has hipHostMallocWriteCombined just if the allocation asked for it.",
             hip_api("hipHostGetFlags"))) {
  for_each_pinned_flags([](std::span<std::uint8_t> memory, unsigned flags) {
    auto got = poisoned<unsigned>();
    REQUIRE_HIP(hipHostGetFlags(&got, memory.data()));
    expect_number("the flag", got & hipHostMallocWriteCombined, flags & hipHostMallocWriteCombined);
  });
}

// In a shared process the result would depend on earlier tests, through the defect
// nvidia-host-flags-lose-portable.
CONFORMANCE_TEST(
    HostAlloc, KeepsItsFlags, covers("hipHostAlloc"), fresh_process(), from_level(Level::standard),
    promises("hipHostGetFlags returns the portable or mapped flag that hipHostAlloc was given.",
             cuda_api("cudaHostGetFlags"))) {
  select_test_device();
  for (const unsigned flag : {hipHostMallocPortable, hipHostMallocMapped}) {
    PinnedMemory memory;
    REQUIRE_HIP(hipHostAlloc(memory.out(), kSize, flag));
    unsigned got = 0;
    REQUIRE_HIP(hipHostGetFlags(&got, memory));
    expect_number("the flag", got & flag, flag);
  }
}

CONFORMANCE_TEST(PinnedMemory, FreeAcceptsNull, covers("hipHostFree"),
                 promises("hipHostFree of a null pointer succeeds.", hip_api("hipHostFree"))) {
  EXPECT_HIP_SUCCESS(hipHostFree(nullptr));
}

CONFORMANCE_TEST(
    PinnedMemory, FreeRefusesDeviceMemory, covers("hipHostFree"),
    promises("hipHostFree returns hipErrorInvalidValue for hipMalloc's memory, which stays usable.",
             hip_api("hipHostFree"))) {
  DeviceMemory memory = allocate_device_memory(kSize);
  if (EXPECT_HIP_ERROR(hipHostFree(memory), hipErrorInvalidValue)) {
    expect_usable(memory, kSize);
  } else {
    memory.release();
  }
}

CONFORMANCE_TEST(
    PinnedMemory, FreeRefusesRegisteredMemory, covers("hipHostFree"), fresh_process(),
    from_level(Level::standard),
    promises("hipHostFree returns hipErrorInvalidValue for registered memory, which stays usable.",
             hip_api("hipHostFree") + cuda_api("cudaFreeHost"))) {
  select_test_device();
  const auto pages = random_pages();
  Registered registered = register_bytes(pages.get(), kSize);
  if (EXPECT_HIP_ERROR(hipHostFree(registered), hipErrorInvalidValue)) {
    expect_kernel_reaches(pages->bytes, pages->bytes);
  } else {
    registered.release();
  }
}

CONFORMANCE_TEST(
    RegisteredMemory, KernelsReachItWithAnyFlags,
    covers("hipHostRegister", "hipHostGetDevicePointer"),
    promises("Kernels reach any part of registered memory through hipHostGetDevicePointer.",
             hip_api("hipHostRegister"))) {
  const auto pages = random_pages();
  for (unsigned flags = 0; flags <= (hipHostRegisterPortable | hipHostRegisterMapped); ++flags) {
    SCOPED_TRACE(fmt::format("flags {:#x}", flags));
    const Registered registered = register_bytes(pages.get(), kSize, flags);
    expect_kernel_reaches(pages->bytes, pages->bytes);
    expect_kernel_reaches(pages->bytes, std::span(pages->bytes).subspan(kPage + 4, 100));
  }
}

CONFORMANCE_TEST(
    RegisteredMemory, KernelsReachItUncached, covers("hipHostRegister"),
    promises("Kernels reach memory that is registered with hipExtHostRegisterUncached.",
             hip_api("hipHostRegister") + hip_api("hipExtHostRegisterUncached"))) {
  const unsigned uncached = where_applicable(host_register_uncached_flag());
  const auto pages = random_pages();
  for (const unsigned flags : {uncached, uncached | hipHostRegisterMapped}) {
    SCOPED_TRACE(fmt::format("flags {:#x}", flags));
    const Registered registered = register_bytes(pages.get(), kSize, flags);
    expect_kernel_reaches(pages->bytes, pages->bytes);
    expect_kernel_reaches(pages->bytes, std::span(pages->bytes).subspan(kPage + 4, 100));
  }
}

CONFORMANCE_TEST(PinnedMemory, KeepsTheUncachedFlag, covers("hipHostMalloc", "hipHostGetFlags"),
                 promises("hipHostGetFlags returns hipHostMallocUncached for memory that has it.",
                          hip_api("hipHostGetFlags") + hip_api("hipHostMallocUncached"))) {
  const unsigned flags = where_applicable(host_malloc_uncached_flag()) | hipHostMallocMapped;
  PinnedMemory memory;
  REQUIRE_HIP(hipHostMalloc(memory.out(), kSize, flags));
  auto got = poisoned<unsigned>();
  REQUIRE_HIP(hipHostGetFlags(&got, memory));
  expect_number("the flags", got, flags);
}

CONFORMANCE_TEST(
    RegisteredMemory, NeedNotFillPages, covers("hipHostRegister", "hipHostUnregister"),
    promises("hipHostRegister takes a range that neither starts nor ends at a page boundary.",
             hip_api("hipHostRegister"))) {
  const auto pages = random_pages();
  for (const std::size_t offset : {4, 64, 4092}) {
    for (const std::size_t size : {4, 9, 4096, 10'001}) {
      SCOPED_TRACE(fmt::format("{} bytes at offset {}", size, offset));
      const auto part = std::span(pages->bytes).subspan(offset, size);
      const Registered registered = register_bytes(part.data(), size);
      expect_kernel_reaches(pages->bytes, part);
      const Buffer<std::uint8_t> copy(size);
      REQUIRE_HIP(hipMemcpyAsync(copy.data(), part.data(), size, hipMemcpyHostToDevice, nullptr));
      expect_values("bytes copied from it", copy.read(),
                    reference::Bytes(part.begin(), part.end()));
    }
  }
}

CONFORMANCE_TEST(RegisteredMemory, OutlivesItsNeighbour,
                 covers("hipHostRegister", "hipHostUnregister"),
                 promises("hipHostUnregister of one range leaves the adjacent range registered.",
                          hip_api("hipHostUnregister"))) {
  const auto pages = random_pages();
  const auto low = std::span(pages->bytes).first(kSize / 2);
  const auto high = std::span(pages->bytes).last(kSize / 2);
  Registered first = register_bytes(low.data(), low.size());
  const Registered second = register_bytes(high.data(), high.size());
  expect_kernel_reaches(pages->bytes, low);
  first.reset();
  expect_kernel_reaches(pages->bytes, high);
}

CONFORMANCE_TEST(
    RegisteredMemory, IsOrdinaryAgainOnceUnregistered, covers("hipHostUnregister"),
    promises("After hipHostUnregister the memory keeps its bytes, and has no device pointer.",
             cuda_api("cudaHostUnregister"))) {
  const auto pages = random_pages();
  const reference::Bytes before(pages->bytes.begin(), pages->bytes.end());
  register_bytes(pages.get(), kSize).reset();
  EXPECT_HIP_ERROR(hipHostGetDevicePointer(unread_output<void*>(), pages.get(), 0),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipHostUnregister(pages.get()), hipErrorHostMemoryNotRegistered);
  const Buffer<std::uint8_t> copy(kSize);
  REQUIRE_HIP(hipMemcpy(copy.data(), pages.get(), kSize, hipMemcpyHostToDevice));
  expect_values("bytes copied from it", copy.read(), before);
}

CONFORMANCE_TEST(
    RegisteredMemory, CannotBeRegisteredAgain, covers("hipHostRegister"), fresh_process(),
    from_level(Level::standard),
    promises("hipHostRegister returns hipErrorHostMemoryAlreadyRegistered for a registered page.",
             hip_api("hipErrorHostMemoryAlreadyRegistered"))) {
  select_test_device();
  const auto pages = random_pages();
  const Registered registered = register_bytes(pages.get(), kSize);
  for (const std::size_t offset : {std::size_t{0}, kPage}) {
    if (!EXPECT_HIP_ERROR(hipHostRegister(&pages->bytes[offset], kPage, hipHostRegisterMapped),
                          hipErrorHostMemoryAlreadyRegistered)) {
      return;
    }
  }
  expect_kernel_reaches(pages->bytes, pages->bytes);
}

CONFORMANCE_TEST(
    RegisteredMemory, UnregisterRefusesPinnedMemory, covers("hipHostUnregister"),
    promises("hipHostUnregister returns an error for hipHostMalloc's memory, which stays usable.",
             hip_api("hipHostUnregister") + cuda_api("cudaHostUnregister"))) {
  PinnedMemory memory;
  REQUIRE_HIP(hipHostMalloc(memory.out(), kSize, hipHostMallocDefault));
  if (EXPECT_HIP_ERROR(hipHostUnregister(memory), hipErrorHostMemoryNotRegistered,
                       hipErrorInvalidValue)) {
    expect_usable(memory, kSize);
  } else {
    memory.release();
  }
}

CONFORMANCE_TEST(
    RegisteredMemory, WorksAsTheFirstCall, covers("hipHostRegister"), fresh_process(),
    from_level(Level::standard),
    promises("hipHostRegister maps memory for kernels before any other call has initialised HIP.",
             hip_api("hipHostRegister") + hip_api("hipInit"))) {
  const auto pages = random_pages();
  const Registered registered =
      register_bytes(pages.get(), kSize, hipHostRegisterPortable | hipHostRegisterMapped);
  select_test_device();
  expect_kernel_reaches(pages->bytes, pages->bytes);
}

// Never freed, as that would wipe the last error.
void* pinned_page() {
  static void* page = nullptr;
  if (page == nullptr) REQUIRE_HIP(hipHostMalloc(&page, kPage, hipHostMallocMapped));
  return page;
}

CONFORMANCE_TABLE(BadHostMemoryCalls) {
  static Pages plain;
  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "HostMemory",
      {
          {"hipHostFree", "PlainMemory", invalid, [] { return hipHostFree(&plain); }},
          {"hipHostGetDevicePointer", "ANullOutput", invalid,
           [] { return hipHostGetDevicePointer(nullptr, pinned_page(), 0); }},
          {"hipHostGetDevicePointer", "Null", invalid,
           [] { return hipHostGetDevicePointer(unread_output<void*>(), nullptr, 0); }},
          {"hipHostGetDevicePointer", "PlainMemory", invalid,
           [] { return hipHostGetDevicePointer(unread_output<void*>(), &plain, 0); }},
          {"hipHostGetDevicePointer", "Flags", invalid,
           [] { return hipHostGetDevicePointer(unread_output<void*>(), pinned_page(), 1); }},
          {"hipHostGetFlags", "ANullOutput", invalid,
           [] { return hipHostGetFlags(nullptr, pinned_page()); }},
          {"hipHostGetFlags", "PlainMemory", invalid,
           [] { return hipHostGetFlags(unread_output<unsigned>(), &plain); }},
          {"hipHostGetFlags", "DeviceMemory", invalid,
           [] { return hipHostGetFlags(unread_output<unsigned>(), spare_device_memory()); }},
          {"hipHostRegister", "Null", invalid, [] { return hipHostRegister(nullptr, kPage, 0); }},
          // The only error that HIP's comment lists is the second.
          {"hipHostRegister",
           "NoBytes",
           {hipErrorInvalidValue, hipErrorOutOfMemory},
           [] { return hipHostRegister(&plain, 0, 0); }},
          {"hipHostRegister", "UnknownFlags", invalid,
           [] {
             static Pages own;  // stays registered if the call succeeds
             return hipHostRegister(&own, kPage, 0x1000);
           }},
          {"hipHostUnregister",
           "Null",
           {hipErrorInvalidValue, hipErrorHostMemoryNotRegistered},
           [] { return hipHostUnregister(nullptr); }},
          {"hipHostUnregister",
           "PlainMemory",
           {hipErrorHostMemoryNotRegistered},
           [] { return hipHostUnregister(&plain); }},
      });
}

}  // namespace
}  // namespace hipcts
