#pragma once

#include <string>
#include <string_view>

#include "runner/support/text.h"

namespace runner {

// One line of Markdown in which only `code spans` keep a meaning.
std::string markdown_text(const std::string& text);

// "- **Name:** value", or nothing for an empty value.
std::string markdown_item(std::string_view name, const std::string& value);

// A block that nothing in `text` can end.
std::string markdown_block(const std::string& text, std::string_view language);

// A link to the heading with this text.
std::string markdown_link(const std::string& text, const std::string& heading);

// "`a`, `b`"
std::string code_spans(const Strings& names);

}  // namespace runner
