#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace api {

struct Parameter {
  std::string type;
  std::string name;  // may be empty
};

// One declaration of a function. Members and constructors count as one, under their type's name.
struct Declaration {
  std::string name;
  std::string space;   // the namespaces around it, as in "a::b::"
  std::string header;  // without its folder
  bool deprecated = false;
  // For a function that a library exports under its C name, that name and the signature.
  std::string symbol{};
  std::string result{};
  std::vector<Parameter> parameters{};
};

// What HIP's headers and clang's own for HIP declare.
struct Headers {
  std::string version;
  std::string errors;  // the compiler's first few, after which declarations may be missing
  std::vector<Declaration> declarations;
  std::map<std::string, std::vector<std::string>> enumerators;  // by the name of their type
};

// Lets `compiler`, a hipcc command, parse each header in `hip_folder`, which it must find as
// <hip/...>. Throws std::runtime_error if it gives no syntax tree.
Headers parse_headers(std::vector<std::string> compiler, const std::filesystem::path& hip_folder);

// Without the signatures and enumerators. Loading throws std::runtime_error.
void save_headers(const Headers& headers, const std::filesystem::path& file);
Headers load_headers(const std::filesystem::path& file);

}  // namespace api
