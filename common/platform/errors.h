#pragma once

#include "common/hip/status.h"

// The errors that the documents allow where they differ by platform or version, or disagree with
// each other. docs/sources.md lists the errata.
namespace hipcts::errors {

Errors invalid_free();
Errors oversized_block();
Errors oversized_grid();
Errors empty_launch();
Errors oversized_group_segment();
Errors oversized_module_launch();
Errors empty_module_file();
Errors unusable_image();

}  // namespace hipcts::errors
