#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/isa/types.h"

namespace hipsim {

// Machine code to text, by the comgr library that HIP itself uses. Not thread-safe.
class Disassembler {
 public:
  struct Line {
    std::string text;
    u32 size = 0;
  };

  explicit Disassembler(std::string_view architecture);

  // Nothing if the bytes do not start with an instruction.
  std::optional<Line> disassemble(std::span<const std::byte> code) const;

 private:
  u64 handle_ = 0;
};

}  // namespace hipsim
