// Message passing across the ends of kernels and copies, events, and the host's waits.

#include "common/hip/devices.h"
#include "common/hip/graph_of.h"
#include "tests/litmus/handovers.h"

namespace hipcts::litmus {
namespace {

using kernels::litmus::kSlotWords;

enum class Actor { kernel, copy, memset, host, other_device };

enum class Link { stream, graph, event, launch, stream_wait, device_wait, event_wait };

struct BoundaryRow {
  RowName name;
  Actor writer;
  Link link;
  Actor reader;
  const char* function;
  std::vector<Memory> memories;
};

const std::vector kOnDevice{Memory::device, Memory::pinned, Memory::managed};
const std::vector kInStream{Memory::device, Memory::pinned, Memory::non_coherent, Memory::managed};
const std::vector kOnHost{Memory::pinned, Memory::non_coherent, Memory::managed};

const BoundaryRow kBoundaries[] = {
    {"KernelToKernelInAStream", Actor::kernel, Link::stream, Actor::kernel, "hipLaunchKernel",
     kInStream},
    {"KernelToKernelInAGraph", Actor::kernel, Link::graph, Actor::kernel, "hipGraphLaunch",
     kInStream},
    {"KernelToKernelByAnEvent", Actor::kernel, Link::event, Actor::kernel, "hipStreamWaitEvent",
     kOnDevice},
    {"KernelToCopyInAStream",
     Actor::kernel,
     Link::stream,
     Actor::copy,
     "hipMemcpyAsync",
     {Memory::device}},
    {"KernelToCopyInAGraph",
     Actor::kernel,
     Link::graph,
     Actor::copy,
     "hipGraphLaunch",
     {Memory::device}},
    {"KernelToCopyByAnEvent",
     Actor::kernel,
     Link::event,
     Actor::copy,
     "hipStreamWaitEvent",
     {Memory::device}},
    {"CopyToKernelInAStream",
     Actor::copy,
     Link::stream,
     Actor::kernel,
     "hipMemcpyAsync",
     {Memory::device}},
    {"CopyToKernelInAGraph",
     Actor::copy,
     Link::graph,
     Actor::kernel,
     "hipGraphLaunch",
     {Memory::device}},
    {"CopyToKernelByAnEvent",
     Actor::copy,
     Link::event,
     Actor::kernel,
     "hipStreamWaitEvent",
     {Memory::device}},
    {"MemsetToKernelInAStream",
     Actor::memset,
     Link::stream,
     Actor::kernel,
     "hipMemsetD32Async",
     {Memory::device}},
    {"MemsetToKernelByAnEvent",
     Actor::memset,
     Link::event,
     Actor::kernel,
     "hipStreamWaitEvent",
     {Memory::device}},
    {"HostToKernelByItsLaunch", Actor::host, Link::launch, Actor::kernel, "hipLaunchKernel",
     kOnHost},
    {"KernelToHostByTheStream", Actor::kernel, Link::stream_wait, Actor::host,
     "hipStreamSynchronize", kOnHost},
    {"KernelToHostByTheDevice", Actor::kernel, Link::device_wait, Actor::host,
     "hipDeviceSynchronize", kOnHost},
    {"KernelToHostByAnEvent", Actor::kernel, Link::event_wait, Actor::host, "hipEventSynchronize",
     kOnHost},
    {"KernelToAnotherDeviceByAnEvent",
     Actor::kernel,
     Link::event,
     Actor::other_device,
     "hipStreamWaitEvent",
     {Memory::pinned}},
};

class Boundary {
 public:
  Boundary(const BoundaryRow& row, Memory memory)
      : row_(row),
        reading_device_(row.reader == Actor::other_device ? other_device() : settings().device),
        // For non-coherent memory an event releases to the system only if it is told to.
        event_(hipEventDisableTiming |
               (memory == Memory::non_coherent ? hipEventReleaseToSystem : 0)) {}

  void hand_over(const HandoverRound& round) {
    if (!staging_) staging_.emplace(Memory::pinned, round.threads() * kSlotWords);
    std::fill_n(staging_->data(), round.threads() * kSlotWords, round.arguments.message);
    if (row_.reader == Actor::kernel || row_.reader == Actor::other_device) {
      // The reader's caches get the old values.
      read(round, second_);
      second_.synchronize();
      std::fill_n(round.arguments.seen, round.threads(), poisoned<unsigned>());
    }
    round.arguments.is_ordered ? write_then_read(round) : write_while_reading(round);
    first_.synchronize();
    second_.synchronize();
    if (row_.reader == Actor::copy) take_first_words(staging_->data(), round);
  }

