#include "sim/isa/decode/code_cache.h"

#include <algorithm>
#include <mutex>

#include "sim/isa/decode/decoder.h"
#include "sim/isa/decode/disassembler.h"
#include "sim/isa/decode/faulty_instruction.h"
#include "sim/isa/state/fault.h"
#include "sim/machine/planted_fault.h"

namespace hipsim {

const Instruction& CodeCache::at(u64 address, MemoryPort& memory) {
  // Never destroyed: queues may still run while the process exits.
  static auto& mutex = *new std::mutex;
  static auto& disassemblers = *new std::unordered_map<std::string_view, Disassembler>;
  const std::lock_guard lock(mutex);
  InstructionPointer& instruction = instructions_[address];
  if (instruction) return *instruction;

  constexpr u64 kLongestInstruction = 20;
  const Mapping& mapping = memory.mapping_of(address, false);
  const std::span code(mapping.host + (address - mapping.address),
                       std::min(kLongestInstruction, mapping.address + mapping.size - address));
  const auto& name = architecture_.name;
  auto line = disassemblers.try_emplace(name, name).first->second.disassemble(code);
  if (!line) throw WaveFault{DispatchOutcome::Kind::illegal_instruction, address};

  Syntax::Words words{};
  std::memcpy(words.data(), code.data(), std::min<std::size_t>(line->size, sizeof words));
  instruction = decode(line->text, words, architecture_);
  if (FaultSite::in_use()) {
    // Of a dual-issue pair, the first.
    const std::string_view text = std::string_view(line->text).substr(0, line->text.find(" ::"));
    instruction = with_fault_sites(std::move(instruction), Syntax(text, words, architecture_));
  }
  instruction->address = address;
  instruction->end = address + line->size;
  instruction->text = std::move(line->text);
  return *instruction;
}

}  // namespace hipsim
