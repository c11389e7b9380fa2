#include "common/harness.h"
#include "common/hip/bad_calls.h"
#include "common/hip/memory_work.h"

namespace hipcts {
namespace {

using reference::Extent;

struct PitchedCall {
  const char* function;
  int rank;
  hipError_t (*allocate)(hipPitchedPtr&, Extent);
};

constexpr std::array<PitchedCall, 3> kCalls{{
    {"hipMallocPitch", 2,
     [](hipPitchedPtr& out, Extent e) {
       return hipMallocPitch(&out.ptr, &out.pitch, e.width, e.height);
     }},
    {"hipMemAllocPitch", 2,
     [](hipPitchedPtr& out, Extent e) {
       hipDeviceptr_t address = to_deviceptr(out.ptr);
       const hipError_t result = hipMemAllocPitch(&address, &out.pitch, e.width, e.height, 4);
       out.ptr = from_deviceptr(address);
       return result;
     }},
    {"hipMalloc3D", 3,
     [](hipPitchedPtr& out, Extent e) {
       return hipMalloc3D(&out, make_hipExtent(e.width, e.height, e.depth));
     }},
}};

void expect_room_for(const PitchedCall& call, Extent extent) {
  SCOPED_TRACE(fmt::format("{} x {} x {}", extent.width, extent.height, extent.depth));
  auto pitched = poisoned<hipPitchedPtr>();
  require_success(call.allocate(pitched, extent), call.function);
  require_address(call.function, pitched.ptr);
  DeviceMemory memory;
  *memory.out() = pitched.ptr;

  // hip_runtime_api.h: "Currently the alignment is set to 128 bytes".
  expect_multiple("the address", reinterpret_cast<std::uintptr_t>(pitched.ptr), 128);
  if (!expect_multiple("the pitch", pitched.pitch, 128)) return;
  expect_at_least("the pitch", pitched.pitch, extent.width);
  if (call.rank == 3) {
    expect_number("xsize", pitched.xsize, extent.width);
    expect_number("ysize", pitched.ysize, extent.height);
  }

  const std::size_t needed = pitched.pitch * (extent.height * extent.depth - 1) + extent.width;
  hipDeviceptr_t base{};
  std::size_t size = 0;
  REQUIRE_HIP(hipMemGetAddressRange(&base, &size, to_deviceptr(memory)));
  if (expect_at_least("the allocation's size", size, needed)) expect_usable(memory, needed);
}

void gives_aligned_rows(const PitchedCall& call) {
  for (const std::size_t width : {1, 127, 128, 129, 256, 257, 512, 513, 70001}) {
    for (const std::size_t height : {1, 13}) {
      expect_room_for(call, {width, height, call.rank == 3 ? height / 2 + 1 : 1});
    }
  }
}

void gives_more_than_4_gib(const PitchedCall& call) {
  require_free_memory(k4GiB);
  expect_room_for(call, call.rank == 2 ? Extent{65536, 65537} : Extent{4096, 1024, 1025});
}

// hip_runtime_api.h: "If size is 0, no memory is allocated, *ptr returns nullptr".
void gives_null_for_no_bytes(const PitchedCall& call) {
  for (const Extent extent : {Extent{0, 5}, Extent{5, 0}}) {
    auto pitched = poisoned<hipPitchedPtr>();
    require_success(call.allocate(pitched, extent), call.function);
    expect_address("the address", pitched.ptr, nullptr);
  }
}

void expect_refused(const PitchedCall& call, Extent extent) {
  hipPitchedPtr pitched{};
  const std::string name = fmt::format("{} of {:#x} x {:#x} x {:#x}", call.function, extent.width,
                                       extent.height, extent.depth);
  if (!expect_error(call.allocate(pitched, extent), {hipErrorOutOfMemory, hipErrorInvalidValue},
                    name)) {
    EXPECT_HIP_SUCCESS(hipFree(pitched.ptr));
  }
}

void refuses_impossible_widths(const PitchedCall& call) {
  for (const std::size_t width : kImpossibleSizes) expect_refused(call, {width});
  expect_room_for(call, {100, 3});
}

// The number of bytes is a little more than 2^64.
void refuses_sizes_that_wrap_around(const PitchedCall& call) {
  expect_refused(call, {1024, (std::size_t{1} << 54) + 1});
  if (call.rank == 3) expect_refused(call, {1024, 1024, (std::size_t{1} << 44) + 1});
}

CONFORMANCE_TABLE(PitchedAllocations) {
  for (const PitchedCall& call : kCalls) {
    const auto add = [&](const char* promise, void (*check)(const PitchedCall&),
                         Level level = Level::standard) {
      add_test(test_name_for(call.function), promise, {covers(call.function), from_level(level)},
               [&call, check] { check(call); });
    };
    add("GivesAlignedRows", gives_aligned_rows, Level::smoke);
    add("GivesMoreThan4GiB", gives_more_than_4_gib);
    add("RefusesImpossibleWidths", refuses_impossible_widths);
    add("RefusesSizesThatWrapAround", refuses_sizes_that_wrap_around);
  }
  // hipMemAllocPitch's comment says the same, but it and its counterpart in CUDA refuse.
  add_test("MallocPitch", "GivesNullForNoBytes", {covers("hipMallocPitch")},
           [] { gives_null_for_no_bytes(kCalls.front()); });

  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "Allocation",
      {
          {"hipMallocPitch", "ANullOutput", invalid,
           [] {
             return hipMallocPitch(static_cast<void**>(nullptr), unread_output<std::size_t>(), 8,
                                   8);
           }},
          {"hipMallocPitch", "ANullPitch", invalid,
           [] { return hipMallocPitch(unread_output<void*>(), nullptr, 8, 8); }},
          {"hipMemAllocPitch", "ANullOutput", invalid,
           [] { return hipMemAllocPitch(nullptr, unread_output<std::size_t>(), 8, 8, 4); }},
          {"hipMemAllocPitch", "AnOddElementSize", invalid,
           [] {
             return hipMemAllocPitch(unread_output<hipDeviceptr_t>(), unread_output<std::size_t>(),
                                     8, 8, 3);
           }},
          {"hipMalloc3D", "ANullOutput", invalid,
           [] { return hipMalloc3D(nullptr, make_hipExtent(8, 8, 8)); }},
      });
}

}  // namespace
}  // namespace hipcts
