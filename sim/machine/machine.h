#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace hipsim {

// The computer around the GPUs, and how they differ from those of the table of architectures.
struct Machine {
  std::string_view name;
  bool integrated = false;             // the GPUs have no memory of their own
  std::string_view integrated_last{};  // the last GPU is an integrated one of this architecture
  bool pcie_atomics = true;
  std::uint32_t compute_units = 0;  // 0 leaves the architecture's
  std::uint32_t dies = 0;           // likewise; only for an architecture that has several
};

std::span<const Machine> machines();
const Machine* find_machine(std::string_view name);

}  // namespace hipsim
