#include "runner/reports/markdown.h"

#include <fmt/format.h>

#include <cctype>

namespace runner {

std::string markdown_text(const std::string& text) {
  const Strings pieces = split(replace_all(text, "\n", " ") + "`", '`');
  std::string result;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const bool follows_backtick = i % 2 == 1;
    if (follows_backtick && i + 1 < pieces.size()) {
      result += "`" + pieces[i] + "`";
      continue;
    }
    for (const char c : (follows_backtick ? "`" : "") + pieces[i]) {
      if (std::string_view("\\`*_<[&#~").find(c) != std::string_view::npos) result += '\\';
      result += c;
    }
  }
  return result;
}

std::string markdown_item(std::string_view name, const std::string& value) {
  return value.empty() ? "" : fmt::format("- **{}:** {}\n", name, markdown_text(value));
}

std::string markdown_block(const std::string& text, std::string_view language) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += fence;
  return fmt::format("{0}{1}\n{2}{3}{0}\n", fence, language, text,
                     text.ends_with('\n') ? "" : "\n");
}

std::string markdown_link(const std::string& text, const std::string& heading) {
  std::string anchor;
  for (const unsigned char c : lowercase(heading)) {
    if (std::isalnum(c) != 0 || c == '_' || c == '-') anchor += static_cast<char>(c);
    if (c == ' ') anchor += '-';
  }
  return fmt::format("[{}](#{})", markdown_text(text), anchor);
}

std::string code_spans(const Strings& names) {
  return names.empty() ? "" : "`" + join(names, "`, `") + "`";
}

}  // namespace runner
