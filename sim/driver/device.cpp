#include "sim/driver/device.h"

#include <fmt/core.h>

#include "sim/machine/log.h"

namespace hipsim {

Device::Device(const Settings& settings, std::uint32_t index, Events& events)
    : index_(index),
      gpu_(settings.gpu(index)),
      events_(events),
      engine_(gpu_.model, page_table_, settings.seed + index, settings.scrutiny) {}

void Device::report_page_fault(const PageFault& fault, std::string_view culprit) {
  const bool writing = fault.access == Access::write;
  log(fmt::format("page fault {} {:#x}", writing ? "writing" : "reading", fault.address), culprit);

  const bool present = page_table_.find(fault.address).size != 0;
  kfd_hsa_memory_exception_data exception{};
  exception.failure.NotPresent = present ? 0 : 1;
  exception.failure.ReadOnly = present && writing ? 1 : 0;
  exception.va = fault.address / kPageSize * kPageSize;
  exception.gpu_id = gpu_id();
  events_.raise_memory_fault(exception);
}

void Device::log(std::string_view problem, std::string_view culprit) {
  log_line(fmt::format("device {}: {}, in {}", index_, problem, culprit));
}

Devices::Devices(const Settings& settings, Events& events) {
  for (std::uint32_t index = 0; index < settings.devices; ++index) {
    devices_.push_back(std::make_unique<Device>(settings, index, events));
  }
}

Device& Devices::with_id(std::uint32_t gpu_id) const {
  require(gpu_id - kFirstGpuId < devices_.size());
  return *devices_[gpu_id - kFirstGpuId];
}

}  // namespace hipsim
