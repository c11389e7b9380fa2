#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// How many blocks an AMD GPU can hold at once, from the ISA manuals and LLVM's AMDGPUUsage. It asks
// the runtime for nothing but the architecture's name.
namespace hipcts {

// What a multiprocessor has: a compute unit, or on RDNA a work-group processor.
struct Multiprocessor {
  int wave_size;
  int waves_per_simd;
  int vgprs_per_simd;  // for each lane
  int vgpr_unit;       // in which the hardware allocates them
  int vgpr_encoding;   // in which a kernel descriptor counts them
  int sgprs_per_simd;  // 0 if each wave has its own
  std::size_t shared_bytes;
  std::size_t shared_unit;
};

// Of the run's device. Skips the test for an architecture that the table lacks.
const Multiprocessor& multiprocessor();

// What each wave of a kernel is given.
struct RegisterUse {
  int vgprs;
  int sgprs;
};

// From the kernel's descriptor, which is what the hardware reads.
RegisterUse register_use(const std::string& code_object, std::string_view kernel);

int most_resident_blocks(const RegisterUse& use, int threads, std::size_t shared_bytes);

}  // namespace hipcts
