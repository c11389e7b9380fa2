#pragma once

#include "sim/driver/device.h"
#include "sim/driver/events.h"
#include "sim/driver/memory_manager.h"
#include "sim/driver/queue_table.h"

namespace hipsim {

// The kernel driver behind /dev/kfd, as one process sees it.
class Driver {
 public:
  explicit Driver(const Settings& settings);

  const Settings& settings() const { return settings_; }
  const Devices& devices() const { return devices_; }
  MemoryManager& memory() { return memory_; }

  // Answers an ioctl on a device file. Returns 0 or an errno.
  int control(unsigned long request, void* argument);

 private:
  void control_compute(unsigned number, void* argument);
  void create_event(kfd_ioctl_create_event_args& args);
  void describe_apertures(kfd_ioctl_get_process_apertures_new_args& args) const;

  Settings settings_;
  Devices devices_;
  MemoryManager memory_;
  Events events_;
  QueueTable queues_;
};

}  // namespace hipsim
