#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace hipsim {

// Instruction set families, oldest first within each line. RDNA 3.5 only adds to RDNA 3, and counts
// as that.
enum class Generation { cdna1, cdna2, cdna3, cdna4, rdna2, rdna3, rdna4 };

// The generations for which a row of a table holds.
class Generations {
 public:
  constexpr Generations() = default;
  constexpr Generations(std::initializer_list<Generation> members) : bits_(0) {
    for (const Generation member : members) bits_ |= 1U << static_cast<int>(member);
  }

  constexpr bool has(Generation member) const {
    return (bits_ >> static_cast<int>(member) & 1) != 0;
  }

 private:
  unsigned bits_ = ~0U;
};

inline constexpr Generations kEveryGeneration;
inline constexpr Generations kCdna{Generation::cdna1, Generation::cdna2, Generation::cdna3,
                                   Generation::cdna4};
inline constexpr Generations kRdna{Generation::rdna2, Generation::rdna3, Generation::rdna4};

// What the waves on a compute unit share.
struct UnitStorage {
  std::uint32_t vector_registers;  // of one SIMD, as waves of the default size count them
  std::uint32_t vector_register_granule;
  std::uint32_t scalar_registers;  // of one SIMD; 0 if every wave has a full set
  std::uint32_t group_memory;      // in bytes; also the most that one work-group may have
  std::uint32_t group_memory_granule;
};

// Everything that tells one simulated GPU model from another.
struct Architecture {
  std::string_view name;  // as LLVM spells it: "gfx90a"
  Generation generation;
  std::uint32_t wave_size;  // the default; a kernel descriptor may choose wave64 on RDNA
  UnitStorage storage;

  // What the kernel driver publishes about it.
  std::uint32_t target_version;  // major * 10000 + minor * 100 + stepping
  std::uint32_t pci_device_id;
  std::uint32_t family_id;  // AMDGPU_FAMILY_*
  std::uint32_t firmware_version;
  std::uint32_t dies;           // XCCs
  std::uint32_t compute_units;  // over all dies
  std::uint32_t simds_per_compute_unit;
  std::uint32_t waves_per_simd;
  bool sram_ecc;
  bool xgmi;                // whether several devices are linked directly, not only through PCIe
  bool integrated = false;  // it has no memory of its own
};

// As on an MI300X, whose dies have four shader engines for their 38 compute units.
inline constexpr std::uint32_t kUnitsPerShaderEngine = 10;
inline constexpr std::uint32_t kGroupSizeLimit = 1024;
inline constexpr std::uint32_t kGlobalBarriers = 64;

std::span<const Architecture> architectures();
const Architecture* find_architecture(std::string_view name);

}  // namespace hipsim
