#pragma once

#include <string>
#include <string_view>

namespace hipcts::generated {

// The types that every kernel has, and the helpers that these kernels call.
std::string prelude_for(std::string_view kernels);

}  // namespace hipcts::generated
