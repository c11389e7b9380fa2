#include "common/hip/isolated.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "api/unbuilt.h"
#include "common/hip/files.h"
#include "common/program/outcome.h"

namespace hipcts {

void* IsolatedKernels::symbol(const char* name) const {
  void* const address = dlsym(library_, name);
  if (address == nullptr) throw HarnessError(dlerror());
  return address;
}

IsolatedKernels load_isolated(std::string_view name) {
  const auto path = device_code_file(fmt::format("isolated/{}.so", name), name);
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw Failure(fmt::format("{} {}: {}", name, api::kDoesNotLink, dlerror()));
  }
  return IsolatedKernels(library);
}

}  // namespace hipcts
