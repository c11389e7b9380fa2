#pragma once

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <optional>
#include <thread>
#include <vector>

#include "sim/queue/queue.h"

namespace hipsim {

template <typename T>
std::uint64_t address_of(const T& object) {
  return reinterpret_cast<std::uint64_t>(&object);
}

// The test's own time limit bounds this.
inline void await(const std::function<bool()>& condition) {
  while (!condition()) std::this_thread::sleep_for(std::chrono::microseconds(50));
}

// A device that reaches all host memory above the first pages, and records what it is asked.
class RecordingDevice : public QueueDevice, public AddressSpace {
 public:
  static constexpr std::uint64_t kFirstMapped = 0x10000;

  Mapping find(std::uint64_t address) const override {
    if (address < kFirstMapped) return {};
    const std::uint64_t page = address / 4096 * 4096;
    return {page, 4096, reinterpret_cast<std::byte*>(page), true};
  }
  std::uint64_t generation() const override { return 0; }

  const Architecture& architecture() const override { return *find_architecture(model); }
  const AddressSpace& address_space() const override { return *this; }
  DispatchOutcome run(const Dispatch& dispatch) override {
    last_dispatch = dispatch;
    ++dispatches;
    return outcome;
  }
  void invalidate_code() override { ++invalidations; }
  void fence(const CacheControl& fence) override { fences.push_back(fence); }
  void interrupt(std::uint32_t event_id) override { last_interrupt = event_id; }
  void report_page_fault(const PageFault& fault, std::string_view /*culprit*/) override {
    fault_address = fault.address;
  }
  void log(std::string_view /*problem*/, std::string_view /*culprit*/) override {}

  std::string_view model = "gfx90a";
  DispatchOutcome outcome;
  Dispatch last_dispatch;
  std::vector<CacheControl> fences;
  std::atomic<int> dispatches = 0;
  std::atomic<int> invalidations = 0;
  std::atomic<std::uint32_t> last_interrupt = 0;
  std::atomic<std::uint64_t> fault_address = 0;
};

class QueueTest : public testing::Test {
 protected:
  void TearDown() override { queue.reset(); }

  void start(Ring ring, Queue::Processor processor) {
    ring.doorbell = &doorbell;
    queue.emplace(device, watcher, ring, processor);
  }

  void ring_doorbell(std::uint64_t value) { std::atomic_ref{doorbell} = value; }

  // Gives a packet that must not finish the chance to.
  void linger() {
    watcher.poll();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

  RecordingDevice device;
  Watcher watcher;
  std::uint64_t doorbell = 0;
  std::optional<Queue> queue;
};

}  // namespace hipsim
