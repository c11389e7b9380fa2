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

  // Call it from one of the program's threads. On a queue's thread it could deadlock, with a
  // library constructor that holds the loader's lock and waits for a kernel.
  static void load_library();

  explicit Disassembler(std::string_view architecture);

  // Nothing if the bytes do not start with an instruction.
  std::optional<Line> disassemble(std::span<const std::byte> code) const;

 private:
  u64 handle_ = 0;
};

}  // namespace hipsim
