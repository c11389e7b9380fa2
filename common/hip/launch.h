#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <cstddef>
#include <source_location>
#include <type_traits>

#include "common/hip/status.h"
#include "common/program/unbuilt.h"

namespace hipcts {

// What goes between <<< and >>>.
struct Launch {
  Launch(dim3 grid, dim3 block, std::size_t shared_bytes = 0, hipStream_t stream = nullptr,
         std::source_location where = std::source_location::current())
      : grid(grid), block(block), shared_bytes(shared_bytes), stream(stream), where(where) {}

  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  hipStream_t stream;
  std::source_location where;
};

// At least one thread for each of `count` elements.
inline Launch covering(std::size_t count, hipStream_t stream = nullptr,
                       std::source_location where = std::source_location::current()) {
  constexpr unsigned kBlock = 256;
  const auto blocks = static_cast<unsigned>((count + kBlock - 1) / kBlock);
  return {blocks == 0 ? 1 : blocks, kBlock, 0, stream, where};
}

// For calls that take a kernel as `const void*`.
template <typename... Parameters>
const void* address_of(void (*kernel)(Parameters...)) {
  const void* const address = reinterpret_cast<const void*>(kernel);
  require_built(address);
  return address;
}

// Launches a __global__ function from host-only code, through hipLaunchKernel.
template <typename... Parameters>
[[nodiscard]] hipError_t try_launch(void (*kernel)(Parameters...), const Launch& shape,
                                    std::type_identity_t<Parameters>... arguments) {
  std::array<void*, sizeof...(Parameters) + 1> pointers{&arguments...};
  return hipLaunchKernel(address_of(kernel), shape.grid, shape.block, pointers.data(),
                         shape.shared_bytes, shape.stream);
}

// Likewise, and ends the test if the launch is refused. Does not wait.
template <typename... Parameters>
void launch(void (*kernel)(Parameters...), const Launch& shape,
            std::type_identity_t<Parameters>... arguments) {
  require_success(try_launch(kernel, shape, arguments...), "hipLaunchKernel", shape.where);
}

}  // namespace hipcts
