#include "common/hip/isolated.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <sstream>

#include "common/hip/files.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

// The first errors, without the notes and include chains around them.
std::string errors_in(const std::string& log) {
  constexpr int kMostLines = 6;
  std::istringstream lines(log);
  std::string errors;
  int count = 0;
  for (std::string line; count < kMostLines && std::getline(lines, line);) {
    if (line.find("error") == std::string::npos) continue;
    errors += "\n  " + line;
    ++count;
  }
  return errors.empty() ? "\n" + log : errors;
}

}  // namespace

void* IsolatedKernels::symbol(const char* name) const {
  void* const address = dlsym(library_, name);
  if (address == nullptr) throw HarnessError(dlerror());
  return address;
}

IsolatedKernels load_isolated(std::string_view name) {
  const auto path = suite_file(fmt::format("isolated/{}.so", name));
  if (!exists(path)) throw HarnessError(fmt::format("the library {} is missing", path.string()));
  if (is_empty(path)) {
    const std::string log = path.string() + ".log";
    throw Failure(fmt::format("{} does not compile:{}\nThe whole message is in {}", name,
                              errors_in(read_file(log)), log));
  }
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw Failure(fmt::format("{} does not link: {}", name, dlerror()));
  return IsolatedKernels(library);
}

}  // namespace hipcts
