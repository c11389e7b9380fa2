#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace hipcts::kernels {

// A thread for each byte.
__global__ void copy_each_byte(std::uint8_t* to, const std::uint8_t* from, std::size_t count);

}  // namespace hipcts::kernels
