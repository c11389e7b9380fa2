#include "common/device/portability.h"
#include "kernels/process/packets.h"

namespace hipcts::kernels {

__global__ void store_packet_address([[maybe_unused]] std::uint64_t* address) {
#if HIPCTS_AMD && defined(__HIP_DEVICE_COMPILE__)
  *address = reinterpret_cast<std::uint64_t>(__builtin_amdgcn_dispatch_ptr());
#endif
}

}  // namespace hipcts::kernels
