#pragma once

#include <memory>
#include <vector>

#include "sim/driver/events.h"
#include "sim/driver/page_table.h"
#include "sim/machine/settings.h"
#include "sim/queue/queue_device.h"

namespace hipsim {

// One simulated GPU.
class Device final : public QueueDevice {
 public:
  Device(const Settings& settings, std::uint32_t index, Events& events);

  std::uint32_t index() const { return index_; }
  std::uint32_t gpu_id() const { return kFirstGpuId + index_; }
  const Gpu& gpu() const { return gpu_; }
  PageTable& page_table() { return page_table_; }

  const Architecture& architecture() const override { return gpu_.model; }
  const AddressSpace& address_space() const override { return page_table_; }
  DispatchOutcome run(const Dispatch& dispatch) override { return engine_.run(dispatch); }
  void invalidate_code() override { engine_.invalidate_code(); }
  void fence(const CacheControl& fence) override { engine_.fence(fence); }
  void interrupt(std::uint32_t event_id) override { events_.interrupt(event_id); }
  void report_page_fault(const PageFault& fault, std::string_view culprit) override;
  void log(std::string_view problem, std::string_view culprit) override;

 private:
  std::uint32_t index_;
  Gpu gpu_;
  Events& events_;
  PageTable page_table_;
  ShaderEngine engine_;
};

class Devices {
 public:
  Devices(const Settings& settings, Events& events);

  // Refuses an id that no device has.
  Device& with_id(std::uint32_t gpu_id) const;

  auto begin() const { return devices_.begin(); }
  auto end() const { return devices_.end(); }

 private:
  std::vector<std::unique_ptr<Device>> devices_;
};

}  // namespace hipsim
