#pragma once

#include <cstdint>
#include <string_view>

namespace hipsim {

// The exit status that tells a gap in the simulator from a failure of the program.
inline constexpr int kGapExitStatus = 86;

// Prints "hipsim: not simulated: <what>" and ends the process.
[[noreturn]] void stop_at_gap(std::string_view what);

// The same for something that has only a number, such as an opcode.
[[noreturn]] void stop_at_gap(std::string_view kind, std::uint64_t number);

}  // namespace hipsim
