#include "common/missing/missing_function.h"

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>

#include "common/program/outcome.h"

namespace hipcts {

void end_test_for_missing(const char* function, int major, int minor) {
  int version = 0;
  if (hipRuntimeGetVersion(&version) == hipSuccess &&
      version < major * 10'000'000 + minor * 100'000) {
    throw Skip(fmt::format("needs {}, which HIP has from {}.{}", function, major, minor));
  }
  throw Failure(
      fmt::format("the headers declare {}, but the runtime does not export it", function));
}

}  // namespace hipcts
