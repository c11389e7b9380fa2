#pragma once

#include <bitset>
#include <string>
#include <variant>

#include "sim/isa/instruction/control.h"
#include "sim/isa/instruction/conversion.h"
#include "sim/isa/instruction/image.h"
#include "sim/isa/instruction/lanes.h"
#include "sim/isa/instruction/matrix.h"
#include "sim/isa/instruction/memory.h"
#include "sim/isa/instruction/scalar.h"
#include "sim/isa/instruction/vector.h"

namespace hipsim {

// What an instruction does, with its operands, and for memory its scope and cache policy.
using Work = std::variant<Hint, Wait, Branch, Jump, EndProgram, Barrier, Sleep, Interrupt, Trap,
                          GlobalBarrier, ScalarStep, ScalarFloatStep, ExecUpdate, IndexedMove,
                          GetRegister, SetRegister, ReadClock, StartIndexing, StopIndexing,
                          ReadLane, WriteLane, Permute, Swizzle, RowPermute, HalfSwap, RowSwap,
                          VectorStep, VectorPair, PackedConversion, MemoryAccess, LoadToGroup,
                          ScalarLoad, ImageAccess, FormattedAccess, CacheControl, MatrixProduct>;

// One that M0 indexes stands here as it is named. A constant is no register.
struct Registers {
  bool has_scalar(u16 index, u32 wave_size) const {
    return scalars[index] || lane_masks[index] ||
           (wave_size == 64 && index > 0 && lane_masks[index - 1]);
  }

  std::bitset<kScalarRegisters> scalars;
  std::bitset<kScalarRegisters> lane_masks;  // by their first register; a wave64's take two
  std::bitset<kVectorRows> vectors;
};

// Nothing that runs an instruction looks at its text, or at its name.
struct Instruction {
  // The size matters only to RDNA's matrix products, which take fewer registers in a wave64.
  Instruction(std::string mnemonic, Work decoded, Generation generation, u32 wave_size = 32);

  Work work;
  std::string name;  // in the spelling that all generations share
  // What a write leaves as it was, in other lanes or bits, is not read.
  Registers reads;
  Registers writes;
  std::bitset<kCounters> counted_by;  // until it has ended
};

}  // namespace hipsim
