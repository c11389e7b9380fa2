#pragma once

#include <string>
#include <string_view>

#include "common/program/traits.h"

namespace hipcts {

// Where a promise is written. docs/sources.md says which document goes before which.
struct Citation {
  std::string text;
};

// The comment on a function, type or constant in HIP's headers, which is its API reference.
Citation hip_api(std::string_view name);
// A page or section of HIP's manual, or an entry of its list of changes.
Citation hip_manual(std::string_view section);
// For what HIP mirrors and does not describe.
Citation cuda_api(std::string_view name);
Citation cuda_guide(std::string_view section);
// Any other document, by its title and section: "IEEE 754, rounding-direction attributes".
Citation document(std::string_view title);

// For a promise that takes two documents.
Citation operator+(const Citation& first, const Citation& second);

// What the stack must do for the test to pass, as one sentence.
Trait promises(std::string promise, Citation written_in);

}  // namespace hipcts
