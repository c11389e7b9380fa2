#pragma once

#include "sim/isa/instruction/instruction.h"

namespace hipsim {

// How each kind of work is done. The wave's pc already points at the next instruction. All may
// throw WaveFault.

// These have nothing to do. Strict memory holds a wave up before its wait.
inline void execute(const Hint& /*hint*/, Wave& /*wave*/) {}
inline void execute(const Wait& /*wait*/, Wave& /*wave*/) {}

void execute(const Branch& branch, Wave& wave);
void execute(const Jump& jump, Wave& wave);
void execute(const EndProgram& end, Wave& wave);
void execute(const Barrier& barrier, Wave& wave);
void execute(const Sleep& sleep, Wave& wave);
void execute(const Interrupt& interrupt, Wave& wave);
void execute(const Trap& trap, Wave& wave);
void execute(const GlobalBarrier& barrier, Wave& wave);

void execute(const ScalarStep& step, Wave& wave);
void execute(const ScalarFloatStep& work, Wave& wave);
void execute(const ExecUpdate& update, Wave& wave);
void execute(const IndexedMove& move, Wave& wave);

void execute(const GetRegister& get, Wave& wave);
void execute(const SetRegister& set, Wave& wave);
void execute(const ReadClock& clock, Wave& wave);
void execute(const StartIndexing& start, Wave& wave);
void execute(const StopIndexing& stop, Wave& wave);

void execute(const ReadLane& read, Wave& wave);
void execute(const WriteLane& write, Wave& wave);
void execute(const Permute& permute, Wave& wave);
void execute(const Swizzle& swizzle, Wave& wave);
void execute(const RowPermute& permute, Wave& wave);
void execute(const HalfSwap& swap, Wave& wave);
void execute(const RowSwap& swap, Wave& wave);

void execute(const VectorStep& step, Wave& wave);
void execute(const VectorPair& pair, Wave& wave);
void execute(const PackedConversion& conversion, Wave& wave);
void execute(const MatrixProduct& product, Wave& wave);

void execute(const MemoryAccess& access, Wave& wave);
void execute(const LoadToGroup& work, Wave& wave);
void execute(const ScalarLoad& load, Wave& wave);
void execute(const CacheControl& control, Wave& wave);
void execute(const ImageAccess& access, Wave& wave);
void execute(const FormattedAccess& access, Wave& wave);

}  // namespace hipsim
