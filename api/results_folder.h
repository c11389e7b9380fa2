#pragma once

namespace api {

// hipcts-run sets it to its --out, for tests that leave files.
inline constexpr const char* kResultsFolderVariable = "HIPCTS_RESULTS_FOLDER";

}  // namespace api
