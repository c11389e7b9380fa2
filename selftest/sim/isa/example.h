#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string_view>

#include "sim/isa/state/fault.h"

namespace hipsim {

// A few instructions, and results that were worked out from the ISA manuals.
//
// At the start all lanes are active, v9 holds each lane's index and every other register holds
// 0xaaaaaaaa. s[20:21] points at 256 bytes of memory, which hold 0 to 255. The group has 512 bytes
// and each lane 16 private ones, all zero.
struct Example {
  std::string_view program;   // with "; " between instructions
  std::string_view expected;  // "s0=5 v1=1.5 v2@7=0xff", where @ names a lane other than 0
  u32 word = 0;               // the first word of the instruction whose decoder reads it
  u32 wave_size = 0;          // if not the architecture's usual one
};

// Also shows that each instruction needs no registers but those that it names. Throws WaveFault.
void expect_examples(std::string_view architecture, std::initializer_list<Example> examples);

}  // namespace hipsim
