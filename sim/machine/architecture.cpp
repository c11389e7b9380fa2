#include "sim/machine/architecture.h"

#include <algorithm>
#include <array>

namespace hipsim {
namespace {

using enum Generation;

// clang-format off
//                                  VGPRs granule SGPRs LDS      granule
constexpr UnitStorage kCdna1       {256,  4,      800,  0x10000, 512};
constexpr UnitStorage kCdna2       {512,  8,      800,  0x10000, 512};
constexpr UnitStorage kCdna4       {512,  8,      800,  0x28000, 1280};
constexpr UnitStorage kSmallerRdna {1024, 16,     0,    0x10000, 1024};
constexpr UnitStorage kLargerRdna  {1536, 24,     0,    0x10000, 1024};

// Identities are those of real boards. The compute units are far fewer, so that a grid sized to
// fill the device stays quick to simulate.
constexpr auto kArchitectures = std::to_array<Architecture>({
  // name     ISA    wave storage     version PCI id family firmware dies CUs SIMDs waves ECC XGMI APU
  {"gfx908",  cdna1, 64, kCdna1,       90008,  0x738c, 141, 65,   1, 4, 4, 10, true,  true},
  {"gfx90a",  cdna2, 64, kCdna2,       90010,  0x740f, 141, 78,   1, 4, 4, 8,  true,  true},
  {"gfx942",  cdna3, 64, kCdna2,       90402,  0x74a1, 141, 177,  2, 4, 4, 8,  true,  true},
  {"gfx950",  cdna4, 64, kCdna4,       90500,  0x75a0, 141, 30,   2, 4, 4, 8,  true,  true},
  {"gfx1030", rdna2, 32, kSmallerRdna, 100300, 0x73bf, 143, 118,  1, 4, 2, 16, false, false},
  {"gfx1031", rdna2, 32, kSmallerRdna, 100301, 0x73df, 143, 118,  1, 4, 2, 16, false, false},
  {"gfx1100", rdna3, 32, kLargerRdna,  110000, 0x744c, 145, 2150, 1, 4, 2, 16, false, false},
  {"gfx1101", rdna3, 32, kLargerRdna,  110001, 0x747e, 145, 2150, 1, 4, 2, 16, false, false},
  {"gfx1103", rdna3, 32, kSmallerRdna, 110003, 0x15bf, 148, 40,   1, 2, 2, 16, false, false, true},
  {"gfx1151", rdna3, 32, kLargerRdna,  110501, 0x1586, 150, 32,   1, 4, 2, 16, false, false, true},
  {"gfx1200", rdna4, 32, kLargerRdna,  120000, 0x7590, 152, 2840, 1, 4, 2, 16, false, false},
  {"gfx1201", rdna4, 32, kLargerRdna,  120001, 0x7550, 152, 2840, 1, 4, 2, 16, false, false},
});
// clang-format on

}  // namespace

std::span<const Architecture> architectures() { return kArchitectures; }

const Architecture* find_architecture(std::string_view name) {
  const auto* found = std::ranges::find(kArchitectures, name, &Architecture::name);
  return found == kArchitectures.end() ? nullptr : found;
}

}  // namespace hipsim
