#include "runner/coverage/tokens.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "runner/support/error.h"

namespace runner {
namespace {

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::size_t length_through(std::string_view text, std::string_view end) {
  const std::size_t at = text.find(end, 2);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

// Of the word, literal, comment or symbol that starts `text`.
std::size_t token_length(std::string_view text) {
  if (is_word_character(text[0])) {
    return std::find_if_not(text.begin(), text.end(), is_word_character) - text.begin();
  }
  if (text.starts_with("/*")) return length_through(text, "*/");
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("##") || text.starts_with("::")) return 2;
  if (text[0] != '"' && text[0] != '\'') return 1;
  for (std::size_t at = 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[0]) return at + 1;
  }
  return 1;
}

// Takes one line off `text`. In a definition, a space is kept before a bracket that starts the
// macro's body, to tell it from a list of parameters.
Strings take_line(std::string_view& text) {
  Strings line;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    if (token == "\n") break;
    const bool is_comment = token.starts_with("/*") || token.starts_with("//");
    const bool is_visible = std::isgraph(static_cast<unsigned char>(token[0])) != 0;
    const bool ends_macro_name = line.size() == 3 && line[0] == "#" && line[1] == "define";
    if (!is_comment && (is_visible || ends_macro_name)) line.emplace_back(token);
  }
  return line;
}

// The arguments between the bracket at `open` and the one before `end`.
std::vector<Strings> arguments_between(const Strings& tokens, std::size_t open, std::size_t end) {
  std::vector<Strings> arguments(1);
  int depth = 0;
  for (std::size_t at = open + 1; at + 1 < end; ++at) {
    depth += static_cast<int>(tokens[at] == "(") - static_cast<int>(tokens[at] == ")");
    if (depth == 0 && tokens[at] == ",") {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(tokens[at]);
    }
  }
  return arguments;
}

struct Macro {
  std::vector<Strings> parameters;
  Strings body;

  // `budget` is the bytes that macros may still make.
  Strings with(const std::vector<Strings>& arguments, std::ptrdiff_t& budget) const {
    Strings result;
    bool pastes = false;
    for (const std::string& token : body) {
      Strings words{token};
      const std::size_t index =
          std::find(parameters.begin(), parameters.end(), words) - parameters.begin();
      if (index < std::min(parameters.size(), arguments.size())) words = arguments[index];
      for (const std::string& word : words) {
        budget -= std::ssize(word);
        if (budget < 0) throw InvalidRun("its macros make more than 2 MiB");
        if (word == "##") {
          pastes = !result.empty();
        } else if (std::exchange(pastes, false)) {
          result.back() += word;
        } else {
          result.push_back(word);
        }
      }
    }
    return result;
  }
};

class Preprocessor {
 public:
  void add(const Strings& line) {
    if (line.size() > 1 && line[0] == "#") {
      obey(line);
    } else if (!is_skipping()) {
      braces_ += std::count(line.begin(), line.end(), "{");
      braces_ -= std::count(line.begin(), line.end(), "}");
      unexpanded_.insert(unexpanded_.end(), line.begin(), line.end());
    }
  }

  Strings finish() {
    expand(std::exchange(unexpanded_, {}), 0);
    return std::move(tokens_);
  }

 private:
  struct Conditional {
    std::ptrdiff_t braces_before;
    bool skips;
  };

  bool is_skipping() const {
    return std::any_of(open_.begin(), open_.end(), [](Conditional one) { return one.skips; });
  }

  void obey(const Strings& line) {
    const std::string& directive = line[1];
    if (directive.starts_with("if")) {
      open_.push_back({braces_, line == Strings{"#", "if", "0"}});
    } else if (directive.starts_with("el") && !open_.empty()) {
      // Branches that each open the same brace must be read only once.
      open_.back().skips = braces_ != open_.back().braces_before;
    } else if (directive == "endif" && !open_.empty()) {
      open_.pop_back();
    } else if (directive == "define" && line.size() > 3 && line[3] == "(" && !is_skipping()) {
      define(line);
    }
  }

  void define(const Strings& line) {
    // Left as they are: the mark of deprecation, and macros that stand in for a function.
    const std::string& name = line[2];
    if (name.ends_with("DEPRECATED") || lowercase(name) == name || name.starts_with("hip")) return;
    expand(std::exchange(unexpanded_, {}), 0);
    const std::size_t body = after_brackets(line, 3);
    macros_[name] = {arguments_between(line, 3, body),
                     {line.begin() + static_cast<std::ptrdiff_t>(body), line.end()}};
  }

  void expand(const Strings& tokens, int depth) {
    constexpr int kMaxNesting = 8;
    for (std::size_t at = 0; at < tokens.size();) {
      const bool is_call = at + 1 < tokens.size() && tokens[at + 1] == "(";
      if (!is_call || depth == kMaxNesting || !macros_.contains(tokens[at])) {
        tokens_.push_back(tokens[at++]);
        continue;
      }
      const std::size_t end = after_brackets(tokens, at + 1);
      expand(macros_[tokens[at]].with(arguments_between(tokens, at + 1, end), budget_), depth + 1);
      at = end;
    }
  }

  std::vector<Conditional> open_;
  std::ptrdiff_t braces_ = 0;
  std::map<std::string, Macro> macros_;
  std::ptrdiff_t budget_ = 2 << 20;
  Strings unexpanded_;
  Strings tokens_;
};

}  // namespace

Strings tokens_of(std::string_view header) {
  const std::string spliced = replace_all(replace_all(header, "\r", ""), "\\\n", " ");
  Preprocessor preprocessor;
  for (std::string_view rest = spliced; !rest.empty();) preprocessor.add(take_line(rest));
  return preprocessor.finish();
}

bool is_identifier(const std::string& token) {
  return is_word_character(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

std::size_t after_brackets(const Strings& tokens, std::size_t open) {
  const char opening = tokens[open][0];
  const char closing = opening == '(' ? ')' : '}';
  std::size_t at = open + 1;
  for (int depth = 1; depth > 0 && at < tokens.size(); ++at) {
    depth +=
        static_cast<int>(tokens[at][0] == opening) - static_cast<int>(tokens[at][0] == closing);
  }
  return at;
}

}  // namespace runner
