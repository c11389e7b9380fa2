#include "sim/queue/aql.h"

#include <hsa/amd_hsa_queue.h>
#include <hsa/amd_hsa_signal.h>

#include "selftest/sim/queue/queue_fixture.h"

namespace hipsim {
namespace {

hsa_signal_t handle_of(const amd_signal_t& signal) { return {address_of(signal)}; }

class Aql : public QueueTest {
 protected:
  void SetUp() override {
    for (AqlPacket& slot : slots) slot.header = HSA_PACKET_TYPE_INVALID;
    descriptor.queue_inactive_signal = handle_of(inactive);
    first.value = 1;
    second.value = 1;
    start({.address = address_of(slots),
           .size = sizeof(slots),
           .read_pointer = address_of(descriptor.read_dispatch_id),
           .write_pointer = address_of(descriptor.write_dispatch_id)},
          process_aql_packets);
  }

  AqlPacket kernel() {
    AqlPacket packet{.dispatch = {}};
    packet.dispatch.header = HSA_PACKET_TYPE_KERNEL_DISPATCH;
    packet.dispatch.setup = 3;
    packet.dispatch.workgroup_size_x = 64;
    packet.dispatch.workgroup_size_y = packet.dispatch.workgroup_size_z = 1;
    packet.dispatch.grid_size_x = 128;
    packet.dispatch.grid_size_y = 2;
    packet.dispatch.grid_size_z = 3;
    packet.dispatch.kernel_object = address_of(kernel_descriptor);
    return packet;
  }

  AqlPacket barrier(hsa_packet_type_t type) {
    AqlPacket packet{.barrier = {}};
    packet.barrier.header = type;
    packet.barrier.dep_signal[1] = handle_of(first);
    packet.barrier.dep_signal[4] = handle_of(second);
    return packet;
  }

  void submit(AqlPacket packet) {
    const std::uint64_t index = descriptor.write_dispatch_id;
    done.value = 1;
    packet.dispatch.completion_signal = handle_of(done);
    slots[index % slots.size()] = packet;
    descriptor.write_dispatch_id = index + 1;
    ring_doorbell(index);
  }

  void await_completion() {
    await([&] { return done.value == 0; });
  }

  void expect_pending() {
    linger();
    EXPECT_EQ(done.value, 1);
  }

  QueueEvent await_event() {
    await([&] { return inactive.value != 0; });
    return static_cast<QueueEvent>(inactive.value);
  }

  alignas(64) std::array<AqlPacket, 4> slots{};
  alignas(64) std::array<std::byte, 64> kernel_descriptor{};
  alignas(256) amd_queue_t descriptor{};
  amd_signal_t inactive{}, done{}, first{}, second{};
};

TEST_F(Aql, MakesJustTheFencesThatAPacketAsksFor) {
  submit(kernel());
  await_completion();
  EXPECT_TRUE(device.fences.empty());

  AqlPacket packet = kernel();
  packet.header |= HSA_FENCE_SCOPE_AGENT << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                   HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
  submit(packet);
  await_completion();
  ASSERT_EQ(device.fences.size(), 2U);
  EXPECT_EQ(device.fences[0].action, CacheControl::Action::invalidate);
  EXPECT_EQ(device.fences[0].scope, Scope::agent);
  EXPECT_EQ(device.fences[1].action, CacheControl::Action::write_back);
  EXPECT_EQ(device.fences[1].scope, Scope::system);
}

TEST_F(Aql, DispatchesAroundTheRing) {
  for (int index = 0; index < 9; ++index) {
    submit(kernel());
    await_completion();
  }
  EXPECT_EQ(device.dispatches, 9);
  EXPECT_EQ(descriptor.read_dispatch_id, 9U);
  EXPECT_EQ(device.last_dispatch.id, 8U);
  EXPECT_EQ(device.last_dispatch.packet, address_of(slots[0]));
  EXPECT_EQ(device.last_dispatch.queue, address_of(descriptor));
  EXPECT_EQ(device.last_dispatch.grid_size, (std::array{128U, 2U, 3U}));
  EXPECT_EQ(slots[0].header, HSA_PACKET_TYPE_INVALID);
}

TEST_F(Aql, CompletionIsTimedAndInterrupts) {
  std::uint64_t mailbox = 0;
  done.event_mailbox_ptr = address_of(mailbox);
  done.event_id = 7;
  descriptor.queue_properties = AMD_QUEUE_PROPERTIES_ENABLE_PROFILING;
  submit(kernel());
  await([&] { return device.last_interrupt == 7; });
  EXPECT_EQ(mailbox, 7U);
  EXPECT_GT(done.start_ts, 0U);
  EXPECT_GE(done.end_ts, done.start_ts);
}

TEST_F(Aql, BarrierAndWaitsForAllSignals) {
  submit(barrier(HSA_PACKET_TYPE_BARRIER_AND));
  first.value = 0;
  expect_pending();
  second.value = 0;
  await_completion();
}

TEST_F(Aql, BarrierOrWaitsForOneSignal) {
  submit(barrier(HSA_PACKET_TYPE_BARRIER_OR));
  expect_pending();
  second.value = 0;
  await_completion();
}

TEST_F(Aql, BarrierValueComparesUnderItsMask) {
  first.value = 0x104;
  submit({.barrier_value = {HSA_PACKET_TYPE_VENDOR_SPECIFIC,
                            VendorFormat::barrier_value,
                            handle_of(first),
                            5,
                            0xff,
                            HSA_SIGNAL_CONDITION_GTE,
                            {},
                            {}}});
  expect_pending();
  first.value = 5;
  await_completion();
}

TEST_F(Aql, CacheFlushInvalidatesCode) {
  const std::array<std::uint32_t, 7> acquire_memory{0xc005'5800};
  submit({.pm4 = {HSA_PACKET_TYPE_VENDOR_SPECIFIC,
                  VendorFormat::pm4_buffer,
                  0,
                  address_of(acquire_memory),
                  7,
                  {},
                  {}}});
  await_completion();
  EXPECT_EQ(device.invalidations, 1);
}

TEST_F(Aql, AsksForScratchBeforeDispatching) {
  AqlPacket packet = kernel();
  packet.dispatch.private_segment_size = 16;
  submit(packet);
  EXPECT_EQ(await_event(), QueueEvent::needs_wave64_scratch);
  expect_pending();
  inactive.value = 0;
  await_completion();
}

TEST_F(Aql, TooMuchGroupMemoryIsAQueueError) {
  AqlPacket packet = kernel();
  packet.dispatch.group_segment_size = 65537;
  submit(packet);
  EXPECT_EQ(await_event(), QueueEvent::invalid_group_segment);
  EXPECT_EQ(device.dispatches, 0);
}

TEST_F(Aql, Gfx950HasMoreGroupMemory) {
  device.model = "gfx950";
  AqlPacket packet = kernel();
  packet.dispatch.group_segment_size = 160 * 1024;
  submit(packet);
  await_completion();
  ++packet.dispatch.group_segment_size;
  submit(packet);
  EXPECT_EQ(await_event(), QueueEvent::invalid_group_segment);
}

TEST_F(Aql, ATrapIsAQueueErrorAndCompletesNothing) {
  device.outcome.kind = DispatchOutcome::Kind::trap;
  submit(kernel());
  EXPECT_EQ(await_event(), QueueEvent::trap);
  expect_pending();
}

TEST_F(Aql, ASuspendedQueueStartsNothing) {
  queue->set_suspended(true);
  submit(kernel());
  expect_pending();
  queue->set_suspended(false);
  await_completion();
}

}  // namespace
}  // namespace hipsim
