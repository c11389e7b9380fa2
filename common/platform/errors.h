#pragma once

#include <hip/hip_runtime_api.h>

#include <vector>

namespace hipcts {

// The results that the documents allow for one call.
using Errors = std::vector<hipError_t>;

}  // namespace hipcts

// The errors that the documents allow where they differ by platform or version, or disagree with
// each other. docs/sources.md lists the errata.
namespace hipcts::errors {

Errors invalid_free();
Errors oversized_block();
// Nothing says which error a block above a kernel's __launch_bounds__ gets, only that it fails.
Errors block_above_launch_bounds();
Errors oversized_grid();
Errors empty_launch();
Errors oversized_group_segment();
Errors oversized_module_launch();
Errors empty_module_file();
Errors unusable_image();
Errors destroyed_stream();
Errors null_kernel();

}  // namespace hipcts::errors
