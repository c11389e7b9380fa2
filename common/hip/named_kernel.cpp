#include "common/device/named_kernel.h"

#include <fnmatch.h>

#include <map>
#include <vector>

#include "common/program/outcome.h"
#include "common/program/unbuilt.h"

namespace hipcts {
namespace {

std::multimap<std::string, const void*>& kernels_by_name() {
  static std::multimap<std::string, const void*> kernels;
  return kernels;
}

std::vector<std::string>& globs_left_out() {
  static std::vector<std::string> globs;
  return globs;
}

}  // namespace

bool leave_out_kernels(std::initializer_list<const char*> globs) {
  globs_left_out().insert(globs_left_out().end(), globs.begin(), globs.end());
  return true;
}

void detail::add_named_kernel(const std::string& name, const void* kernel) {
  kernels_by_name().emplace(name, kernel);
}

const void* detail::find_named_kernel(const std::string& name) {
  const std::size_t count = kernels_by_name().count(name);
  if (count == 1) return kernels_by_name().find(name)->second;
  if (count > 1) throw HarnessError("several kernels are named " + name);
  for (const std::string& glob : globs_left_out()) {
    if (fnmatch(glob.c_str(), name.c_str(), FNM_EXTMATCH) == 0) {
      throw Skip("needs " + name + ", which this release or platform does not have");
    }
  }
  require_all_kernels_built(name);
  throw HarnessError("no kernel is named " + name);
}

}  // namespace hipcts
