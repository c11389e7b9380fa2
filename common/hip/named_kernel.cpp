#include "common/device/named_kernel.h"

#include <map>

#include "common/program/outcome.h"
#include "common/program/unbuilt.h"

namespace hipcts::detail {
namespace {

std::multimap<std::string, const void*>& kernels_by_name() {
  static std::multimap<std::string, const void*> kernels;
  return kernels;
}

}  // namespace

void add_named_kernel(const std::string& name, const void* kernel) {
  kernels_by_name().emplace(name, kernel);
}

const void* find_named_kernel(const std::string& name) {
  if (kernels_by_name().count(name) > 1) throw HarnessError("several kernels are named " + name);
  const auto found = kernels_by_name().find(name);
  if (found == kernels_by_name().end()) {
    require_all_kernels_built(name);
    throw Skip("needs " + name + ", which these headers do not declare");
  }
  return found->second;
}

}  // namespace hipcts::detail
