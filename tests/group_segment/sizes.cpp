#include "common/harness.h"
#include "tests/group_segment/group_run.h"

namespace hipcts {
namespace {

using kernels::GroupLayout;
using View = kernels::GroupSegmentView;

// 2048 threads in groups of 256.
void expect_sizes(LaunchWay way, const GroupLayout& layout, unsigned dynamic_bytes,
                  unsigned static_size, unsigned total_size) {
  require_amd("a dispatch packet that kernels can read");
  const GroupRun launch(way, layout, {dynamic_bytes});
  launch.run();
  expect_all("static size", launch.seen(&View::static_size), static_size);
  expect_all("total size", launch.seen(&View::total_size), total_size);
}

// The compiler may pad the static part up to the dynamic part's alignment.
void check_odd_sizes(LaunchWay way) {
  require_amd("a dispatch packet that kernels can read");
  for (const GroupLayout& layout : {kernels::static_13_bytes(), kernels::static_aligned_to_64()}) {
    for (const unsigned dynamic_bytes : {1, 3, 255, 1025}) {
      SCOPED_TRACE(fmt::format("{} with {} dynamic bytes", layout.name, dynamic_bytes));
      const GroupRun launch(way, layout, {dynamic_bytes, 2, 64});
      launch.run();
      const unsigned static_size = launch.seen(&View::static_size)[0];
      EXPECT_GE(static_size, layout.static_bytes);
      EXPECT_LT(static_size, layout.static_bytes + kernels::kDynamicAlignment);
      expect_all("total size", launch.seen(&View::total_size), static_size + dynamic_bytes);
    }
  }
}

CONFORMANCE_TABLE(GroupSegmentSizes) {
  add_for_both_launches("SizeIsStaticPlusDynamic", [](LaunchWay way) {
    expect_sizes(way, kernels::static_256_ints(), 4096, 1024, 5120);
  });
  add_for_both_launches("SizeIsZeroWithNeitherPart", [](LaunchWay way) {
    expect_sizes(way, kernels::no_static_part(), 0, 0, 0);
  });
  add_for_both_launches("SizeIsTheStaticPartAlone", [](LaunchWay way) {
    expect_sizes(way, kernels::static_256_ints(), 0, 1024, 1024);
  });
  add_for_both_launches("SizeIsTheDynamicPartAlone", [](LaunchWay way) {
    expect_sizes(way, kernels::no_static_part(), 4096, 0, 4096);
  });
  add_for_both_launches("SizeHoldsOddParts", check_odd_sizes);
}

}  // namespace
}  // namespace hipcts
