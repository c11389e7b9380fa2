#include "sim/isa/units/ordering_faults.h"

#include <fmt/core.h>

#include "sim/machine/code_objects.h"
#include "sim/machine/planted_fault.h"

namespace hipsim {

std::string ordering_site(const Instruction& instruction, u64 address) {
  const std::optional<CodeObject> object = code_object_at(address);
  return fmt::format("{}@{:#x}", instruction.name, address - (object ? object->load_address : 0));
}

std::optional<Scope> narrowed_scope(const Instruction& instruction, Generation generation) {
  const auto narrower = [](Scope scope) -> std::optional<Scope> {
    if (scope == Scope::wave) return std::nullopt;
    return static_cast<Scope>(static_cast<int>(scope) - 1);
  };
  const bool names_scopes =
      Generations{Generation::cdna3, Generation::cdna4, Generation::rdna4}.has(generation);
  if (const auto* control = std::get_if<CacheControl>(&instruction.work)) {
    return names_scopes ? narrower(control->scope) : std::nullopt;
  }
  const auto* access = std::get_if<MemoryAccess>(&instruction.work);
  if (access == nullptr || access->first().space == Transfer::Space::group) return std::nullopt;
  const Scope scope = access->first().policy.scope;
  // An atomic is done in L2 at the nearest.
  if (scope == Scope::wave || (access->first().atomic != nullptr && scope != Scope::system)) {
    return std::nullopt;
  }
  return names_scopes || generation == Generation::rdna2 ? narrower(scope) : Scope::wave;
}

Instruction with_planted_ordering_fault(Instruction instruction, u64 address,
                                        Generation generation) {
  const std::string site = ordering_site(instruction, address);
  if (FaultSite::is_planted(site + ":dropped")) return {instruction.name, Hint{}, generation};
  const std::optional<Scope> narrowed = narrowed_scope(instruction, generation);
  if (!narrowed || !FaultSite::is_planted(site + ":narrowed")) return instruction;
  if (auto* control = std::get_if<CacheControl>(&instruction.work)) {
    control->scope = *narrowed;
  } else {
    std::get<MemoryAccess>(instruction.work).parts[0].transfer.policy.scope = *narrowed;
  }
  return instruction;
}

std::optional<CacheControl> with_planted_ordering_fault(CacheControl fence) {
  const std::string site =
      fence.action == CacheControl::Action::invalidate ? "packet-acquire" : "packet-release";
  if (FaultSite::is_planted(site + ":dropped")) return std::nullopt;
  if (FaultSite::is_planted(site + ":narrowed")) fence.scope = Scope::agent;
  return fence;
}

}  // namespace hipsim
