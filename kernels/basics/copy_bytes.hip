#include "common/device/portability.h"
#include "kernels/basics/copy_bytes.h"

namespace hipcts::kernels {

__global__ void copy_each_byte(std::uint8_t* to, const std::uint8_t* from, std::size_t count) {
  const std::size_t i = global_index();
  if (i < count) to[i] = from[i];
}

}  // namespace hipcts::kernels
