#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "sim/driver/device.h"
#include "sim/driver/memory_manager.h"
#include "sim/queue/queue.h"

namespace hipsim {

// Answers the requests that create, change and destroy queues.
class QueueTable {
 public:
  QueueTable(const Devices& devices, const MemoryManager& memory)
      : devices_(devices), memory_(memory) {}

  void create(kfd_ioctl_create_queue_args& args);
  void update(const kfd_ioctl_update_queue_args& args);
  void destroy(const kfd_ioctl_destroy_queue_args& args);
  void set_compute_unit_mask(const kfd_ioctl_set_cu_mask_args& args);
  void allocate_global_wave_sync(kfd_ioctl_alloc_queue_gws_args& args);

  // Makes waiting queues look at their doorbells and signals now.
  void poll() { watcher_.poll(); }

 private:
  std::unique_ptr<Queue>& find(std::uint32_t id);

  const Devices& devices_;
  const MemoryManager& memory_;
  Watcher watcher_;
  std::mutex mutex_;
  std::map<std::uint32_t, std::unique_ptr<Queue>> queues_;
};

}  // namespace hipsim
