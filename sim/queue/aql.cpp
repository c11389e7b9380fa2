#include "sim/queue/aql.h"

#include <fmt/core.h>
#include <hsa/amd_hsa_queue.h>
#include <hsa/amd_hsa_signal.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "sim/machine/architecture.h"
#include "sim/machine/clock.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

constexpr std::uint16_t kPacketTypeMask = 0xff;

constexpr std::uint32_t kPm4Nop = 0x10;
constexpr std::uint32_t kPm4AcquireMemory = 0x58;

// kernel_code_properties in the kernel descriptor (LLVM's AMDGPUUsage).
constexpr std::uint64_t kCodePropertiesOffset = 56;
constexpr std::uint16_t kWave32Property = 1 << 10;

// What amd_queue_v2_t adds so that ROCr can take scratch back from a live queue. Older headers lack
// it. The protocol is described in ROCr's AqlQueue::AsyncReclaimMainScratch.
constexpr std::uint64_t kCapabilitiesOffset = sizeof(hsa_queue_t);
constexpr std::uint64_t kScratchMaxUseIndexOffset =
    offsetof(amd_queue_t, queue_inactive_signal) - sizeof(std::uint64_t);
constexpr std::uint64_t kScratchLastUsedIndexOffset = sizeof(amd_queue_t);
constexpr std::uint32_t kFirmwareReclaimsScratch = 1 << 0;
constexpr std::uint32_t kRuntimeReclaimsScratch = 1 << 1;

using SignalValue = std::atomic_ref<std::int64_t>;

bool satisfies(std::int64_t value, std::uint32_t condition, std::int64_t reference) {
  switch (condition) {
    case HSA_SIGNAL_CONDITION_EQ:
      return value == reference;
    case HSA_SIGNAL_CONDITION_NE:
      return value != reference;
    case HSA_SIGNAL_CONDITION_LT:
      return value < reference;
    case HSA_SIGNAL_CONDITION_GTE:
      return value >= reference;
    default:
      stop_at_gap("barrier-value condition", condition);
  }
}

// Each step returns false if the queue has failed.
class AqlProcessor {
 public:
  explicit AqlProcessor(Queue& queue)
      : queue_(queue),
        memory_(queue.memory()),
        descriptor_address_(queue.ring().read_pointer - offsetof(amd_queue_t, read_dispatch_id)) {}

  bool process_next() {
    queue_.wait_for_packet(position_);
    auto& slot = memory_.object<AqlPacket>(packet_address());
    const std::atomic_ref header(slot.header);
    queue_.wait_until([&] { return (header & kPacketTypeMask) != HSA_PACKET_TYPE_INVALID; });

    const AqlPacket packet = slot;
    start_time_ = wall_clock_ticks();
    // A barrier acquires once it has waited, and a kernel before it starts.
    const bool is_kernel = (packet.header & kPacketTypeMask) == HSA_PACKET_TYPE_KERNEL_DISPATCH;
    if (is_kernel) acquire(packet);
    if (!execute(packet)) return false;
    if (!is_kernel) acquire(packet);
    fence(CacheControl::Action::write_back,
          packet.header >> HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE);

    // The slot is given back only now, because a kernel reads its own packet.
    header = HSA_PACKET_TYPE_INVALID;
    memory_.atomic<std::uint64_t>(queue_.ring().read_pointer) = ++position_;
    complete(packet.dispatch.completion_signal);
    return true;
  }

 private:
  void acquire(const AqlPacket& packet) {
    fence(CacheControl::Action::invalidate,
          packet.header >> HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE);
  }

  void fence(CacheControl::Action action, unsigned scope_in_low_bits) {
    const unsigned scope = scope_in_low_bits & 3;
    if (scope == HSA_FENCE_SCOPE_NONE) return;
    queue_.device().fence({action, scope == HSA_FENCE_SCOPE_AGENT ? Scope::agent : Scope::system});
  }

  bool execute(const AqlPacket& packet) {
    switch (packet.header & kPacketTypeMask) {
      case HSA_PACKET_TYPE_KERNEL_DISPATCH:
        return validate(packet.dispatch) && dispatch(packet.dispatch);
      case HSA_PACKET_TYPE_BARRIER_AND:
        wait_for_all(packet.barrier);
        return true;
      case HSA_PACKET_TYPE_BARRIER_OR:
        wait_for_any(packet.barrier);
        return true;
      case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
        execute_vendor_packet(packet);
        return true;
      default:
        return fail(QueueEvent::invalid_packet, "unknown packet type");
    }
  }

