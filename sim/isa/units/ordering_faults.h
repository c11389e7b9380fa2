#pragma once

#include <optional>
#include <string>

#include "sim/isa/instruction/instruction.h"

// Planted faults that drop or narrow one wait, fence or access. See docs/faults.md.
namespace hipsim {

// "buffer_inv@0x1a40", with the offset in its code object.
std::string ordering_site(const Instruction& instruction, u64 address);

// The next narrower scope that the instruction could be encoded with, if any.
std::optional<Scope> narrowed_scope(const Instruction& instruction, Generation generation);

Instruction with_planted_ordering_fault(Instruction instruction, u64 address,
                                        Generation generation);

// Of a packet. Nothing if it is dropped.
std::optional<CacheControl> with_planted_ordering_fault(CacheControl fence);

}  // namespace hipsim
