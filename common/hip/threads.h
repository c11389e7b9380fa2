#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <memory>

namespace hipcts {

// How long something that must happen may take, on a busy machine, before the test fails.
inline constexpr std::chrono::seconds kPatience{10};

// Polls until `condition` holds; false if it does not within `limit`.
bool eventually(const std::function<bool()>& condition,
                std::chrono::milliseconds limit = kPatience);

// Runs `work` on a new thread that has the run's device selected.
class BackgroundCall {
 public:
  explicit BackgroundCall(std::function<void()> work);
  BackgroundCall(BackgroundCall&&) noexcept;
  ~BackgroundCall();

  // Returns once the thread is about to call `work`.
  void wait_until_started() const;
  bool finished() const;
  // Waits for the end, and rethrows what `work` threw.
  void join();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

void on_thread(std::function<void()> work);

// Calls `work(0)` to `work(count - 1)`, each on its own thread, all starting at once.
void on_threads(int count, const std::function<void(int)>& work);

// The same, with a thread for each host core.
void on_all_cores(const std::function<void(int)>& work);

}  // namespace hipcts
