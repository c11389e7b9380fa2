// hipcts-api: joins the table of functions with what the installed headers declare, and writes the
// sources that depend on both. See docs/architecture.md.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <fstream>
#include <set>

#include "api/functions.h"
#include "api/headers.h"

namespace api {
namespace {

// Overloads for the functions that a test may call although the headers lack them.
std::string stand_ins(const Headers& headers, bool of_rtc) {
  std::set<std::string_view> declared;
  for (const Declaration& declaration : headers.declarations) declared.insert(declaration.name);
  std::string text = "#pragma once\n\n#include \"common/platform/undeclared.h\"\n\n";
  for (const Function& function : kFunctions) {
    if (function.name.starts_with("hiprtc") != of_rtc) continue;
    const auto [major, minor] = function.first;
    // Where the headers were not parsed, the table alone decides.
    const bool is_missing = !declared.empty() && !declared.contains(function.name);
    const std::string is_due =
        is_missing ? "0"
                   : fmt::format("{}({}, {})",
                                 function.platforms == both ? "HIPCTS_FROM" : "HIPCTS_AMD_FROM",
                                 major, minor);
    text += fmt::format(
        "#if !{0} && !defined({1})\nHIPCTS_STAND_IN({2}, {1}, {3}, {4}, {5});\n#endif\n", is_due,
        function.name, function.result, function.platforms == both ? "both" : "amd", major, minor);
  }
  return text;
}

std::vector<const Declaration*> c_functions(const Headers& headers) {
  std::vector<const Declaration*> found;
  std::set<std::string_view> names;
  for (const Declaration& declared : headers.declarations) {
    if (declared.symbol.empty() || find_function(declared.name) == nullptr) continue;
    if (names.insert(declared.name).second) found.push_back(&declared);
  }
  return found;
}

std::string c_function_row(const Declaration& declared) {
  std::vector<std::string> parameters;
  std::vector<std::string> names;
  std::string described;
  for (const auto& [type, name] : declared.parameters) {
    names.push_back(name.empty() ? fmt::format("argument{}", names.size() + 1) : name);
    parameters.push_back(fmt::format("std::type_identity_t<{}> {}", type, names.back()));
    described += fmt::format(", HIP_ARGUMENT({})", names.back());
  }
  const Release first = find_function(declared.name)->first_as_c;
  return fmt::format("HIP_FUNCTION({}, \"{}\", {}, {}, {}, ({}), ({}){})\n", declared.result,
                     declared.name, declared.symbol, first.major, first.minor,
                     fmt::join(parameters, ", "), fmt::join(names, ", "), described);
}

// Of the types that the functions take or return.
std::string enumeration_rows(const Headers& headers) {
  std::set<std::string> types;
  for (const Declaration* declared : c_functions(headers)) {
    types.insert(declared->result.substr(0, declared->result.find(' ')));
    for (const Parameter& parameter : declared->parameters) {
      types.insert(parameter.type.substr(parameter.type.rfind(' ') + 1));
    }
  }
  std::string text;
  for (const auto& [type, names] : headers.enumerators) {
    if (!types.contains(type)) continue;
    text += fmt::format("HIP_ENUMERATION({}, HIP_ENUMERATOR({}))\n", type,
                        fmt::join(names, "), HIP_ENUMERATOR("));
  }
  return text;
}

// A file that is as it was keeps its date, or every test would be compiled again.
void write(const std::filesystem::path& file, const std::string& text) {
  std::ifstream old(file);
  if (old && std::string(std::istreambuf_iterator<char>(old), {}) == text) return;
  if (!(std::ofstream(file) << text << std::flush)) {
    throw std::runtime_error("cannot write " + file.string());
  }
}

void generate(const Headers& headers, const std::filesystem::path& sources,
              const std::filesystem::path& data) {
  std::string rows;
  std::string names;
  for (const Declaration* declared : c_functions(headers)) {
    rows += c_function_row(*declared);
    names += declared->name + "\n";
  }
  write(sources / "stand_ins.h", stand_ins(headers, false));
  write(sources / "rtc_stand_ins.h", stand_ins(headers, true));
  write(sources / "c_functions.inc", rows);
  write(sources / "enumerations.inc", enumeration_rows(headers));
  write(data / "c-functions.txt", names);
  save_headers(headers, data / "declarations.json");
}

}  // namespace
}  // namespace api

// hipcts-api SOURCES DATA [strict|tolerant HIP_FOLDER HIPCC...]
int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  api::Headers headers;
  try {
    if (words.size() > 4) headers = api::parse_headers({words.begin() + 4, words.end()}, words[3]);
  } catch (const std::runtime_error& error) {
    // On a release that we have never met, the suite can do without.
    if (words[2] == "strict") throw;
    headers.errors = error.what();
    fmt::print(stderr, "warning: failures will not show HIP's calls: {}\n", error.what());
  }
  api::generate(headers, words.at(0), words.at(1));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "hipcts-api: {}\n", error.what());
  return 1;
}
