#pragma once

#include "tests/library/platform.h"
#include "tests/module/samples.h"

namespace hipcts {

// The two calls that load, with no JIT options, and with `option` switched on unless it is null.
hipError_t load_library_data(hipLibrary_t* library, const void* image,
                             hipLibraryOption* option = nullptr);
hipError_t load_library_file(hipLibrary_t* library, const char* path,
                             hipLibraryOption* option = nullptr);
hipError_t unload_library(hipLibrary_t library);

class Library : public Owned<hipLibrary_t, unload_library> {
 public:
  Library() = default;
  // Loads bundle_path(name).
  explicit Library(std::string_view name);

  hipKernel_t kernel(const char* name) const;
  hipFunction_t function(const char* name) const;
};

// cuLaunchKernel takes a kernel in place of a function, by a cast.
inline hipFunction_t as_function(hipKernel_t kernel) {
  return reinterpret_cast<hipFunction_t>(kernel);
}

// How often the sample kernel count_launch has run, by the library's own variable.
int launches_counted(const Library& library);

}  // namespace hipcts
