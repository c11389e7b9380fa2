#include <deque>
#include <optional>

#include "common/device/steps.h"
#include "common/harness.h"

namespace hipcts {
namespace {

using Words = std::vector<unsigned>;

// Random allocations, copies, memsets and launches on several streams. Every use of an array is
// ordered after the one before it, by a random means, so the result is that of a sequential model.
class RandomProgram {
 public:
  explicit RandomProgram(std::uint64_t number) : random_(number), number_(number) {
    for (const unsigned flags : {hipStreamDefault, hipStreamNonBlocking, hipStreamNonBlocking}) {
      streams_.push_back(created_.emplace_back(flags));
    }
    for (Array& array : arrays_) allocate(array);
  }

  void run(int steps) {
    for (step_ = 0; step_ < steps && !testing::Test::HasFailure(); ++step_) take_step();
    for (Array& array : arrays_) check(array);
  }

 private:
  struct Array {
    Words model;
    std::optional<Buffer<unsigned>> buffer;
    hipStream_t last_stream = nullptr;
    Event event{hipEventDisableTiming};
  };

  // `count` words of two arrays, which are both ready for `stream`.
  struct Work {
    hipStream_t stream;
    unsigned count;
    unsigned* to;
    const unsigned* from;
    unsigned* model_to;
    const unsigned* model_from;
  };

  void take_step() {
    const std::size_t target = random_.below(arrays_.size());
    const std::size_t source = (target + 1 + random_.below(arrays_.size() - 1)) % arrays_.size();
    const std::uint64_t choice = random_.below(20);
    if (choice < 2) {
      check(arrays_[target]);
      if (choice == 0) allocate(arrays_[target]);
      return;
    }
    const Work work = prepare(arrays_[target], arrays_[source]);
    if (choice < 4) {
      memset_words(work);
    } else if (choice < 12) {
      copy(work);
    } else {
      compute(work);
    }
  }

  void allocate(Array& array) {
    // On AMD the longer copies go to the DMA engines, and the shorter ones are kernels.
    array.model.resize(1 + random_.below(random_.pick<unsigned>({20, 3000, 20'000})));
    random_.fill(array.model.data(), array.model.size() * sizeof(unsigned));
    const MemoryKind kind = random_.pick<MemoryKind>(
        {MemoryKind::device, MemoryKind::device, MemoryKind::pinned, MemoryKind::registered});
    array.buffer.emplace(array.model, kind, std::source_location::current());
    array.last_stream = nullptr;
  }

  Work prepare(Array& to, Array& from) {
    const hipStream_t stream = random_.pick(streams_);
    const unsigned count = 1 + random_.below(std::min(to.model.size(), from.model.size()));
    const std::size_t to_offset = random_.below(to.model.size() - count + 1);
    const std::size_t from_offset = random_.below(from.model.size() - count + 1);
    hand_over(to, stream);
    hand_over(from, stream);
    return {stream,
            count,
            to.buffer->data() + to_offset,
            from.buffer->data() + from_offset,
            &to.model[to_offset],
            &from.model[from_offset]};
  }

  void hand_over(Array& array, hipStream_t stream) {
    const hipStream_t previous = std::exchange(array.last_stream, stream);
    if (previous == stream) return;
    const std::uint64_t choice = random_.below(8);
    if (choice == 0) return REQUIRE_HIP(hipStreamSynchronize(previous));
    array.event.record(previous);
    if (choice == 1) return array.event.synchronize();
    REQUIRE_HIP(hipStreamWaitEvent(stream, array.event, 0));
  }

  void memset_words(const Work& work) {
    const auto value = static_cast<unsigned>(random_.bits());
    REQUIRE_HIP(hipMemsetD32Async(to_deviceptr(work.to), value, work.count, work.stream));
    std::fill_n(work.model_to, work.count, value);
  }

  static void copy(const Work& work) {
    REQUIRE_HIP(hipMemcpyAsync(work.to, work.from, work.count * sizeof(unsigned), hipMemcpyDefault,
                               work.stream));
    std::copy_n(work.model_from, work.count, work.model_to);
  }

  void compute(const Work& work) const {
    launch(kernels::triple_and_add, covering(work.count, work.stream), work.to, work.from,
           work.count, step_);
    for (unsigned i = 0; i < work.count; ++i) work.model_to[i] = work.model_from[i] * 3 + step_;
  }

  void check(const Array& array) const {
    REQUIRE_HIP(hipStreamSynchronize(array.last_stream));
    expect_values(
        fmt::format("program {}, array {} at step {}", number_, &array - arrays_.data(), step_),
        array.buffer->read(), array.model);
  }

  Random random_;
  std::uint64_t number_;
  int step_ = 0;
  std::vector<Stream> created_;
  std::vector<hipStream_t> streams_{nullptr, hipStreamPerThread};
  std::array<Array, 6> arrays_;
};

const Trait kCovered = covers("hipMemcpyAsync", "hipMemsetD32Async", "hipLaunchKernel",
                              "hipEventRecord", "hipStreamWaitEvent");

CONFORMANCE_TEST(RandomPrograms, MatchTheModelOnOneThread, kCovered,
                 promises("Random copies, memsets and kernels, ordered by events and waits, give "
                          "the sequential result.",
                          cuda_guide("Streams") + hip_api("hipStreamWaitEvent")),
                 slow(5)) {
  for (int number = 0; number < by_level(1, 2, 200); ++number) {
    RandomProgram(number).run(by_level(20, 250, 1000));
  }
}

CONFORMANCE_TEST(
    RandomPrograms, MatchTheModelOnManyThreads, kCovered,
    promises(
        "Random copies, memsets and kernels give the sequential result on several threads at once.",
        cuda_guide("Streams") + hip_api("hipSetDevice")),
    slow(5), from_level(Level::standard)) {
  std::deque<RandomProgram> programs;
  for (int number = 0; number < by_level(2, 4, 16); ++number) programs.emplace_back(number);
  on_threads(static_cast<int>(programs.size()),
             [&](int thread) { programs[thread].run(by_level(20, 120, 10'000)); });
}

}  // namespace
}  // namespace hipcts
