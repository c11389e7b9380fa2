#pragma once

#include <string_view>

namespace runner {

// page.html with its style and script, and a place "<!--runs-->" for the results.
extern const std::string_view kPageTemplate;

}  // namespace runner
