#include "common/hip/held_stream.h"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "common/device/hold.h"
#include "common/hip/handles.h"
#include "common/hip/launch.h"
#include "common/hip/threads.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

constexpr auto kLongestHold = 3 * kPatience;
constexpr std::chrono::milliseconds kLinger{10};

using kernels::HoldFlags;

unsigned load(unsigned& flag) { return std::atomic_ref(flag).load(); }

// Never freed: freeing pinned memory waits for the device, and so would block on any other hold.
// A device reset frees it, so a test that resets has a fresh process and holds on one side only.
HoldFlags* next_flags() {
  constexpr std::size_t kSlots = 1024;
  static std::mutex mutex;
  static void* slots = nullptr;
  static std::size_t next = 0;

  const std::lock_guard lock(mutex);
  if (slots == nullptr) {
    REQUIRE_HIP(hipHostMalloc(&slots, kSlots * sizeof(HoldFlags),
                              hipHostMallocMapped | hipHostMallocPortable | hipHostMallocCoherent));
  }
  return &(static_cast<HoldFlags*>(slots)[next++ % kSlots] = {});
}

}  // namespace

struct HeldStream::State {
  std::optional<Stream> own_stream;
  hipStream_t stream = nullptr;
  HoldFlags* flags = nullptr;
  std::jthread watchdog;
};

HeldStream::HeldStream() : state_(std::make_unique<State>()) {
  start(state_->own_stream.emplace(hipStreamNonBlocking));
}

HeldStream::HeldStream(hipStream_t stream) : state_(std::make_unique<State>()) { start(stream); }

void HeldStream::start(hipStream_t stream) {
  state_->stream = stream;
  state_->flags = next_flags();
  launch(kernels::hold, {1, 1, 0, stream}, state_->flags);

  state_->watchdog = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, kLongestHold, [] { return false; });
    if (load(state_->flags->released) != 0) return;
    report_harness_error("a hold on a stream ran out: the test waited for work that it held");
    release();
  });
}

HeldStream::~HeldStream() {
  release();
  if (!eventually([this] { return ended(); })) {
    fail("a kernel that held a stream did not end once released");
    retire_process();
  } else if (load(state_->flags->ended) == HoldFlags::kRanOut) {
    report_harness_error("a hold on a stream ran out of iterations");
  }
}

hipStream_t HeldStream::get() const { return state_->stream; }

void HeldStream::release() const { std::atomic_ref(state_->flags->released).store(1); }

bool HeldStream::ended() const { return load(state_->flags->ended) != 0; }

void HeldStream::linger() const {
  // The kernel may itself be held, behind another hold, so it need not start.
  eventually([this] { return load(state_->flags->started) != 0; }, 10 * kLinger);
  std::this_thread::sleep_for(kLinger);
}

std::jthread HeldStream::release_soon() const {
  return std::jthread([this] {
    linger();
    release();
  });
}

// Both make the call on this thread, so that it sees this thread's device and per-thread stream.
void HeldStream::expect_blocks(std::string_view name, const CallUnderTest& call,
                               std::source_location where) const {
  const std::jthread releaser = release_soon();
  const hipError_t result = call();
  if (!ended()) fail(fmt::format("{} did not wait for a running kernel", name), where);
  expect_success(result, name, where);
}

void HeldStream::expect_does_not_block(std::string_view name, const CallUnderTest& call,
                                       std::source_location where) const {
  const std::jthread releaser([&](const std::stop_token& returned) {
    if (eventually([&] { return returned.stop_requested(); })) return;
    fail(fmt::format("{} waited for a running kernel", name), where);
    release();
  });
  expect_success(call(), name, where);
}

}  // namespace hipcts
