#include "common/hip/memory_capabilities.h"
#include "tests/lifetime/rows.h"
#include "tests/memory_pool/pool.h"

namespace hipcts::lifetime {
namespace {

const std::vector<Row> kPoolRows{
    {"EmptyPool",
     {"hipMemPoolCreate", "hipMemPoolDestroy"},
     [] { expect_no_leak(kUsual, [](unsigned) { const Pool pool; }); }},
    {"UsedPool",
     {"hipMemPoolCreate", "hipMallocFromPoolAsync", "hipMemPoolDestroy"},
     [] {
       const Result result;
       const Stream stream;
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const Pool pool;
         pool.keep_freed_memory();
         void* const memory = pool.allocate(kWholeBlock, stream);
         result.expect_kernel_runs(n, stream, memory);
         free_and_wait(memory, stream);
       });
     }},
    {"MallocAsync",
     {"hipMallocAsync", "hipFreeAsync"},
     [] {
       const Result result;
       const Stream stream;
       const DefaultPoolUse use;
       // Keeps the pool from giving back its memory in each cycle, which "Trim" has it do.
       DeviceMemory neighbour;
       REQUIRE_HIP(hipMallocAsync(neighbour.out(), kSmall, stream));
       expect_no_leak(kUsual, [&](unsigned n) {
         void* memory = nullptr;
         REQUIRE_HIP(hipMallocAsync(&memory, kSmall, stream));
         result.enqueue(n, stream, memory);
         REQUIRE_HIP(hipFreeAsync(memory, stream));
         result.expect(n, stream);
       });
     }},
    {"ReuseBetweenStreams",
     {"hipMallocFromPoolAsync", "hipFreeAsync"},
     [] {
       const Result result;
       const std::array<Stream, 2> streams{Stream(), Stream()};
       const Pool pool;
       pool.keep_freed_memory();
       expect_no_leak(kUsual, [&](unsigned n) {
         const Stream& stream = streams[n % 2];
         void* const memory = pool.allocate(kSmall, stream);
         result.enqueue(n, stream, memory);
         REQUIRE_HIP(hipFreeAsync(memory, stream));
         result.expect(n, stream);
       });
     }},
    {"Trim",
     {"hipMallocFromPoolAsync", "hipMemPoolTrimTo"},
     [] {
       const Result result;
       const Stream stream;
       const Pool pool;
       pool.keep_freed_memory();
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         void* const memory = pool.allocate(kWholeBlock, stream);
         result.expect_kernel_runs(n, stream, memory);
         free_and_wait(memory, stream);
         REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
       });
     }},
};

CONFORMANCE_TABLE(PoolLifetimes) { add_rows("PoolLifetime", kPoolRows); }

}  // namespace
}  // namespace hipcts::lifetime
