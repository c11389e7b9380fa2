#include "common/program/unbuilt.h"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <set>
#include <sstream>

#include "api/unbuilt.h"
#include "common/program/outcome.h"
#include "common/program/registry.h"

namespace hipcts {
namespace {

// Both fill before main(), from other files.
std::set<std::string>& files() {
  static std::set<std::string> files;
  return files;
}

std::set<const void*>& stand_ins() {
  static std::set<const void*> functions;
  return functions;
}

std::string demangled(const char* symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

[[noreturn]] void fail_for_lack_of(std::string_view name) {
  throw Failure(fmt::format("needs {}, and {} {}: see the tests Build.*", name,
                            files().empty() ? "its file" : fmt::to_string(fmt::join(files(), ", ")),
                            api::kDidNotCompile));
}

}  // namespace

bool hipcts_add_unbuilt_file(const char* file, const char* message) {
  if (!files().insert(file).second) return false;
  std::string name = file;
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c != '/' && std::isalnum(c) == 0; }, '_');
  const std::string area = std::filesystem::path(file).parent_path().filename();
  const std::string text =
      fmt::format("{} {}:{}", file, api::kDoesNotCompile, first_errors_in(message));
  const Trait place = [area, source = std::string(file) + ":1"](TestTraits& traits) {
    traits.area = area;
    traits.source = source;
  };
  add_test("Build", name,
           {place, promises("A valid HIP program compiles.", hip_manual("HIP compilers"))},
           [text] { throw Failure(text); });
  return true;
}

bool hipcts_add_stand_in(void (*function)()) {
  return stand_ins().insert(reinterpret_cast<const void*>(function)).second;
}

void hipcts_call_undefined(const char* symbol) {
  const std::string name = demangled(symbol);
  const bool is_of_hip = name.starts_with("hip") || name.starts_with("__hip");
  if (!is_of_hip || name.starts_with("hipcts::")) fail_for_lack_of(name);
  throw Failure(api::not_exported(name));
}

std::vector<std::string> unbuilt_files() { return {files().begin(), files().end()}; }

void require_all_kernels_built(std::string_view name) {
  const std::string folder = "kernels/" + current_traits().area + "/";
  const auto holds_kernels = [&](const std::string& file) { return file.starts_with(folder); };
  if (std::any_of(files().begin(), files().end(), holds_kernels)) fail_for_lack_of(name);
}

void require_built(const void* kernel) {
  if (stand_ins().contains(kernel)) reinterpret_cast<void (*)()>(const_cast<void*>(kernel))();
}

std::string first_errors_in(const std::string& message) {
  constexpr int kMostLines = 6;
  std::istringstream lines(message);
  std::string errors;
  int count = 0;
  for (std::string line; count < kMostLines && std::getline(lines, line);) {
    if (line.find("error") == std::string::npos || line.starts_with("failed to execute")) continue;
    errors += "\n  " + line;
    ++count;
  }
  return errors.empty() ? "\n" + message : errors;
}

}  // namespace hipcts
