#pragma once

#include <cstdint>
#include <string_view>

#include "sim/isa/dispatch/shader_engine.h"
#include "sim/machine/address_space.h"
#include "sim/queue/gpu_memory.h"

namespace hipsim {

// What a queue needs of the GPU that it belongs to. Called from the threads of all its queues.
class QueueDevice {
 public:
  virtual ~QueueDevice() = default;

  virtual const Architecture& architecture() const = 0;
  virtual const AddressSpace& address_space() const = 0;
  virtual DispatchOutcome run(const Dispatch& dispatch) = 0;
  virtual void invalidate_code() = 0;
  virtual void fence(const CacheControl& fence) = 0;

  // Tells the driver that the mailbox of this event has been written.
  virtual void interrupt(std::uint32_t event_id) = 0;
  virtual void report_page_fault(const PageFault& fault, std::string_view culprit) = 0;
  // Writes what the kernel driver would put in the system log.
  virtual void log(std::string_view problem, std::string_view culprit) = 0;
};

}  // namespace hipsim
