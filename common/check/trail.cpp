#include "common/check/trail.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>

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

}  // namespace hipcts
