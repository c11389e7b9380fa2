#pragma once

#include <memory>
#include <unordered_map>

#include "sim/isa/units/executable.h"

namespace hipsim {

// Instructions by address. Each is decoded when a wave first reaches it, so data between functions
// is never mistaken for code.
class CodeCache {
 public:
  explicit CodeCache(const Architecture& architecture) : architecture_(architecture) {}

  // The instruction at the wave's pc, where `last` has left it. Throws WaveFault.
  const Executable& fetch(const Executable& last, Wave& wave) {
    if (wave.pc == last.end) [[likely]] {
      const Executable* next = last.successors[0].load(std::memory_order_acquire);
      return next != nullptr ? *next : link(last.successors[0], wave);
    }
    const Executable* next = last.successors[1].load(std::memory_order_acquire);
    return next != nullptr && next->address == wave.pc ? *next : link(last.successors[1], wave);
  }

  // What a new wave has as its last instruction.
  const Executable& origin() const { return origin_; }

 private:
  const Executable& at(u64 address, MemoryPort& memory);
  const Executable& link(std::atomic<const Executable*>& successor, Wave& wave);

  const Architecture& architecture_;
  const Executable origin_{Instruction("", Hint{}, architecture_.generation)};
  std::unordered_map<u64, std::unique_ptr<Executable>> instructions_;
};

}  // namespace hipsim
