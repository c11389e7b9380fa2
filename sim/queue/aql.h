#pragma once

#include <hsa/hsa.h>

#include <array>
#include <cstdint>

#include "sim/queue/queue.h"

namespace hipsim {

// The packet processor of a compute queue. Packets run one after another, as if each had its
// barrier bit set.
void process_aql_packets(Queue& queue);

// What firmware and the trap handler store in a queue's inactive signal for the runtime to act on.
enum class QueueEvent : std::int64_t {
  needs_wave64_scratch = 0x1,
  invalid_dimensions = 0x2,
  invalid_group_segment = 0x4,
  invalid_code = 0x8,
  invalid_packet = 0x20,
  invalid_group_size = 0x40,
  out_of_registers = 0x80,
  scratch_used_once = 0x200,
  needs_wave32_scratch = 0x400,
  aperture_violation = 0x2000'0000,
  illegal_instruction = 0x4000'0000,
  trap = 0x8000'0000,
};

enum class VendorFormat : std::uint8_t { pm4_buffer = 1, barrier_value = 2 };

struct Pm4BufferPacket {
  std::uint16_t header;
  VendorFormat format;
  std::uint32_t jump_header;
  std::uint64_t address;
  std::uint32_t word_count : 20;
  std::array<std::uint32_t, 9> reserved;
  hsa_signal_t completion_signal;
};

// Waits until (signal & mask) compares with `value` as `condition` says.
struct BarrierValuePacket {
  std::uint16_t header;
  VendorFormat format;
  hsa_signal_t signal;
  std::int64_t value;
  std::int64_t mask;
  std::uint32_t condition;  // hsa_signal_condition_t
  std::array<std::uint32_t, 5> reserved;
  hsa_signal_t completion_signal;
};

union AqlPacket {
  std::uint16_t header;
  hsa_kernel_dispatch_packet_t dispatch;
  hsa_barrier_and_packet_t barrier;  // barrier-OR has the same layout
  Pm4BufferPacket pm4;
  BarrierValuePacket barrier_value;
};
static_assert(sizeof(Pm4BufferPacket) == 64 && sizeof(BarrierValuePacket) == 64);

}  // namespace hipsim