 private:
  void write_then_read(const HandoverRound& round) {
    if (row_.link == Link::graph) {
      return GraphOf::captured([&](hipStream_t stream) {
               write(round, stream);
               read(round, stream);
               return hipSuccess;
             })
          .launch_and_wait();
    }
    write(round, first_);
    if (row_.link == Link::event || row_.link == Link::event_wait) event_.record(first_);
    if (row_.link == Link::event) REQUIRE_HIP(hipStreamWaitEvent(second_, event_, 0));
    if (row_.link == Link::event_wait) event_.synchronize();
    if (row_.link == Link::stream_wait) first_.synchronize();
    if (row_.link == Link::device_wait) synchronize();
    read(round, row_.link == Link::stream ? first_ : second_);
  }

  void write_while_reading(const HandoverRound& round) {
    if (row_.writer != Actor::host) write(round, first_);
    read(round, second_);
    if (row_.writer == Actor::host) write(round, first_);
  }

  void write(const HandoverRound& round, hipStream_t stream) const {
    const Handover& arguments = round.arguments;
    const std::size_t words = round.threads() * kSlotWords;
    if (row_.writer == Actor::kernel) {
      launch(kernels::litmus::write_messages, round.in(stream), arguments);
    } else if (row_.writer == Actor::copy) {
      REQUIRE_HIP(hipMemcpyAsync(arguments.slots, staging_->data(), 4 * words,
                                 hipMemcpyHostToDevice, stream));
    } else if (row_.writer == Actor::memset) {
      REQUIRE_HIP(
          hipMemsetD32Async(to_deviceptr(arguments.slots), arguments.message, words, stream));
    } else {
      std::fill_n(arguments.slots, words, arguments.message);
    }
  }

  void read(const HandoverRound& round, hipStream_t stream) const {
    const Handover& arguments = round.arguments;
    if (row_.reader == Actor::host) return take_first_words(arguments.slots, round);
    if (row_.reader == Actor::copy) {
      std::fill_n(staging_->data(), round.threads() * kSlotWords, poisoned<unsigned>());
      REQUIRE_HIP(hipMemcpyAsync(staging_->data(), arguments.slots,
                                 4 * round.threads() * kSlotWords, hipMemcpyDeviceToHost, stream));
      return;
    }
    const OnDevice on(reading_device_);
    launch(kernels::litmus::read_messages, round.in(stream), arguments);
  }

  static void take_first_words(const unsigned* slots, const HandoverRound& round) {
    for (unsigned i = 0; i < round.threads(); ++i) round.arguments.seen[i] = slots[i * kSlotWords];
  }

  const BoundaryRow& row_;
  int reading_device_;
  std::optional<Words> staging_;
  Event event_;
  Stream first_{hipStreamNonBlocking};
  Stream second_ = made_on<Stream>(reading_device_, hipStreamNonBlocking);
};

void expect_seen_across(const BoundaryRow& row, Memory memory) {
  if (memory == Memory::managed && (row.writer == Actor::host || row.reader == Actor::host)) {
    require_concurrent_managed_access();
  }
  Boundary boundary(row, memory);
  expect_handed_over(fmt::format("x = new  ||  r0 = x, ordered by {}", row.function), memory,
                     [&](const HandoverRound& round) { boundary.hand_over(round); });
}

CONFORMANCE_TABLE(LitmusBoundaries) {
  for (const BoundaryRow& row : kBoundaries) {
    for (const Memory memory : row.memories) {
      add_test("AcrossABoundary", row.name + "In" + name_of(memory),
               {from_row(row.name), from_level(Level::standard), covers(row.function),
                promises(fmt::format("Work that {} orders after other work sees what that wrote.",
                                     row.function),
                         hip_manual("Asynchronous concurrent execution") +
                             hip_manual("Coherence control"))},
               [&row, memory] { expect_seen_across(row, memory); });
    }
  }
}

}  // namespace
}  // namespace hipcts::litmus
