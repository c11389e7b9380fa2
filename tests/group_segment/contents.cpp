#include "common/harness.h"
#include "tests/group_segment/group_run.h"

namespace hipcts {
namespace {

using kernels::GroupLayout;
using View = kernels::GroupSegmentView;

std::vector<GroupLayout> layouts_with_static_part() {
  return {kernels::static_256_ints(), kernels::static_13_bytes(), kernels::static_aligned_to_64()};
}

void expect_kept(LaunchWay way, const GroupLayout& layout, GroupRun::Shape shape) {
  const GroupRun launch(way, layout, shape);
  launch.run();
  launch.expect_contents_kept();
}

void check_alignment(LaunchWay way) {
  for (const GroupLayout& layout : layouts_with_static_part()) {
    SCOPED_TRACE(layout.name);
    const GroupRun launch(way, layout, {7, 1, 1});
    launch.run();
    EXPECT_EQ(launch.seen(&View::static_address)[0] % layout.static_alignment, 0U);
    EXPECT_EQ(launch.seen(&View::dynamic_address)[0] % kernels::kDynamicAlignment, 0U);
    launch.expect_contents_kept();
  }
}

void check_no_overlap(LaunchWay way) {
  constexpr unsigned kDynamicBytes = 1000;
  for (const GroupLayout& layout : layouts_with_static_part()) {
    const GroupRun launch(way, layout, {kDynamicBytes, 2, 64});
    launch.run();
    const std::uint64_t fixed = launch.seen(&View::static_address)[0];
    const std::uint64_t dynamic = launch.seen(&View::dynamic_address)[0];
    EXPECT_TRUE(fixed + layout.static_bytes <= dynamic || dynamic + kDynamicBytes <= fixed)
        << layout.name << ": static part at " << show(fixed) << ", dynamic at " << show(dynamic);
    launch.expect_contents_kept();
  }
}

CONFORMANCE_TABLE(GroupSegmentContents) {
  add_for_both_launches("StaticPartKeepsItsBytes", [](LaunchWay way) {
    for (const GroupLayout& layout : layouts_with_static_part()) expect_kept(way, layout, {0});
  });
  add_for_both_launches("DynamicPartKeepsOddNumbersOfBytes", [](LaunchWay way) {
    for (const unsigned bytes : {1, 3, 255, 513, 4097}) {
      expect_kept(way, kernels::no_static_part(), {bytes, 3, 100});
    }
  });
  add_for_both_launches("PartsAreAlignedAsDeclared", check_alignment);
  add_for_both_launches("PartsDoNotOverlap", check_no_overlap);
  // Enough small groups that many share each compute unit at once.
  add_for_both_launches("GroupsAreIsolated", [](LaunchWay way) {
    const unsigned groups = by_level(4, 32, 512) * device_properties().multiProcessorCount;
    expect_kept(way, kernels::static_256_ints(), {516, groups, 128});
  });
}

}  // namespace
}  // namespace hipcts
