#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>

#include "sim/queue/gpu_memory.h"
#include "sim/queue/queue_device.h"
#include "sim/queue/watcher.h"

namespace hipsim {

// Where a queue lies. All but the doorbell are GPU addresses.
struct Ring {
  std::uint64_t address = 0;
  std::uint64_t size = 0;  // in bytes, a power of two
  std::uint64_t read_pointer = 0;
  std::uint64_t write_pointer = 0;
  std::uint64_t* doorbell = nullptr;
};

// A hardware queue: a thread that runs a packet processor over a ring.
class Queue {
 public:
  // Returns only if the queue has failed for good.
  using Processor = void (*)(Queue&);

  Queue(QueueDevice& device, Watcher& watcher, const Ring& ring, Processor processor);
  // Abandons whatever is running or waiting.
  ~Queue();

  // A suspended queue starts no further packet.
  void set_suspended(bool suspended) { suspended_ = suspended; }

  // The rest is for the processor. The waits unwind it when the queue is destroyed.
  void wait_until(const std::function<bool()>& condition);
  // Waits until the doorbell has announced a packet at `position`.
  void wait_for_packet(std::uint64_t position);
  // Lets other queues see at once what this one has written.
  void publish() { watcher_.poll(); }

  QueueDevice& device() const { return device_; }
  const GpuMemory& memory() const { return memory_; }
  const Ring& ring() const { return ring_; }
  const std::atomic<bool>& cancelled() const { return cancelled_; }

 private:
  void run(Processor processor);

  QueueDevice& device_;
  Watcher& watcher_;
  GpuMemory memory_;
  Ring ring_;
  std::uint64_t announced_ = 0;  // the write pointer when the doorbell last rang
  std::atomic<bool> suspended_ = false;
  std::atomic<bool> cancelled_ = false;
  std::thread thread_;
};

}  // namespace hipsim
