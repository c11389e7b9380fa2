#pragma once

// For functions that stand in front of the C library's.

#include <dlfcn.h>

#include <cerrno>
#include <string_view>

namespace hipsim {

template <typename Function>
Function* next_definition(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

inline int fail_with(int error) {
  errno = error;
  return -1;
}

inline bool starts_with(const char* path, std::string_view prefix) {
  // The C library declares paths non-null, yet answers a null one with EFAULT.
  const char* volatile unchecked = path;
  return unchecked != nullptr && std::string_view(path).starts_with(prefix);
}

}  // namespace hipsim
