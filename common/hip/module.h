#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <string>
#include <string_view>

#include "common/hip/handles.h"
#include "common/hip/launch.h"

namespace hipcts {

// The bundle built from kernels/<area>/modules/<file>.hip; `name` is "<area>/<file>".
std::string bundle_path(std::string_view name);

hipError_t unload_module(hipModule_t module);

class Module : public Owned<hipModule_t, unload_module> {
 public:
  Module() = default;
  // Loads bundle_path(name).
  explicit Module(std::string_view name);

  hipFunction_t function(const char* name) const;
};

// hipModuleLaunchKernel, with its arguments in either form.
[[nodiscard]] hipError_t module_launch(hipFunction_t function, const Launch& shape,
                                       void** parameters, void** extra);

// Nothing converts the arguments: each must have exactly its parameter's type.
template <typename... Arguments>
[[nodiscard]] hipError_t try_launch(hipFunction_t function, const Launch& shape,
                                    Arguments... arguments) {
  std::array<void*, sizeof...(Arguments) + 1> pointers{&arguments...};
  return module_launch(function, shape, pointers.data(), nullptr);
}

template <typename... Arguments>
void launch(hipFunction_t function, const Launch& shape, Arguments... arguments) {
  require_success(try_launch(function, shape, arguments...), "hipModuleLaunchKernel", shape.where);
}

}  // namespace hipcts
