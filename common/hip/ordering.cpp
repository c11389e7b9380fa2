#include "common/hip/ordering.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "common/check/compare.h"
#include "common/hip/launch.h"
#include "common/hip/threads.h"
#include "common/program/outcome.h"

namespace hipcts {

Trail::Trail() : log_(std::vector<kernels::StepLog>(1), MemoryKind::pinned) {
  // On NVIDIA a kernel's first launch waits for the device, and so for any hold.
  enqueue(nullptr, 0);
  log_.write({kernels::StepLog{}});
}

void Trail::enqueue(hipStream_t stream, unsigned step) const {
  launch(kernels::log_step, {1, 1, 0, stream}, log_.data(), step);
}

void Trail::add(unsigned step) const {
  const std::atomic_ref count(log_.host()->count);
  if (count >= kernels::StepLog::kCapacity) return;
  log_.host()->steps[count] = step;
  ++count;
}

Trail::Steps Trail::so_far() const {
  kernels::StepLog& log = *log_.host();
  return {log.steps,
          log.steps + std::min(std::atomic_ref(log.count).load(), kernels::StepLog::kCapacity)};
}

bool Trail::expect(std::string_view when, const Steps& want, std::source_location where) const {
  const Steps got = so_far();
  count_values_checked(want.size() + 1);
  if (got == want) return true;
  fail(fmt::format("{}: steps [{}] have run, want [{}]", when, fmt::join(got, ", "),
                   fmt::join(want, ", ")),
       where);
  return false;
}

bool Trail::expect_soon(std::string_view when, const Steps& want,
                        std::source_location where) const {
  eventually([&] { return so_far().size() >= want.size(); });
  return expect(when, want, where);
}

void Trail::expect_around_release(const HeldStream& held, const Steps& while_held,
                                  const Steps& released, std::source_location where) const {
  held.linger();
  expect_soon("while the stream is held", while_held, where);
  held.release();
  expect_soon("after the release", released, where);
}

Owned<hipStream_t, destroy_idle_stream> separate_stream(unsigned flags) {
  int least = 0;
  int greatest = 0;
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  Owned<hipStream_t, destroy_idle_stream> stream;
  REQUIRE_HIP(hipStreamCreateWithPriority(stream.out(), flags, greatest));
  return stream;
}

std::jthread release_soon(const HeldStream& held) {
  return std::jthread([&held] {
    held.linger();
    held.release();
  });
}

void expect_waits(const HeldStream& held, std::string_view name,
                  const std::function<hipError_t()>& call, std::source_location where) {
  const std::jthread releaser = release_soon(held);
  const hipError_t result = call();
  if (!held.ended()) fail(fmt::format("{} did not wait for a running kernel", name), where);
  expect_success(result, name, where);
}

void expect_does_not_wait(const HeldStream& held, std::string_view name,
                          const std::function<hipError_t()>& call, std::source_location where) {
  const std::jthread releaser([&](const std::stop_token& returned) {
    if (eventually([&] { return returned.stop_requested(); })) return;
    fail(fmt::format("{} waited for a running kernel", name), where);
    held.release();
  });
  expect_success(call(), name, where);
}

void expect_stream_works(hipStream_t stream, std::source_location where) {
  const Buffer<unsigned> words(std::vector<unsigned>{1, 2, 3});
  launch(kernels::triple_and_add, {1, 3, 0, stream, where}, words.data(), words.data(), 3, 10);
  require_success(hipStreamSynchronize(stream), "hipStreamSynchronize", where);
  expect_values("results of a simple kernel", words.read(), {13, 16, 19}, where);
}

}  // namespace hipcts
