#include "sim/machine/architecture.h"

#include <algorithm>
#include <array>

namespace hipsim {
namespace {

// Identities are those of real boards. The compute units are far fewer, so that a grid sized to
// fill the device stays quick to simulate.
constexpr std::array kArchitectures{
    Architecture{.name = "gfx90a",
                 .generation = Generation::cdna2,
                 .wave_size = 64,
                 .target_version = 90010,
                 .pci_device_id = 0x740f,
                 .family_id = 141,
                 .firmware_version = 78,
                 .dies = 1,
                 .compute_units = 4,
                 .simds_per_compute_unit = 4,
                 .waves_per_simd = 8,
                 .sram_ecc = true,
                 .xgmi = true},
    Architecture{.name = "gfx942",
                 .generation = Generation::cdna3,
                 .wave_size = 64,
                 .target_version = 90402,
                 .pci_device_id = 0x74a1,
                 .family_id = 141,
                 .firmware_version = 165,
                 .dies = 2,
                 .compute_units = 4,
                 .simds_per_compute_unit = 4,
                 .waves_per_simd = 8,
                 .sram_ecc = true,
                 .xgmi = true},
    Architecture{.name = "gfx1030",
                 .generation = Generation::rdna2,
                 .wave_size = 32,
                 .target_version = 100300,
                 .pci_device_id = 0x73bf,
                 .family_id = 143,
                 .firmware_version = 118,
                 .dies = 1,
                 .compute_units = 4,
                 .simds_per_compute_unit = 2,
                 .waves_per_simd = 16,
                 .sram_ecc = false,
                 .xgmi = false},
    Architecture{.name = "gfx1100",
                 .generation = Generation::rdna3,
                 .wave_size = 32,
                 .target_version = 110000,
                 .pci_device_id = 0x744c,
                 .family_id = 145,
                 .firmware_version = 2150,
                 .dies = 1,
                 .compute_units = 4,
                 .simds_per_compute_unit = 2,
                 .waves_per_simd = 16,
                 .sram_ecc = false,
                 .xgmi = false},
};

}  // namespace

std::span<const Architecture> architectures() { return kArchitectures; }

const Architecture* find_architecture(std::string_view name) {
  const auto* found = std::ranges::find(kArchitectures, name, &Architecture::name);
  return found == kArchitectures.end() ? nullptr : found;
}

}  // namespace hipsim
