#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace api {

struct Node {
  std::string kind;
  std::string name;
  std::string mangled_name;
  std::string type;
  std::string header;  // without its folder; empty unless it is one of HIP's
  bool is_implicit = false;
  std::vector<Node> inner;

  bool has(std::string_view inner_kind) const;
};

// Reads clang's -ast-dump=json, some hundred megabytes, and keeps only the declarations of HIP's
// headers and what encloses them. Throws std::runtime_error if it is not whole.
Node read_syntax_tree(std::FILE* json);

}  // namespace api
