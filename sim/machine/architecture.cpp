#include "sim/machine/architecture.h"

#include <algorithm>
#include <array>

namespace hipsim {
namespace {

using enum Generation;

// Identities are those of real boards. The compute units are far fewer, so that a grid sized to
// fill the device stays quick to simulate.
// clang-format off
constexpr auto kArchitectures = std::to_array<Architecture>({
    // name     ISA    wave version PCI id  family firmware dies CUs SIMDs waves ECC  XGMI
    {"gfx90a",  cdna2, 64,  90010,  0x740f, 141,   78,      1,   4,  4,    8,  true,  true},
    {"gfx942",  cdna3, 64,  90402,  0x74a1, 141,   177,     2,   4,  4,    8,  true,  true},
    {"gfx1030", rdna2, 32,  100300, 0x73bf, 143,   118,     1,   4,  2,    16, false, false},
    {"gfx1031", rdna2, 32,  100301, 0x73df, 143,   118,     1,   4,  2,    16, false, false},
    {"gfx1100", rdna3, 32,  110000, 0x744c, 145,   2150,    1,   4,  2,    16, false, false},
    {"gfx1103", rdna3, 32,  110003, 0x15bf, 148,   40,      1,   2,  2,    16, false, false},
});
// clang-format on

}  // namespace

std::span<const Architecture> architectures() { return kArchitectures; }

const Architecture* find_architecture(std::string_view name) {
  const auto* found = std::ranges::find(kArchitectures, name, &Architecture::name);
  return found == kArchitectures.end() ? nullptr : found;
}

}  // namespace hipsim
