#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace runner {

struct Declaration {
  std::string name;   // of the function; for a member or an operator, of its type
  std::string space;  // the namespaces around it, as in "a::b::"
  bool deprecated = false;
};

// One for each declaration or definition of a function in a C++ header.
std::vector<Declaration> functions_in(std::string_view header);

}  // namespace runner
