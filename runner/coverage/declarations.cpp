#include "runner/coverage/declarations.h"

#include <algorithm>

#include "runner/coverage/tokens.h"

namespace runner {
namespace {

// The functions here read a head: the tokens of a declaration, up to its brace or semicolon.

bool marks_deprecation(const std::string& token) {
  return token == "deprecated" || token.ends_with("DEPRECATED");
}

// Whether the word takes brackets without naming a function.
bool is_specifier(const std::string& word) {
  static const Strings specifiers{"__declspec", "__align__", "_Pragma", "alignas",
                                  "decltype",   "noexcept",  "sizeof",  "void"};
  return contains(specifiers, word) || word.starts_with("__attribute") || marks_deprecation(word);
}

// Where the name of the function is, or the end.
std::size_t place_of_function(const Strings& head) {
  if (head.empty() || head[0] == "," || contains(head, "typedef") || contains(head, "using") ||
      contains(head, "static_assert")) {
    return head.size();
  }
  for (std::size_t at = 0; at < head.size();) {
    if (head[at] == "operator") return at;
    if (head[at] != "(" || at == 0) {
      ++at;
      continue;
    }
    const std::size_t name = at - 1;
    at = after_brackets(head, at);
    const bool in_expression = (name > 0 && head[name - 1] == "=") ||
                               (at < head.size() && head[at].find_first_of(">,|") == 0);
    if (is_identifier(head[name]) && !is_specifier(head[name]) && !in_expression) return name;
  }
  return head.size();
}

// HIP's own types are those that say so, or have a reserved name.
std::string type_of_operator(const Strings& head, std::size_t place) {
  for (std::size_t at = place; at < head.size(); ++at) {
    const std::string word = lowercase(head[at]);
    if (word.starts_with("hip") || word.starts_with("__h")) return head[at];
  }
  return "operator " + head[std::min(place + 1, head.size() - 1)];
}

// The name of the class that the head opens, or "".
std::string class_opened_by(const Strings& head) {
  std::string name;
  bool expects_name = false;
  for (std::size_t at = 0; at < head.size();) {
    const std::string& token = head[at];
    if (token == "struct" || token == "class" || token == "union") {
      expects_name = true;
      name.clear();
    } else if (expects_name && is_identifier(token) && !is_specifier(token)) {
      expects_name = false;
      name = token;
    }
    at = token == "(" ? after_brackets(head, at) : at + 1;
  }
  return name;
}

struct Scope {
  std::string space;
  std::string type;  // the outermost class
};

void add_function(const Strings& head, std::size_t place, const Scope& scope,
                  std::vector<Declaration>& functions) {
  const bool is_qualified = place > 0 && head[place - 1] == "::";
  if (place == head.size() || is_qualified) return;
  const std::string name = head[place] == "operator" ? type_of_operator(head, place) : head[place];
  const auto parameters = head.begin() + static_cast<std::ptrdiff_t>(place);
  functions.push_back({scope.type.empty() ? name : scope.type, scope.space,
                       std::any_of(head.begin(), parameters, marks_deprecation)});
}

}  // namespace

std::vector<Declaration> functions_in(std::string_view header) {
  const Strings tokens = tokens_of(header);
  std::vector<Declaration> functions;
  std::vector<Scope> scopes(1);
  Strings head;
  int brackets = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string& token = tokens[at];
    brackets += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    if (brackets > 0 || (token != ";" && token != "{" && token != "}")) {
      head.push_back(token);
      continue;
    }
    const Scope scope = scopes.back();
    const std::size_t place = place_of_function(head);
    add_function(head, place, scope, functions);
    if (token == "}" && scopes.size() > 1) scopes.pop_back();
    if (token == "{") {
      const std::string type = place == head.size() ? class_opened_by(head) : "";
      if (!head.empty() && (head.back() == "namespace" || head.back().starts_with('"'))) {
        scopes.push_back(scope);
      } else if (contains(head, "namespace")) {
        scopes.push_back({scope.space + head.back() + "::", ""});
      } else if (!type.empty()) {
        scopes.push_back({scope.space, scope.type.empty() ? type : scope.type});
      } else {
        at = after_brackets(tokens, at) - 1;
      }
    }
    head.clear();
  }
  return functions;
}

}  // namespace runner
