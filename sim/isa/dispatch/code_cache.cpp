#include "sim/isa/dispatch/code_cache.h"

#include <algorithm>
#include <mutex>

#include "sim/isa/decode/decoder.h"
#include "sim/isa/decode/disassembler.h"
#include "sim/isa/state/fault.h"
#include "sim/isa/units/ordering_faults.h"
#include "sim/isa/units/planted_faults.h"
#include "sim/machine/planted_fault.h"

namespace hipsim {

const Executable& CodeCache::at(u64 address, MemoryPort& memory) {
  // Never destroyed: queues may still run while the process exits.
  static auto& mutex = *new std::mutex;
  static auto& disassemblers = *new std::unordered_map<std::string_view, Disassembler>;
  const std::lock_guard lock(mutex);
  std::unique_ptr<Executable>& instruction = instructions_[address];
  if (instruction) return *instruction;

  constexpr u64 kLongestInstruction = 20;
  std::span code = memory.code_at(address);
  code = code.first(std::min(kLongestInstruction, code.size()));
  const auto& name = architecture_.name;
  auto line = disassemblers.try_emplace(name, name).first->second.disassemble(code);
  if (!line) throw WaveFault{DispatchOutcome::Kind::illegal_instruction, address};

  Syntax::Words words{};
  std::memcpy(words.data(), code.data(), std::min<std::size_t>(line->size, sizeof words));
  Instruction decoded = decode(line->text, words, architecture_);
  if (FaultSite::in_use()) {
    decoded = with_planted_ordering_fault(std::move(decoded), address, architecture_.generation);
  }
  instruction = std::make_unique<Executable>(std::move(decoded));
  if (FaultSite::in_use()) add_fault_sites(*instruction);
  instruction->address = address;
  instruction->end = address + line->size;
  instruction->text = std::move(line->text);
  return *instruction;
}

const Executable& CodeCache::link(std::atomic<const Executable*>& successor, Wave& wave) {
  const Executable& next = at(wave.pc, wave.host_thread->memory);
  successor.store(&next, std::memory_order_release);
  return next;
}

}  // namespace hipsim
