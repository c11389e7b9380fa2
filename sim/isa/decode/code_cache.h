#pragma once

#include <unordered_map>

#include "sim/isa/units/instruction.h"

namespace hipsim {

// Instructions by address. Each is decoded when a wave first reaches it, so data between functions
// is never mistaken for code.
class CodeCache {
 public:
  explicit CodeCache(const Architecture& architecture) : architecture_(architecture) {}

  // The instruction at the wave's pc. Throws WaveFault.
  const Instruction& fetch(Wave& wave) {
    const Instruction& last = *wave.last;
    auto& link = last.successors[wave.pc == last.end ? 0 : 1];
    const Instruction* next = link.load(std::memory_order_acquire);
    if (next == nullptr || next->address != wave.pc) [[unlikely]] {
      next = &at(wave.pc, wave.surroundings->memory);
      link.store(next, std::memory_order_release);
    }
    return *next;
  }

  // What a new wave has as its last instruction.
  const Instruction& origin() const { return *origin_; }

 private:
  const Instruction& at(u64 address, MemoryPort& memory);

  const Architecture& architecture_;
  const InstructionPointer origin_ = make_instruction([](Wave&) {});
  std::unordered_map<u64, InstructionPointer> instructions_;
};

}  // namespace hipsim
