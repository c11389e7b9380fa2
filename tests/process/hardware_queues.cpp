#include <deque>

#include "common/device/steps.h"
#include "common/harness.h"
#include "kernels/process/packets.h"
#include "tests/process/settings.h"

namespace hipcts {
namespace {

void start_hip_with_queues(int limit) {
  require_amd("GPU_MAX_HW_QUEUES");
  start_hip_with("GPU_MAX_HW_QUEUES", std::to_string(limit));
}

// In a new process all packets lie near the start of their ring. Two rings that were smaller than
// this gap would count as one, which cannot fail a test.
std::size_t count_rings(std::vector<std::uint64_t> packets) {
  constexpr std::uint64_t kGap = 32 << 10;
  std::ranges::sort(packets);
  std::size_t rings = 1;
  for (std::size_t i = 1; i < packets.size(); ++i) rings += packets[i] - packets[i - 1] > kGap;
  return rings;
}

// All streams are busy at once, since an idle one may give its queue back.
void expect_streams_share_queues(int limit) {
  start_hip_with_queues(limit);
  std::vector<Stream> streams(limit + 3);
  const Buffer<std::uint64_t> packets(streams.size());
  const Event gate(hipEventDisableTiming);
  {
    const HeldStream held;
    gate.record(held);
    for (std::uint64_t* packet = packets.data(); const Stream& stream : streams) {
      REQUIRE_HIP(hipStreamWaitEvent(stream, gate, 0));
      launch(kernels::store_packet_address, {1, 1, 0, stream}, packet++);
    }
  }
  synchronize();
  const std::vector<std::uint64_t> addresses = packets.read();
  if (std::ranges::count(addresses, poisoned<std::uint64_t>()) != 0) fail("a kernel did not run");
  EXPECT_LE(count_rings(addresses), static_cast<std::size_t>(limit)) << "hardware queues in use";
}

void expect_runs_beside_holds(hipStream_t stream, std::string_view name) {
  launch(kernels::triple_and_add, {1, 1, 0, stream}, nullptr, nullptr, 0, 0);
  if (!eventually([&] { return hipStreamQuery(stream) == hipSuccess; })) {
    throw Failure(fmt::format("a kernel in {} waits for another stream", name));
  }
}

const Citation kQueueLimit = variables_page("GPU_MAX_HW_QUEUES");

CONFORMANCE_TEST(MaxHwQueues, OneServesAllStreams, covers("hipStreamCreateWithFlags"),
                 promises("With GPU_MAX_HW_QUEUES=1, all streams of the default priority run their "
                          "kernels in one hardware queue.",
                          kQueueLimit),
                 fresh_process(), from_level(Level::exhaustive)) {
  expect_streams_share_queues(1);
}

CONFORMANCE_TEST(MaxHwQueues, TwoServeAllStreams, covers("hipStreamCreateWithFlags"),
                 promises("With GPU_MAX_HW_QUEUES=2, all streams of the default priority run their "
                          "kernels in at most two hardware queues.",
                          kQueueLimit),
                 fresh_process(), from_level(Level::standard)) {
  expect_streams_share_queues(2);
}

// The null stream may take the sixth.
CONFORMANCE_TEST(MaxHwQueues, SixLetFiveStreamsRunApart, covers("hipStreamCreateWithFlags"),
                 promises("With GPU_MAX_HW_QUEUES=6, none of five streams waits for another.",
                          kQueueLimit),
                 fresh_process(), from_level(Level::standard)) {
  start_hip_with_queues(6);
  std::deque<Stream> streams;
  std::deque<HeldStream> holds;
  for (int number = 1; number <= 5; ++number) {
    const Stream& stream = streams.emplace_back(hipStreamNonBlocking);
    expect_runs_beside_holds(stream, fmt::format("stream {}", number));
    if (number < 5) holds.emplace_back(stream);
  }
}

CONFORMANCE_TEST(MaxHwQueues, LeaveOutStreamsWithACuMask, covers("hipExtStreamCreateWithCUMask"),
                 promises("With GPU_MAX_HW_QUEUES=1, a stream with a CU mask still has a hardware "
                          "queue of its own.",
                          kQueueLimit),
                 fresh_process(), from_level(Level::exhaustive)) {
  start_hip_with_queues(1);
  const std::vector<std::uint32_t> mask((device_properties().multiProcessorCount + 31) / 32, ~0U);
  Owned<hipStream_t, destroy_idle_stream> masked;
  REQUIRE_HIP(hipExtStreamCreateWithCUMask(masked.out(), mask.size(), mask.data()));
  const HeldStream held;
  expect_runs_beside_holds(masked, "the stream with a CU mask");
}

}  // namespace
}  // namespace hipcts
