#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace hipsim {

// Instruction set families, oldest first within each line.
enum class Generation { cdna2, cdna3, rdna2, rdna3 };

// Everything that tells one simulated GPU model from another.
struct Architecture {
  std::string_view name;  // as LLVM spells it: "gfx90a"
  Generation generation;
  std::uint32_t wave_size;  // the default; a kernel descriptor may choose wave64 on RDNA
};

std::span<const Architecture> architectures();
const Architecture* find_architecture(std::string_view name);

}  // namespace hipsim
