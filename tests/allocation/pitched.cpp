#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"

namespace hipcts {
namespace {

using reference::Extent;

struct PitchedCall {
  const char* function;
  int rank;
  hipError_t (*allocate)(hipPitchedPtr&, Extent);
};

constexpr std::array<PitchedCall, 3> kCalls{{
    {.function = "hipMallocPitch",
     .rank = 2,
     .allocate = [](hipPitchedPtr& out,
                    Extent e) { return hipMallocPitch(&out.ptr, &out.pitch, e.width, e.height); }},
    {.function = "hipMemAllocPitch",
     .rank = 2,
     .allocate =
         [](hipPitchedPtr& out, Extent e) {
           hipDeviceptr_t address = to_deviceptr(out.ptr);
           const hipError_t result = hipMemAllocPitch(&address, &out.pitch, e.width, e.height, 4);
           out.ptr = from_deviceptr(address);
           return result;
         }},
    {.function = "hipMalloc3D",
     .rank = 3,
     .allocate =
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

// Random bytes in a pitched allocation, with a model of them. Its rows are narrower than its pitch.
struct PitchedBytes {
  PitchedBytes(const PitchedCall& call, Extent extent) {
    require_success(call.allocate(pitched, extent), call.function);
    *memory.out() = pitched.ptr;
    model.extent = {pitched.pitch, extent.height, extent.depth};
    // The last row need not be padded.
    model.bytes = random_values<std::uint8_t>(model.extent.size() - pitched.pitch + extent.width,
                                              extent.size());
    write_bytes(memory, model.bytes);
  }

  void expect_modelled_bytes(std::string_view subject) const {
    expect_values(subject, read_bytes(memory, model.bytes.size()), model.bytes);
  }

  hipPitchedPtr pitched{};
  DeviceMemory memory;
  reference::Volume model;
};

constexpr std::uint8_t kMemsetByte = 0x3C;

// Slices follow each other without a gap, so to a 2D call they are just more rows.
void memset_2d_sets_all_rows(const PitchedCall& call) {
  const Extent extent{100, 5, call.rank == 3 ? 3U : 1U};
  PitchedBytes bytes(call, extent);
  REQUIRE_HIP(hipMemset2D(bytes.memory, bytes.pitched.pitch, kMemsetByte, extent.width,
                          extent.height * extent.depth));
  reference::fill_box(bytes.model, {}, extent, kMemsetByte, 1);
  bytes.expect_modelled_bytes("hipMemset2D");
}

CONFORMANCE_TEST(
    Malloc3D, Memset3DFillsABoxOfIt, covers("hipMalloc3D", "hipMemset3D"),
    promises("hipMemset3D sets just its box, given hipMalloc3D's pitched pointer as it is.",
             cuda_api("cudaMalloc3D") + cuda_api("cudaMemset3D"))) {
  PitchedBytes bytes(kCalls.back(), {100, 5, 4});
  REQUIRE_HIP(hipMemset3D(bytes.pitched, kMemsetByte, make_hipExtent(67, 3, 2)));
  reference::fill_box(bytes.model, {}, {67, 3, 2}, kMemsetByte, 1);
  bytes.expect_modelled_bytes("hipMemset3D");
}

CONFORMANCE_TEST(
    Malloc3D, Memcpy3DReachesItsLastByte, covers("hipMalloc3D", "hipMemcpy3D"),
    promises("hipMemcpy3D copies a box that ends at the last byte of hipMalloc3D's extent.",
             cuda_api("cudaMalloc3D") + cuda_api("cudaMemcpy3D"))) {
  const PitchedBytes from(kCalls.back(), {600, 4, 3});
  PitchedBytes to(kCalls.back(), {100, 5, 4});
  hipMemcpy3DParms copy{};
  copy.srcPtr = from.pitched;
  copy.srcPos = make_hipPos(533, 1, 1);
  copy.dstPtr = to.pitched;
  copy.dstPos = make_hipPos(33, 2, 2);
  copy.extent = make_hipExtent(67, 3, 2);
  copy.kind = hipMemcpyDeviceToDevice;
  REQUIRE_HIP(hipMemcpy3D(&copy));
  reference::copy_box(to.model, {33, 2, 2}, from.model, {533, 1, 1}, {67, 3, 2});
  to.expect_modelled_bytes("hipMemcpy3D");
}

CONFORMANCE_TEST(
    PitchedMemory, HelpersPutEachArgumentInItsField,
    covers("make_hipExtent", "make_hipPos", "make_hipPitchedPtr"),
    promises("make_hipExtent, make_hipPos and make_hipPitchedPtr store their arguments in order.",
             hip_api("make_hipExtent") + hip_api("make_hipPos") + hip_api("make_hipPitchedPtr"))) {
  using Fields = std::vector<std::size_t>;
  Fields want = random_values<std::size_t>(3);
  const hipExtent extent = make_hipExtent(want[0], want[1], want[2]);
  expect_values("make_hipExtent", Fields{extent.width, extent.height, extent.depth}, want);
  const hipPos position = make_hipPos(want[0], want[1], want[2]);
  expect_values("make_hipPos", Fields{position.x, position.y, position.z}, want);
  const hipPitchedPtr pitched = make_hipPitchedPtr(&want, want[0], want[1], want[2]);
  expect_values("make_hipPitchedPtr", Fields{pitched.pitch, pitched.xsize, pitched.ysize}, want);
  expect_address("ptr", pitched.ptr, &want);
}

CONFORMANCE_TABLE(PitchedAllocations) {
  for (const PitchedCall& call : kCalls) {
    const auto add = [&](const char* name, void (*check)(const PitchedCall&), const char* sentence,
                         const Citation& written_in, Level level = Level::standard,
                         std::source_location where = std::source_location::current()) {
      add_test(
          test_name_for(call.function), name,
          {covers(call.function), from_level(level),
           promises(fmt::format("{} {}", call.function, sentence), written_in)},
          [&call, check] { check(call); }, where);
    };
    const Citation layout = call.rank == 2 ? hip_api(call.function)
                                           : hip_api("hipMallocPitch") + cuda_api("cudaMalloc3D");
    const Citation too_large = hip_api("hipErrorOutOfMemory") + hip_api("hipErrorInvalidValue");
    add("GivesAlignedRows", gives_aligned_rows,
        "gives room for every row, at an address and a pitch that are multiples of 128.", layout,
        Level::smoke);
    add("Memset2DFillsAllOfItsRows", memset_2d_sets_all_rows,
        "gives rows that hipMemset2D sets without touching their padding.",
        layout + hip_api("hipMemset2D"));
    add("GivesMoreThan4GiB", gives_more_than_4_gib,
        "gives room for rows whose total size does not fit 32 bits.", layout);
    add("RefusesImpossibleWidths", refuses_impossible_widths,
        "returns an error for a width of 2^60 or more, and works afterwards.", too_large);
    add("RefusesSizesThatWrapAround", refuses_sizes_that_wrap_around,
        "returns an error if the total size does not fit 64 bits.", too_large);
  }
  // hipMemAllocPitch's comment says the same, but it and its counterpart in CUDA refuse.
  add_test(
      "MallocPitch", "GivesNullForNoBytes",
      {covers("hipMallocPitch"),
       promises(
           "hipMallocPitch with a width or height of 0 succeeds, and sets the pointer to null.",
           hip_api("hipMallocPitch"))},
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
