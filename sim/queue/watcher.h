#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hipsim {

// Doorbells and signals change by plain stores, which wake nobody. One thread polls them for all
// waiting queues, the less often the longer nothing has happened.
class Watcher {
 public:
  Watcher();
  ~Watcher();

  // Returns once `condition` has been seen true. Any thread may evaluate it.
  void wait_until(const std::function<bool()>& condition);

  // Evaluates every condition now, for a caller that may have fulfilled one.
  void poll();

 private:
  using Clock = std::chrono::steady_clock;

  struct Waiter {
    const std::function<bool()>& condition;
    std::condition_variable wake{};
    bool released = false;
  };

  void watch();
  void release_fulfilled();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Waiter*> waiters_;
  Clock::time_point last_activity_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace hipsim
