#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <memory>
#include <source_location>
#include <string_view>
#include <thread>
#include <type_traits>
#include <utility>

namespace hipcts {

// Any function without arguments. If it returns a status, that must be hipSuccess.
class CallUnderTest {
 public:
  template <typename Call>
    requires std::is_invocable_v<Call>
  CallUnderTest(Call call) {
    if constexpr (std::is_void_v<decltype(call())>) {
      call_ = [call = std::move(call)]() mutable { return call(), hipSuccess; };
    } else {
      call_ = std::move(call);
    }
  }

  hipError_t operator()() const { return call_(); }

 private:
  std::function<hipError_t()> call_;
};

// Holds back all later work in a stream, with a kernel that spins until released. Order is tested
// by holding and releasing, never by sleeping.
//
// While it holds, avoid calls that wait for the device: freeing, making or reading a Buffer (look
// through host() instead), and on NVIDIA a kernel's first launch. Streams share four hardware
// queues on AMD, so work in another stream may be held too once more than that are in use.
// A hold that is never released ends by itself, and the test is reported as an error.
class HeldStream {
 public:
  // Holds a new non-blocking stream.
  HeldStream();
  // Holds `stream`, which may be the null stream. Earlier work in it runs first.
  explicit HeldStream(hipStream_t stream);
  HeldStream(const HeldStream&) = delete;
  HeldStream& operator=(const HeldStream&) = delete;
  // Releases, and waits for the spinning kernel to end.
  ~HeldStream();

  hipStream_t get() const;
  operator hipStream_t() const { return get(); }

  // Makes no HIP call, so it works from any thread and from callbacks.
  void release() const;
  // Whether the spinning kernel has run to its end.
  bool ended() const;

  // Gives work that ought to be held the time to run anyway, so that a check after it can fail.
  void linger() const;

  // Lingers and then releases, on another thread: for a call that may or may not wait for the hold.
  std::jthread release_soon() const;

  // Fails the test if `call` returns before the hold has ended. Releases the hold.
  void expect_blocks(std::string_view name, const CallUnderTest& call,
                     std::source_location where = std::source_location::current()) const;

  // Fails the test unless `call` returns while the hold lasts. Only in that case does the hold go
  // on.
  void expect_does_not_block(std::string_view name, const CallUnderTest& call,
                             std::source_location where = std::source_location::current()) const;

 private:
  struct State;
  void start(hipStream_t stream);

  std::unique_ptr<State> state_;
};

}  // namespace hipcts
