#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <list>
#include <string>

#include "sim/isa/instruction/instruction.h"
#include "sim/machine/planted_fault.h"

namespace hipsim {

// A way in which an instruction can go wrong on purpose.
struct InstructionFault {
  // Is called in the instruction's place.
  using Misbehaviour = std::function<void(const Work&, Wave&)>;

  InstructionFault(std::string name, Misbehaviour misbehaviour)
      : site(std::move(name)), misbehave(std::move(misbehaviour)) {}

  FaultSite site;
  Misbehaviour misbehave;
};

// An instruction at its place in the code. Waves on all threads share it.
struct Executable {
  explicit Executable(Instruction decoded);

  void execute(Wave& wave) const { run(*this, wave); }

  void (*run)(const Executable&, Wave&);
  u64 address = 0;
  u64 end = 0;
  // The next instruction, and the one that was last jumped to.
  mutable std::array<std::atomic<const Executable*>, 2> successors{};
  Instruction instruction;
  std::string text;
  std::list<InstructionFault> faults;
};

// Finds the unit each time, where an Executable has found it once.
void execute_any(const Work& work, Wave& wave);

}  // namespace hipsim
