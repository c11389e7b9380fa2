#pragma once

#include <cstddef>
#include <string>

namespace hipcts {

struct KernelMetadata {
  std::string name;
  std::size_t explicit_arguments = 0;
};

// From the metadata note of an AMD code object that has one kernel.
KernelMetadata only_kernel_of(const std::string& code_object);

}  // namespace hipcts
