#include "common/hip/threads.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <latch>
#include <thread>
#include <vector>

#include "common/hip/device.h"

namespace hipcts {

bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (std::chrono::steady_clock::now() < deadline) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  return condition();
}

struct BackgroundCall::State {
  std::atomic<bool> started = false;
  std::future<void> result;
};

BackgroundCall::BackgroundCall(std::function<void()> work) : state_(std::make_unique<State>()) {
  state_->result = std::async(std::launch::async, [state = state_.get(), work = std::move(work)] {
    select_test_device();
    state->started = true;
    work();
  });
}

BackgroundCall::BackgroundCall(BackgroundCall&&) noexcept = default;
BackgroundCall::~BackgroundCall() = default;

void BackgroundCall::wait_until_started() const {
  eventually([this] { return state_->started || finished(); });
}

bool BackgroundCall::finished() const {
  return !state_->result.valid() ||
         state_->result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void BackgroundCall::join() { state_->result.get(); }

void on_thread(std::function<void()> work) { BackgroundCall(std::move(work)).join(); }

void on_threads(int count, const std::function<void(int)>& work) {
  std::latch all_ready(count);
  std::latch all_done(count);
  std::vector<std::future<void>> threads;
  threads.reserve(count);
  for (int index = 0; index < count; ++index) {
    threads.push_back(std::async(std::launch::async, [&, index] {
      all_ready.arrive_and_wait();
      // A thread's end destroys its hipStreamPerThread. Under others' work, that is a test apart.
      const auto wait_for_the_others = [](std::latch* latch) { latch->arrive_and_wait(); };
      const std::unique_ptr<std::latch, decltype(wait_for_the_others)> at_end(&all_done);
      select_test_device();
      work(index);
    }));
  }
  for (auto& thread : threads) thread.get();
}

void on_all_cores(const std::function<void(int)>& work) {
  constexpr unsigned kMostThreads = 64;
  on_threads(std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads), work);
}

}  // namespace hipcts
