#include "common/harness.h"
#include "tests/group_segment/shared_memory_run.h"

namespace hipcts {
namespace {

using kernels::SharedMemoryLayout;
using View = kernels::SharedMemoryView;

std::vector<SharedMemoryLayout> layouts_with_static_part() {
  return {kernels::static_256_ints(), kernels::static_13_bytes(), kernels::static_aligned_to_64()};
}

void expect_kept(LaunchWay way, const SharedMemoryLayout& layout, SharedMemoryRun::Shape shape) {
  const SharedMemoryRun launch(way, layout, shape);
  launch.run();
  launch.expect_contents_kept();
}

void check_alignment(LaunchWay way) {
  for (const SharedMemoryLayout& layout : layouts_with_static_part()) {
    SCOPED_TRACE(layout.name);
    const SharedMemoryRun launch(way, layout, {.dynamic_bytes = 7, .blocks = 1, .threads = 1});
    launch.run();
    EXPECT_EQ(launch.seen(&View::static_address)[0] % layout.static_alignment, 0U);
    EXPECT_EQ(launch.seen(&View::dynamic_address)[0] % kernels::kDynamicAlignment, 0U);
    launch.expect_contents_kept();
  }
}

void check_no_overlap(LaunchWay way) {
  constexpr unsigned kDynamicBytes = 1000;
  for (const SharedMemoryLayout& layout : layouts_with_static_part()) {
    const SharedMemoryRun launch(way, layout,
                                 {.dynamic_bytes = kDynamicBytes, .blocks = 2, .threads = 64});
    launch.run();
    const std::uint64_t fixed = launch.seen(&View::static_address)[0];
    const std::uint64_t dynamic = launch.seen(&View::dynamic_address)[0];
    EXPECT_TRUE(fixed + layout.static_bytes <= dynamic || dynamic + kDynamicBytes <= fixed)
        << layout.name << ": static part at " << show(fixed) << ", dynamic at " << show(dynamic);
    launch.expect_contents_kept();
  }
}

CONFORMANCE_TABLE(SharedMemoryContents) {
  add_for_both_launches(
      "StaticPartKeepsItsBytes",
      promises("After a barrier, a block's threads read what others wrote to static shared memory.",
               shared_qualifier()),
      [](LaunchWay way) {
        for (const SharedMemoryLayout& layout : layouts_with_static_part())
          expect_kept(way, layout, {.dynamic_bytes = 0});
      });
  add_for_both_launches(
      "DynamicPartKeepsOddNumbersOfBytes",
      promises(
          "Dynamic shared memory holds every byte that the launch asked for, whatever the size.",
          shared_qualifier()),
      [](LaunchWay way) {
        for (const unsigned bytes : {1, 3, 255, 513, 4097}) {
          expect_kept(way, kernels::no_static_part(),
                      {.dynamic_bytes = bytes, .blocks = 3, .threads = 100});
        }
      });
  add_for_both_launches(
      "PartsAreAlignedAsDeclared",
      promises("Static and dynamic shared memory have the alignment that they are declared with.",
               shared_qualifier() + document("C++ standard, [basic.align]")),
      check_alignment);
  add_for_both_launches(
      "PartsDoNotOverlap",
      promises("Static and dynamic shared memory have no byte in common.", shared_qualifier()),
      check_no_overlap);
  // Enough small blocks that many share each compute unit at once.
  add_for_both_launches(
      "GroupsAreIsolated",
      promises("Each block has shared memory of its own, even when many run on one multiprocessor.",
               shared_qualifier()),
      [](LaunchWay way) {
        const unsigned blocks = by_level(4, 32, 512) * device_properties().multiProcessorCount;
        expect_kept(way, kernels::static_256_ints(),
                    {.dynamic_bytes = 516, .blocks = blocks, .threads = 128});
      });
}

}  // namespace
}  // namespace hipcts
