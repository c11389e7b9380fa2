#pragma once

#include <string>

#include "sim/isa/units/executable.h"

// The lines of a report that say where and who. Each starts with a newline and is indented.
namespace hipsim {

// With -g, a line of source for each inlined call.
std::string describe_code(u64 address, u64 kernel_entry);

// "thread (1,0,0) in block (2,0,0)"
std::string describe_thread(const GroupPlace& group, u32 rank);

// The kernel, the source of the wave's last instruction, and the thread in that lane.
std::string describe_culprit(const Wave& wave, unsigned lane);

// "write of 4 bytes"
std::string describe_transfer(const Transfer& transfer);

// What lies near an address in any kind of memory.
std::string describe_memory(const Wave& wave, u64 address);

inline constexpr std::string_view kNextLine = "\n    ";

}  // namespace hipsim
