#include "sim/queue/watcher.h"

#include <algorithm>

#include "sim/queue/thread.h"

namespace hipsim {
namespace {

using std::chrono::nanoseconds;
using std::chrono::steady_clock;
using namespace std::chrono_literals;

// Long enough for the host to answer a completion with its next packet.
constexpr nanoseconds kSpin = 30us;
constexpr nanoseconds kShortestSleep = 20us;
constexpr nanoseconds kLongestSleep = 2ms;
// Polling adds at most this fraction to the time that a queue has already waited.
constexpr int kIdleTimePerSleep = 8;

// Spinning only delays a host thread that shares our core, so after a miss we leave it for a while.
bool spin_until(const std::function<bool()>& condition) {
  constexpr int kWaitsWithoutSpin = 15;
  thread_local int waits_left = 0;
  if (waits_left > 0) {
    --waits_left;
    return false;
  }
  for (const auto end = steady_clock::now() + kSpin; steady_clock::now() < end;) {
    if (condition()) return true;
  }
  waits_left = kWaitsWithoutSpin;
  return false;
}

}  // namespace

Watcher::Watcher() : thread_(start_hardware_thread("hipsim-watcher", [this] { watch(); })) {}

Watcher::~Watcher() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Watcher::wait_until(const std::function<bool()>& condition) {
  if (spin_until(condition)) return;
  Waiter waiter{condition};
  std::unique_lock lock(mutex_);
  waiters_.push_back(&waiter);
  last_activity_ = Clock::now();
  wake_.notify_one();
  waiter.wake.wait(lock, [&] { return waiter.released; });
}

void Watcher::poll() {
  const std::lock_guard lock(mutex_);
  release_fulfilled();
}

void Watcher::watch() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    release_fulfilled();
    if (waiters_.empty()) {
      wake_.wait(lock);
    } else {
      const nanoseconds idle = Clock::now() - last_activity_;
      wake_.wait_for(lock, std::clamp(idle / kIdleTimePerSleep, kShortestSleep, kLongestSleep));
    }
  }
}

void Watcher::release_fulfilled() {
  std::erase_if(waiters_, [](Waiter* waiter) {
    if (!waiter->condition()) return false;
    waiter->released = true;
    waiter->wake.notify_one();
    return true;
  });
}

}  // namespace hipsim
