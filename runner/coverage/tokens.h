#pragma once

#include <string_view>

#include "runner/support/text.h"

namespace runner {

// The tokens of one C++ header, without comments and directives. Every branch of a conditional is
// kept, except `#if 0`. Macros with parameters that the header itself defines are expanded, since
// some of them declare functions.
Strings tokens_of(std::string_view header);

bool is_identifier(const std::string& token);

// The index after the bracket that closes the one at `open`, or the end.
std::size_t after_brackets(const Strings& tokens, std::size_t open);

}  // namespace runner
