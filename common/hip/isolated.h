#pragma once

#include <string_view>

namespace hipcts {

// Device code from kernels/<area>/isolated/<file>.hip, which is built into a library of its own:
// because some release cannot compile it, or because merely linking it would start HIP.
class IsolatedKernels {
 public:
  // An `extern "C"` kernel or host function, by its type: find<void(int*)>("store").
  template <typename Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  friend IsolatedKernels load_isolated(std::string_view name);
  explicit IsolatedKernels(void* library) : library_(library) {}
  void* symbol(const char* name) const;

  void* library_;
};

// Loads "<area>/<file>" for the rest of the process, and registers its device functions. If it did
// not compile or does not link, the test fails with the compiler's or the loader's message.
IsolatedKernels load_isolated(std::string_view name);

}  // namespace hipcts
