#include "tests/library/library.h"

namespace hipcts {
namespace {

constexpr hipJitOption* kNoJitOptions = nullptr;

void** values_for(const hipLibraryOption* option) {
  static void* switched_on = reinterpret_cast<void*>(1);
  return option == nullptr ? nullptr : &switched_on;
}

}  // namespace

hipError_t load_library_data(hipLibrary_t* library, const void* image, hipLibraryOption* option) {
  return hipLibraryLoadData(library, image, kNoJitOptions, nullptr, 0, option, values_for(option),
                            option == nullptr ? 0 : 1);
}

hipError_t load_library_file(hipLibrary_t* library, const char* path, hipLibraryOption* option) {
  return hipLibraryLoadFromFile(library, path, kNoJitOptions, nullptr, 0, option,
                                values_for(option), option == nullptr ? 0 : 1);
}

hipError_t unload_library(hipLibrary_t library) { return hipLibraryUnload(library); }

Library::Library(std::string_view name) {
  require_success(load_library_file(out(), bundle_path(name).c_str()), "hipLibraryLoadFromFile");
}

hipKernel_t Library::kernel(const char* name) const {
  hipKernel_t kernel = nullptr;
  require_success(hipLibraryGetKernel(&kernel, get(), name),
                  fmt::format("hipLibraryGetKernel of {}", name));
  return kernel;
}

hipFunction_t Library::function(const char* name) const { return as_function(kernel(name)); }

int launches_counted(const Library& library) {
  constexpr int kFirstOfTable = 2;
  const Buffer<int> sums(kernels::kTableSize);
  launch(library.function("read_globals"), {1, 1}, sums.data());
  return sums.read_one() - kernels::kInitialCounter - kFirstOfTable;
}

}  // namespace hipcts
