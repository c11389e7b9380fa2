#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <string>

#include "sim/isa/decode/operand.h"
#include "sim/isa/state/wave.h"

namespace hipsim {

// A decoded instruction, with its operands resolved. Waves on all threads share it.
class Instruction {
 public:
  virtual ~Instruction() = default;

  // The wave's pc already points at the next instruction.
  virtual void execute(Wave& wave) const = 0;

  u64 address = 0;
  u64 end = 0;
  // The next instruction, and the one that was last jumped to.
  mutable std::array<std::atomic<const Instruction*>, 2> successors{};
  std::string text;
};

using InstructionPointer = std::unique_ptr<Instruction>;

template <class Action>
InstructionPointer make_instruction(Action action) {
  struct Performed final : Instruction {
    explicit Performed(Action&& to_do) : action(std::move(to_do)) {}
    void execute(Wave& wave) const override { action(wave); }
    Action action;
  };
  return InstructionPointer(new Performed(std::move(action)));
}

}  // namespace hipsim
