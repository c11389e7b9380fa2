// list_devices [NAME=VALUE | BUS_ID]...
// Sets those variables, and lists HIP's devices. Runs a kernel on each that has one of the bus ids.
#include <cstring>

#include "kernels/process/programs/checks.h"

using namespace hipcts::programs;

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    if (std::strchr(argv[i], '=') != nullptr) putenv(argv[i]);
  }
  int count = 0;
  const hipError_t result = hipGetDeviceCount(&count);
  if (result != (count == 0 ? hipErrorNoDevice : hipSuccess)) {
    give_up("hipGetDeviceCount counted " + std::to_string(count) + " and returned " +
            hipGetErrorName(result));
  }
  std::string list = kDeviceListLabel;
  for (int device = 0; device < count; ++device) {
    char bus_id[64] = {};
    CHECK_HIP(hipDeviceGetPCIBusId(bus_id, sizeof bus_id, device));
    list.append(" ").append(bus_id);
    for (int i = 1; i < argc; ++i) {
      if (std::strcmp(argv[i], bus_id) == 0) check_kernel_runs(device, device);
    }
  }
  say(list);
  return kSuccessStatus;
}