  void execute_vendor_packet(const AqlPacket& packet) {
    switch (packet.pm4.format) {
      case VendorFormat::pm4_buffer:
        return execute_pm4(packet.pm4);
      case VendorFormat::barrier_value:
        return wait_for_value(packet.barrier_value);
    }
    stop_at_gap("AQL vendor packet format", static_cast<std::uint8_t>(packet.pm4.format));
  }

  void execute_pm4(const Pm4BufferPacket& packet) {
    for (std::uint32_t index = 0; index < packet.word_count;) {
      const auto header = memory_.read<std::uint32_t>(packet.address + 4 * index);
      const std::uint32_t opcode = header >> 8 & 0xff;
      if (opcode == kPm4AcquireMemory) {
        queue_.device().invalidate_code();
        fence(CacheControl::Action::write_back, HSA_FENCE_SCOPE_SYSTEM);
        fence(CacheControl::Action::invalidate, HSA_FENCE_SCOPE_SYSTEM);
      } else if (opcode != kPm4Nop) {
        stop_at_gap("PM4 opcode", opcode);
      }
      index += (header >> 16 & 0x3fff) + 2;
    }
  }

  void wait_for_all(const hsa_barrier_and_packet_t& packet) {
    for (const SignalValue& value : dependencies(packet)) {
      queue_.wait_until([&] { return value == 0; });
    }
  }

  void wait_for_any(const hsa_barrier_and_packet_t& packet) {
    const std::vector<SignalValue> values = dependencies(packet);
    queue_.wait_until([&] {
      return std::ranges::any_of(values, [](const SignalValue& value) { return value == 0; });
    });
  }

  std::vector<SignalValue> dependencies(const hsa_barrier_and_packet_t& packet) const {
    std::vector<SignalValue> values;
    for (const hsa_signal_t signal : packet.dep_signal) {
      if (signal.handle != 0) values.push_back(value_of(signal));
    }
    return values;
  }

  void wait_for_value(const BarrierValuePacket& packet) {
    if (packet.signal.handle == 0) return;
    const SignalValue value = value_of(packet.signal);
    queue_.wait_until(
        [&] { return satisfies(value & packet.mask, packet.condition, packet.value); });
  }

  bool validate(const hsa_kernel_dispatch_packet_t& packet) {
    const std::uint64_t group_size =
        std::uint64_t{packet.workgroup_size_x} * packet.workgroup_size_y * packet.workgroup_size_z;
    if ((packet.setup & 3) == 0) return fail(QueueEvent::invalid_dimensions, "no dimensions");
    if (group_size == 0 || group_size > kGroupSizeLimit) {
      return fail(QueueEvent::invalid_group_size, "invalid work-group size");
    }
    if (packet.group_segment_size > queue_.device().architecture().storage.group_memory) {
      return fail(QueueEvent::invalid_group_segment, "group segment too large");
    }
    if (packet.kernel_object == 0) return fail(QueueEvent::invalid_code, "null kernel");
    return true;
  }

  bool dispatch(const hsa_kernel_dispatch_packet_t& packet) {
    const Dispatch work{
        .kernel_descriptor = packet.kernel_object,
        .kernel_arguments = reinterpret_cast<std::uint64_t>(packet.kernarg_address),
        .packet = packet_address(),
        .queue = descriptor_address_,
        .id = position_,
        .grid_size = {packet.grid_size_x, packet.grid_size_y, packet.grid_size_z},
        .group_size = {packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z},
        .group_segment_size = packet.group_segment_size,
        .private_segment_size = packet.private_segment_size,
        .interrupt = [this](std::uint32_t event_id) { queue_.device().interrupt(event_id); },
        .cancelled = &queue_.cancelled()};
    if (std::ranges::count(work.grid_size, 0U) > 0) return true;

    if (packet.private_segment_size > 0) request_scratch(packet);
    start_time_ = wall_clock_ticks();
    if (!check(queue_.device().run(work))) return false;
    if (has_property(AMD_QUEUE_PROPERTIES_USE_SCRATCH_ONCE)) return_scratch();
    return true;
  }

  bool check(const DispatchOutcome& outcome) {
    using Kind = DispatchOutcome::Kind;
    switch (outcome.kind) {
      case Kind::completed:
        return true;
      case Kind::cancelled:
        break;
      case Kind::page_fault:
        queue_.device().report_page_fault(
            {outcome.fault_address, outcome.fault_on_write ? Access::write : Access::read},
            outcome.location);
        break;
      case Kind::aperture_violation:
        return fail(QueueEvent::aperture_violation, "aperture violation", outcome.location);
      case Kind::out_of_registers:
        return fail(QueueEvent::out_of_registers, "a work-group too large for its registers");
      case Kind::trap:
        return fail(QueueEvent::trap, "trap", outcome.location);
      case Kind::illegal_instruction:
        return fail(
            QueueEvent::illegal_instruction, "illegal instruction",
            fmt::format("the code at {:#x}, after {}", outcome.fault_address, outcome.location));
    }
    return false;
  }

