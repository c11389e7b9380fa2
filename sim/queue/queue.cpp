#include "sim/queue/queue.h"

#include "sim/queue/thread.h"

namespace hipsim {
namespace {

// No ring position is ever this large, so any ring of the doorbell replaces it.
constexpr std::uint64_t kSilentDoorbell = ~std::uint64_t{0};

struct Cancelled {};

}  // namespace

Queue::Queue(QueueDevice& device, Watcher& watcher, const Ring& ring, Processor processor)
    : device_(device), watcher_(watcher), memory_(device.address_space()), ring_(ring) {
  *ring_.doorbell = kSilentDoorbell;
  thread_ = start_hardware_thread("hipsim-queue", [this, processor] { run(processor); });
}

Queue::~Queue() {
  cancelled_ = true;
  watcher_.poll();
  thread_.join();
}

void Queue::wait_until(const std::function<bool()>& condition) {
  if (!condition()) watcher_.wait_until([&] { return cancelled_ || condition(); });
  if (cancelled_) throw Cancelled{};
}

void Queue::wait_for_packet(std::uint64_t position) {
  const std::atomic_ref doorbell(*ring_.doorbell);
  while (announced_ <= position) {
    wait_until([&] { return doorbell != kSilentDoorbell; });
    // Several producers may ring out of order, so the write pointer counts, not the value rung.
    doorbell = kSilentDoorbell;
    announced_ = memory_.atomic<std::uint64_t>(ring_.write_pointer, Access::read);
  }
  wait_until([&] { return !suspended_; });
}

void Queue::run(Processor processor) {
  try {
    processor(*this);
  } catch (const PageFault& fault) {
    device_.report_page_fault(fault, "a packet");
  } catch (const Cancelled&) {
    return;
  }
}

}  // namespace hipsim
