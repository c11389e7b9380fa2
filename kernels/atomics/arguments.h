#pragma once

#include <cstdint>

namespace hipcts::kernels {

inline constexpr unsigned kAtomicBlock = 128;

// One thread's call.
struct AtomicCall {
  std::uint64_t operand;
  std::uint64_t compare;
  unsigned cell;
};

// The compiler picks other instructions for each of these.
enum class AtomicForm {
  plain,
  result_unused,
  generic_pointer,  // not known to be global or shared
  same_address,     // known to be one address for the whole wave, that of the first cell
};

struct AtomicArguments {
  void* cells;
  const AtomicCall* calls;
  std::uint64_t* returned;
  int* has_documented_type;
  AtomicForm form;
  // Unless 0, each block has this many cells to itself and works on them in shared memory.
  unsigned shared_cells;
};

}  // namespace hipcts::kernels
