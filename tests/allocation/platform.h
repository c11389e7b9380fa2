#pragma once

#include "common/harness.h"
#include "common/platform/hip7_memory.h"

namespace hipcts {

// The comments on the flags for uncached host memory leave out Navi4X, so there the test skips.
inline unsigned where_applicable(unsigned uncached_flag) {
  require_capability(!device_architecture().starts_with("gfx120"), "uncached host memory");
  return uncached_flag;
}

}  // namespace hipcts
