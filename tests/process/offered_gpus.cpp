#include "tests/process/offered_gpus.h"

#include <sstream>

#include "common/harness.h"
#include "common/hip/devices.h"
#include "common/hip/driver_gpus.h"

namespace hipcts {
namespace {

std::string bus_id_of(int device) {
  std::array<char, 64> text{};
  REQUIRE_HIP(hipDeviceGetPCIBusId(text.data(), text.size(), device));
  return text.data();
}

// CUDA has one variable, so the run's own entries are passed on.
OfferedGpus offer_nvidia_gpus(const std::vector<int>& devices) {
  const char* const list = std::getenv("CUDA_VISIBLE_DEVICES");
  OfferedGpus offer;
  for (const int device : devices) {
    std::string entry = std::to_string(device);
    if (list != nullptr) {
      std::istringstream entries(list);
      for (int i = 0; i <= device; ++i) std::getline(entries, entry, ',');
    }
    offer.gpus.push_back({bus_id_of(device), "", entry, ""});
  }
  return offer;
}

OfferedGpus offer_amd_gpus(std::vector<int> devices) {
  const std::vector<DriverGpu> all = gpus_of_driver();
  const std::vector<DriverGpu> visible = visible_gpus();
  require_capability(std::ssize(visible) == device_count(),
                     "HIP to count the GPUs that the driver offers it");
  std::ranges::sort(devices, {}, [&](int device) { return visible[device].rocr_index; });
  OfferedGpus offer;
  std::string list;
  for (const int device : devices) {
    const DriverGpu& gpu = visible[device];
    const bool has_uuid =
        !gpu.uuid.empty() && std::ranges::count(all, gpu.uuid, &DriverGpu::uuid) == 1;
    offer.gpus.push_back({bus_id_of(device), std::to_string(gpu.rocr_index),
                          std::to_string(offer.gpus.size()),
                          has_uuid ? "GPU" + gpu.uuid.substr(gpu.uuid.find('-')) : ""});
    list += (list.empty() ? "" : ",") + offer.gpus.back().rocr_entry;
  }
  offer.only_these = {"ROCR_VISIBLE_DEVICES=" + list, "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES",
                      "GPU_DEVICE_ORDINAL"};
  return offer;
}

}  // namespace

OfferedGpus offer_gpus(int count) {
  std::vector<int> devices{settings().device};
  if (count > 1) devices.push_back(other_device());
  std::ranges::sort(devices);
  return kAmd ? offer_amd_gpus(devices) : offer_nvidia_gpus(devices);
}

}  // namespace hipcts
