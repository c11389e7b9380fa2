#include "common/hip/module.h"

#include <fmt/format.h>

#include "common/hip/files.h"

namespace hipcts {

std::string bundle_path(std::string_view name) {
  return device_code_file(fmt::format("modules/{}.bundle", name), name);
}

hipError_t unload_module(hipModule_t module) { return hipModuleUnload(module); }

Module::Module(std::string_view name) {
  REQUIRE_HIP(hipModuleLoad(out(), bundle_path(name).c_str()));
}

hipFunction_t Module::function(const char* name) const {
  hipFunction_t function = nullptr;
  require_success(hipModuleGetFunction(&function, get(), name),
                  fmt::format("hipModuleGetFunction of {}", name));
  return function;
}

hipError_t module_launch(hipFunction_t function, const Launch& shape, void** parameters,
                         void** extra) {
  return hipModuleLaunchKernel(function, shape.grid.x, shape.grid.y, shape.grid.z, shape.block.x,
                               shape.block.y, shape.block.z, shape.shared_bytes, shape.stream,
                               parameters, extra);
}

}  // namespace hipcts
