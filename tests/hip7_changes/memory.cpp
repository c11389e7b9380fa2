#include "common/platform/memory.h"

#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/hip7.h"

namespace hipcts {
namespace {

CONFORMANCE_TEST(PointerGetAttributes, TakesANullPointer, covers("hipPointerGetAttributes"),
                 promises("From HIP 7, hipPointerGetAttributes of null succeeds, and says that it "
                          "is unregistered.",
                          hip_7_changes() + cuda_api("cudaPointerGetAttributes"))) {
  require_hip_7();
  auto attributes = poisoned<hipPointerAttribute_t>();
  REQUIRE_HIP(hipPointerGetAttributes(&attributes, nullptr));
  EXPECT_TRUE(has_unregistered_type(attributes)) << "the type is " << memory_type_of(attributes);
}

CONFORMANCE_TEST(FreeAsync, TakesANullPointer, covers("hipFreeAsync"),
                 promises("From HIP 7, hipFreeAsync of null succeeds, and the stream goes on.",
                          hip_7_changes())) {
  require_hip_7();
  require_memory_pools();
  const Stream stream;
  EXPECT_HIP_SUCCESS(hipFreeAsync(nullptr, stream));
  expect_stream_works(stream);
}

CONFORMANCE_TABLE(FreeOfPoolMemory) {
  struct Row {
    RowName function;
    hipError_t (*allocate)(void** memory, hipStream_t stream);
  };
  const Row rows[] = {
      {"hipMallocAsync",
       [](void** memory, hipStream_t stream) { return hipMallocAsync(memory, 4096, stream); }},
      {"hipMallocFromPoolAsync", [](void** memory, hipStream_t stream) {
         hipMemPool_t pool = nullptr;
         REQUIRE_HIP(hipDeviceGetDefaultMemPool(&pool, settings().device));
         return hipMallocFromPoolAsync(memory, 4096, pool, stream);
       }}};
  for (const Row& row : rows) {
    add_test("Free", "DoesNotWaitAfter" + row.function.substr(3),
             {covers("hipFree"), from_row(row.function), from_level(Level::standard),
              promises(fmt::format("From HIP 7, hipFree of memory from {} does not wait for other "
                                   "streams.",
                                   row.function),
                       hip_7_changes())},
             [row] {
               require_hip_7();
               require_memory_pools();
               const Stream stream;
               void* memory = nullptr;
               require_success(row.allocate(&memory, stream), row.function);
               stream.synchronize();
               const auto other = separate_stream();
               const HeldStream held(other);
               held.expect_does_not_block("hipFree", [&] { return hipFree(memory); });
             });
  }
}

}  // namespace
}  // namespace hipcts
