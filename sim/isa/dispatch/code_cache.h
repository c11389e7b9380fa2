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

  // The instruction at the wave's pc. Throws WaveFault.
  const Executable& fetch(Wave& wave) {
    const Executable& last = *wave.last;
    auto& link = last.successors[wave.pc == last.end ? 0 : 1];
    const Executable* next = link.load(std::memory_order_acquire);
    if (next == nullptr || next->address != wave.pc) [[unlikely]] {
      next = &at(wave.pc, wave.host_thread->memory);
      link.store(next, std::memory_order_release);
    }
    return *next;
  }

  // What a new wave has as its last instruction.
  const Executable& origin() const { return origin_; }

 private:
  const Executable& at(u64 address, MemoryPort& memory);

  const Architecture& architecture_;
  const Executable origin_{Instruction("", Hint{}, architecture_.generation)};
  std::unordered_map<u64, std::unique_ptr<Executable>> instructions_;
};

}  // namespace hipsim
