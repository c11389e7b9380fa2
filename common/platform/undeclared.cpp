#include "common/platform/undeclared.h"

#include <fmt/format.h>

#include "api/unbuilt.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"

namespace hipcts {

void end_test_for_undeclared(const char* name, Platforms platforms, int major, int minor) {
  if (kNvidia && platforms == Platforms::amd) {
    throw Skip(fmt::format("needs {}, which HIP's headers for NVIDIA lack", name));
  }
  if (header_version() < Version{major, minor}) {
    throw Skip(fmt::format("needs {}, which HIP has from {}.{}", name, major, minor));
  }
  throw Failure(
      fmt::format("{} {}, which HIP has had since {}.{}", api::kHeadersLack, name, major, minor));
}

void require_runtime_for(const char* name, int major, int minor) {
  if (kAmd && runtime_version() < Version{major, minor}) {
    throw Skip(fmt::format("needs {}, which HIP has from {}.{}", name, major, minor));
  }
}

}  // namespace hipcts
