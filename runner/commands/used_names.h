#pragma once

#include <string>

#include "runner/support/text.h"

// The names by which a user's program can meet a defect. Each throws InvalidRun if it finds nothing
// to go by, since "no defect touches it" would then be untrue.
namespace runner {

// The HIP functions that a program or shared library imports, as a source would spell them.
Names names_imported_by(const std::string& binary);

// The identifiers outside comments in a file, or in the C, C++ and HIP files under a folder, and
// the functions that launches among them call.
Names names_used_in(const std::string& path);

}  // namespace runner
