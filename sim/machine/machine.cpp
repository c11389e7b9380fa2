#include "sim/machine/machine.h"

#include <algorithm>
#include <array>

namespace hipsim {
namespace {

constexpr auto kMachines = std::to_array<Machine>({
    {.name = "plain"},
    {.name = "apu", .integrated = true},
    // A Radeon 780M.
    {.name = "mixed", .integrated_last = "gfx1103"},
    {.name = "no-pcie-atomics", .pcie_atomics = false},
    {.name = "304-cus", .compute_units = 304, .dies = 8},
});

}  // namespace

std::span<const Machine> machines() { return kMachines; }

const Machine* find_machine(std::string_view name) {
  const auto* found = std::ranges::find(kMachines, name, &Machine::name);
  return found == kMachines.end() ? nullptr : found;
}

}  // namespace hipsim
