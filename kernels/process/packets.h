#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>

namespace hipcts::kernels {

// Where the packet that launched this kernel lies, which is in the ring of its hardware queue.
// NVIDIA has no such address, and stores nothing.
__global__ void store_packet_address(std::uint64_t* address);

}  // namespace hipcts::kernels
