#include "sim/driver/queue_table.h"

#include <bit>

#include "sim/machine/gap.h"
#include "sim/queue/aql.h"
#include "sim/queue/sdma.h"

namespace hipsim {
namespace {

Queue::Processor processor_for(std::uint32_t queue_type) {
  switch (queue_type) {
    case KFD_IOC_QUEUE_TYPE_COMPUTE_AQL:
      return process_aql_packets;
    case KFD_IOC_QUEUE_TYPE_SDMA:
    case KFD_IOC_QUEUE_TYPE_SDMA_XGMI:
      return process_sdma_packets;
    default:
      stop_at_gap("queue type", queue_type);
  }
}

}  // namespace

void QueueTable::create(kfd_ioctl_create_queue_args& args) {
  Device& device = devices_.with_id(args.gpu_id);
  require(std::has_single_bit(args.ring_size) && args.queue_priority <= KFD_MAX_QUEUE_PRIORITY);

  // A queue's id is also the number of its doorbell.
  const std::lock_guard lock(mutex_);
  std::uint32_t id = 0;
  while (queues_.contains(id)) ++id;
  const Buffer& doorbells = memory_.doorbells(device);
  const std::uint64_t offset = id * sizeof(std::uint64_t);
  require(offset < doorbells.size, ENOMEM);

  const Ring ring{.address = args.ring_base_address,
                  .size = args.ring_size,
                  .read_pointer = args.read_pointer_address,
                  .write_pointer = args.write_pointer_address,
                  .doorbell = reinterpret_cast<std::uint64_t*>(doorbells.host + offset)};
  queues_.emplace(id,
                  std::make_unique<Queue>(device, watcher_, ring, processor_for(args.queue_type)));
  args.queue_id = id;
  args.doorbell_offset = doorbells.file_offset + offset;
}

// The priority has no effect: every queue has a thread of its own.
void QueueTable::update(const kfd_ioctl_update_queue_args& args) {
  const std::lock_guard lock(mutex_);
  require(args.queue_priority <= KFD_MAX_QUEUE_PRIORITY);
  find(args.queue_id)->set_suspended(args.queue_percentage == 0 || args.ring_base_address == 0);
}

void QueueTable::destroy(const kfd_ioctl_destroy_queue_args& args) {
  const std::lock_guard lock(mutex_);
  find(args.queue_id).reset();
  queues_.erase(args.queue_id);
}

// Waves are not tied to compute units, so a valid mask has no effect.
void QueueTable::set_compute_unit_mask(const kfd_ioctl_set_cu_mask_args& args) {
  const std::lock_guard lock(mutex_);
  find(args.queue_id);
  require(args.num_cu_mask != 0 && args.num_cu_mask % 32 == 0);
}

// The counters themselves are part of the shader engine.
void QueueTable::allocate_global_wave_sync(kfd_ioctl_alloc_queue_gws_args& args) {
  const std::lock_guard lock(mutex_);
  find(args.queue_id);
  args.first_gws = 0;
}

std::unique_ptr<Queue>& QueueTable::find(std::uint32_t id) {
  const auto found = queues_.find(id);
  require(found != queues_.end());
  return found->second;
}

}  // namespace hipsim
