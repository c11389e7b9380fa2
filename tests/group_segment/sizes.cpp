#include "common/harness.h"
#include "tests/group_segment/shared_memory_run.h"

namespace hipcts {
namespace {

using kernels::SharedMemoryLayout;
using View = kernels::SharedMemoryView;

struct SharedSizes {
  unsigned dynamic_bytes;
  unsigned static_size;
  unsigned total_size;
};

void expect_sizes(LaunchWay way, const SharedMemoryLayout& layout, SharedSizes sizes) {
  require_amd("a dispatch packet that kernels can read");
  const SharedMemoryRun launch(way, layout, {.dynamic_bytes = sizes.dynamic_bytes});
  launch.run();
  expect_all("static size", launch.seen(&View::static_size), sizes.static_size);
  expect_all("total size", launch.seen(&View::total_size), sizes.total_size);
}

// The compiler may pad the static part up to the dynamic part's alignment.
void check_odd_sizes(LaunchWay way) {
  require_amd("a dispatch packet that kernels can read");
  for (const SharedMemoryLayout& layout :
       {kernels::static_13_bytes(), kernels::static_aligned_to_64()}) {
    for (const unsigned dynamic_bytes : {1, 3, 255, 1025}) {
      SCOPED_TRACE(fmt::format("{} with {} dynamic bytes", layout.name, dynamic_bytes));
      const SharedMemoryRun launch(way, layout,
                                   {.dynamic_bytes = dynamic_bytes, .blocks = 2, .threads = 64});
      launch.run();
      const unsigned static_size = launch.seen(&View::static_size)[0];
      EXPECT_GE(static_size, layout.static_bytes);
      EXPECT_LT(static_size, layout.static_bytes + kernels::kDynamicAlignment);
      expect_all("total size", launch.seen(&View::total_size), static_size + dynamic_bytes);
    }
  }
}

CONFORMANCE_TABLE(SharedMemorySizes) {
  const Citation packet =
      document("HSA Platform System Architecture Specification, kernel dispatch packet");
  add_for_both_launches(
      "SizeIsStaticPlusDynamic",
      promises("The dispatch packet asks for the sum of static and dynamic shared memory.", packet),
      [](LaunchWay way) {
        expect_sizes(way, kernels::static_256_ints(),
                     {.dynamic_bytes = 4096, .static_size = 1024, .total_size = 5120});
      });
  add_for_both_launches(
      "SizeIsZeroWithNeitherPart",
      promises(
          "The dispatch packet asks for no shared memory if the kernel and the launch have none.",
          packet),
      [](LaunchWay way) {
        expect_sizes(way, kernels::no_static_part(),
                     {.dynamic_bytes = 0, .static_size = 0, .total_size = 0});
      });
  add_for_both_launches(
      "SizeIsTheStaticPartAlone",
      promises("Without dynamic shared memory, the dispatch packet asks for just the static size.",
               packet),
      [](LaunchWay way) {
        expect_sizes(way, kernels::static_256_ints(),
                     {.dynamic_bytes = 0, .static_size = 1024, .total_size = 1024});
      });
  add_for_both_launches(
      "SizeIsTheDynamicPartAlone",
      promises("Without static shared memory, the dispatch packet asks for just the dynamic size.",
               packet),
      [](LaunchWay way) {
        expect_sizes(way, kernels::no_static_part(),
                     {.dynamic_bytes = 4096, .static_size = 0, .total_size = 4096});
      });
  add_for_both_launches("SizeHoldsOddParts",
                        promises("The dispatch packet asks for the padded static shared memory "
                                 "plus the exact dynamic size.",
                                 packet),
                        check_odd_sizes);
}

}  // namespace
}  // namespace hipcts