  // Waves keep their scratch elsewhere, but the runtime still has to find room for it.
  void request_scratch(const hsa_kernel_dispatch_packet_t& packet) {
    const bool wave32 = (memory_.read<std::uint16_t>(packet.kernel_object + kCodePropertiesOffset) &
                         kWave32Property) != 0;
    const std::uint64_t bytes_per_lane =
        std::uint64_t{descriptor().scratch_wave64_lane_byte_size} * (wave32 ? 2 : 1);
    const auto capabilities = descriptor_field<std::uint32_t>(kCapabilitiesOffset);
    const bool reclaimable = (capabilities & kRuntimeReclaimsScratch) != 0;
    if (reclaimable) capabilities |= kFirmwareReclaimsScratch;
    const bool is_being_reclaimed =
        reclaimable && position_ > descriptor_field<std::uint64_t>(kScratchMaxUseIndexOffset);
    if (packet.private_segment_size > bytes_per_lane || is_being_reclaimed) {
      const SignalValue event =
          raise(wave32 ? QueueEvent::needs_wave32_scratch : QueueEvent::needs_wave64_scratch);
      queue_.wait_until([&] { return event == 0; });
    }
    if (reclaimable) descriptor_field<std::uint64_t>(kScratchLastUsedIndexOffset) = position_;
  }

  template <typename T>
  std::atomic_ref<T> descriptor_field(std::uint64_t offset) {
    return std::atomic_ref(memory_.object<T>(descriptor_address_ + offset));
  }

  void return_scratch() {
    const std::atomic_ref properties(descriptor().queue_properties);
    raise(QueueEvent::scratch_used_once);
    queue_.wait_until([&] { return (properties & AMD_QUEUE_PROPERTIES_USE_SCRATCH_ONCE) == 0; });
  }

  bool fail(QueueEvent event, std::string_view problem, std::string_view culprit = "a packet") {
    queue_.device().log(problem, culprit);
    raise(event);
    return false;
  }

  SignalValue raise(QueueEvent event) {
    const hsa_signal_t signal = descriptor().queue_inactive_signal;
    const SignalValue value = value_of(signal);
    // The runtime stores here too, when it is about to destroy the queue. That must not be lost.
    std::int64_t expected = 0;
    value.compare_exchange_strong(expected, static_cast<std::int64_t>(event));
    notify(mailbox_of(signal));
    return value;
  }

  void complete(hsa_signal_t handle) {
    if (handle.handle == 0) return;
    if (has_property(AMD_QUEUE_PROPERTIES_ENABLE_PROFILING)) {
      auto& signal = memory_.object<amd_signal_t>(handle.handle);
      signal.start_ts = start_time_;
      signal.end_ts = wall_clock_ticks();
    }
    // Read first: once its value has changed, the signal may be destroyed.
    const Mailbox mailbox = mailbox_of(handle);
    --value_of(handle);
    queue_.publish();
    notify(mailbox);
  }

  struct Mailbox {
    std::uint64_t address;
    std::uint32_t event_id;
  };

  Mailbox mailbox_of(hsa_signal_t handle) const {
    const auto& signal = memory_.object<amd_signal_t>(handle.handle);
    return {signal.event_mailbox_ptr, signal.event_id};
  }

  void notify(const Mailbox& mailbox) {
    if (mailbox.address == 0) return;
    memory_.atomic<std::uint64_t>(mailbox.address) = mailbox.event_id;
    queue_.device().interrupt(mailbox.event_id);
  }

  SignalValue value_of(hsa_signal_t signal) const {
    return memory_.atomic<std::int64_t>(signal.handle + offsetof(amd_signal_t, value));
  }

  amd_queue_t& descriptor() const { return memory_.object<amd_queue_t>(descriptor_address_); }

  bool has_property(std::uint32_t property) const {
    return (descriptor().queue_properties & property) != 0;
  }

  std::uint64_t packet_address() const {
    return queue_.ring().address + position_ * sizeof(AqlPacket) % queue_.ring().size;
  }

  Queue& queue_;
  const GpuMemory& memory_;
  const std::uint64_t descriptor_address_;
  std::uint64_t position_ = 0;
  std::uint64_t start_time_ = 0;
};

}  // namespace

void process_aql_packets(Queue& queue) {
  AqlProcessor processor(queue);
  while (processor.process_next()) {
  }
}

}  // namespace hipsim
