#include "api/headers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>

#include "api/shell_word.h"
#include "api/syntax_tree.h"

namespace api {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kVersionPrefix = "hipcts_version_";

// The architecture is fixed, so that the list does not depend on what the suite is built for.
// Templates' bodies would double the tree.
constexpr std::string_view kFlags =
    "-std=c++17 --offload-arch=gfx90a --cuda-device-only -nogpulib -fsyntax-only -w "
    "-DHIP_ENABLE_WARP_SYNC_BUILTINS -DOCML_BASIC_ROUNDED_OPERATIONS "
    "-ferror-limit=0 -fdelayed-template-parsing -Xclang -ast-dump=json";

std::string source_with_all_headers(const fs::path& hip_folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(hip_folder)) {
    if (entry.path().extension() == ".h") names.insert(entry.path().filename());
  }
  // It declares the structures of HIP 5 again, for programs that were built then.
  names.erase("hip_deprecated.h");
  std::string source;
  if (names.contains("hip_runtime.h")) source += "#include <hip/hip_runtime.h>\n";
  for (const std::string& name : names) source += fmt::format("#include <hip/{}>\n", name);
  return source + fmt::format(
                      "#define JOINED(a, b, c) {}##a##_##b##_##c\n"
                      "#define EXPANDED(a, b, c) JOINED(a, b, c)\n"
                      "namespace EXPANDED(HIP_VERSION_MAJOR, HIP_VERSION_MINOR, HIP_VERSION_PATCH) "
                      "{{}}\n",
                      kVersionPrefix);
}

std::string first_errors_in(const fs::path& log) {
  std::ifstream lines(log);
  std::string errors;
  int count = 0;
  for (std::string line; count < 3 && std::getline(lines, line);) {
    const auto says = [&](const char* words) { return line.find(words) != std::string::npos; };
    // Some headers clash when they are included together, which loses no name.
    if (!(says("error:") || says("not found")) || says("redefinition")) continue;
    errors += "\n  " + line;
    ++count;
  }
  return errors;
}

void add_function(Headers& headers, const Node& node, const std::string& space) {
  // An operator counts under its type.
  if (node.name.starts_with("operator")) return;
  Declaration declared{node.name, space, node.header, node.has("DeprecatedAttr")};
  if (node.mangled_name == node.name && !node.has("CompoundStmt")) {
    declared.symbol = node.name;
    declared.result = node.type.substr(0, node.type.find('('));
    for (const Node& inner : node.inner) {
      if (inner.kind == "ParmVarDecl") declared.parameters.push_back({inner.type, inner.name});
    }
  }
  // From HIP 6, a macro adds a revision to some names: hipChooseDeviceR0600.
  if (const std::size_t at = node.name.rfind("R0");
      at != std::string::npos && at + 5 == node.name.size()) {
    declared.name.resize(at);
  }
  headers.declarations.push_back(std::move(declared));
}

bool has_functions(const Node& type) {
  return std::ranges::any_of(type.inner, [](const Node& member) {
    return member.kind == "FunctionTemplateDecl" || member.kind == "CXXMethodDecl" ||
           member.kind == "CXXConstructorDecl" || member.kind == "CXXConversionDecl";
  });
}

void add_declarations(Headers& headers, const Node& node, std::string space) {
  if (node.kind == "FunctionDecl") return add_function(headers, node, space);
  if (node.kind == "CXXRecordDecl" || node.kind.ends_with("SpecializationDecl")) {
    if (has_functions(node) && !node.name.empty()) {
      headers.declarations.push_back({node.name, space, node.header});
    }
    return;
  }
  if (node.kind == "EnumDecl" && space.empty() && !node.name.empty()) {
    for (const Node& inner : node.inner) {
      if (inner.kind == "EnumConstantDecl") headers.enumerators[node.name].push_back(inner.name);
    }
  }
  if (node.kind == "NamespaceDecl" && node.name.starts_with(kVersionPrefix)) {
    headers.version = node.name.substr(kVersionPrefix.size());
    std::ranges::replace(headers.version, '_', '.');
  }
  if (node.kind == "NamespaceDecl" && !node.name.empty()) space += node.name + "::";
  for (const Node& inner : node.inner) add_declarations(headers, inner, space);
}

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = fs::temp_directory_path() / "hipcts-api-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path operator/(const char* name) const { return path_ / name; }

 private:
  fs::path path_;
};

}  // namespace

Headers parse_headers(std::vector<std::string> compiler, const fs::path& hip_folder) {
  const ScratchFolder scratch;
  std::ofstream(scratch / "all.hip") << source_with_all_headers(hip_folder);
  std::ranges::transform(compiler, compiler.begin(), shell_word);
  const std::string command = fmt::format("LC_ALL=C {} {} {} 2>{}", fmt::join(compiler, " "),
                                          kFlags, shell_word((scratch / "all.hip").string()),
                                          shell_word((scratch / "log").string()));
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(command.c_str(), "r"), pclose);
  if (!output) throw std::runtime_error("cannot start the compiler");
  Headers headers;
  try {
    add_declarations(headers, read_syntax_tree(output.get()), "");
  } catch (const std::runtime_error& error) {
    output.reset();
    throw std::runtime_error(error.what() + first_errors_in(scratch / "log"));
  }
  output.reset();
  headers.errors = first_errors_in(scratch / "log");
  return headers;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Declaration, name, space, header, deprecated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Headers, version, errors, declarations)

void save_headers(const Headers& headers, const fs::path& file) {
  std::ofstream stream(file);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  stream << nlohmann::json(headers).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
         << std::flush;
}

Headers load_headers(const fs::path& file) {
  try {
    return nlohmann::json::parse(std::ifstream(file)).get<Headers>();
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(file.string() + ": " + error.what());
  }
}

}  // namespace api
