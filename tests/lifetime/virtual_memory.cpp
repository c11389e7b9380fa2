#include "tests/lifetime/rows.h"
#include "tests/virtual_memory/parts.h"

namespace hipcts::lifetime {
namespace {

// In a window, these add up to more than the 2 MiB by which hipMemGetInfo may move.
std::size_t piece_size() { return std::max(granularity(), kWholeBlock / 2); }

const std::vector<Row> kVirtualMemoryRows{
    {"Reservation",
     {"hipMemAddressReserve", "hipMemAddressFree"},
     [] {
       const std::size_t size = piece_size();
       expect_no_leak(kHostOnly, [&](unsigned) { const Reservation range(size); });
     }},
    {"PhysicalMemory",
     {"hipMemCreate", "hipMemRelease"},
     [] {
       const std::size_t size = piece_size();
       expect_no_leak(kCostly, [&](unsigned) { create_memory(size); });
     }},
    {"Mapping",
     {"hipMemMap", "hipMemSetAccess", "hipMemUnmap"},
     [] {
       const std::size_t size = piece_size();
       const Result result;
       const Reservation range(size);
       const PhysicalMemory memory = create_memory(size);
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const Mapping mapping(range.at(), size, memory);
         result.expect_kernel_runs(n, nullptr, range.at());
       });
     }},
    {"AllThreeParts",
     {"hipMemAddressReserve", "hipMemCreate", "hipMemMap", "hipMemUnmap", "hipMemAddressFree",
      "hipMemRelease"},
     [] {
       const std::size_t size = piece_size();
       const Result result;
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const Reservation range(size);
         const PhysicalMemory memory = create_memory(size);
         const Mapping mapping(range.at(), size, memory);
         result.expect_kernel_runs(n, nullptr, range.at());
       });
     }},
    // As an allocator does: no later mapping takes the place of an earlier one.
    {"PiecesAlongOneReservation",
     {"hipMemCreate", "hipMemMap", "hipMemUnmap", "hipMemRelease"},
     [] {
       const std::size_t size = piece_size();
       const Result result;
       constexpr unsigned kPlaces = (kWindowsToLeak + kWindowsToBeFlat) * kVeryCostly;
       const Reservation range(size * kPlaces);
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const PhysicalMemory memory = create_memory(size);
         const Mapping mapping(range.at(n % kPlaces * size), size, memory);
         result.expect_kernel_runs(n, nullptr, range.at(n % kPlaces * size));
       });
     }},
    {"ReleaseWhileMapped",
     {"hipMemRelease", "hipMemUnmap"},
     [] {
       const std::size_t size = piece_size();
       const Result result;
       const Reservation range(size);
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const Mapping mapping(range.at(), size, create_memory(size));
         result.expect_kernel_runs(n, nullptr, range.at());
       });
     }},
};

CONFORMANCE_TABLE(VirtualMemoryLifetimes) { add_rows("VirtualMemoryLifetime", kVirtualMemoryRows); }

// In its own process, since a runtime that does not count the second handle damages the heap.
CONFORMANCE_TEST(VirtualMemoryLifetime, RetainedHandle,
                 covers("hipMemRetainAllocationHandle", "hipMemRelease"), fresh_process(),
                 from_level(Level::standard),
                 promises("A handle can be retained and released again and again, and the process "
                          "holds no more for it.",
                          hip_api("hipMemRelease"))) {
  select_test_device();
  const std::size_t size = piece_size();
  const Result result;
  const Reservation range(size);
  expect_no_leak(kVeryCostly, [&](unsigned n) {
    const PhysicalMemory memory = create_memory(size);
    const Mapping mapping(range.at(), size, memory);
    REQUIRE_HIP(hipMemRetainAllocationHandle(PhysicalMemory().out(), range.at()));
    result.expect_kernel_runs(n, nullptr, range.at());
  });
}

}  // namespace
}  // namespace hipcts::lifetime
