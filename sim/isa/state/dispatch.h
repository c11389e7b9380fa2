#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

namespace hipsim {

// One kernel dispatch, as the packet processor hands it over. Addresses are GPU addresses.
struct Dispatch {
  std::uint64_t kernel_descriptor = 0;
  std::uint64_t kernel_arguments = 0;
  std::uint64_t packet = 0;
  std::uint64_t queue = 0;  // the amd_queue_t
  std::uint64_t id = 0;
  std::array<std::uint32_t, 3> grid_size{1, 1, 1};  // in work-items
  std::array<std::uint32_t, 3> group_size{1, 1, 1};
  std::uint32_t group_segment_size = 0;
  std::uint32_t private_segment_size = 0;  // per work-item
  // Called for s_sendmsg MSG_INTERRUPT with the value of m0, from any thread.
  std::function<void(std::uint32_t)> interrupt;
  // Set when the queue is being destroyed: the waves stop where they are.
  const std::atomic<bool>* cancelled = nullptr;
};

struct DispatchOutcome {
  enum class Kind {
    completed,
    cancelled,
    page_fault,
    aperture_violation,
    out_of_registers,
    trap,
    illegal_instruction
  };
  Kind kind = Kind::completed;
  std::uint64_t fault_address = 0;
  bool fault_on_write = false;
  std::string location;  // the instruction's text and address, then lines on who ran it
};

}  // namespace hipsim
