#pragma once

#include <string>
#include <string_view>

#include "sim/isa/instruction/image.h"
#include "sim/machine/architecture.h"

namespace hipsim {

// How the generations differ, apart from which instructions they have.
struct Dialect {
  bool packs_work_item_ids;        // x, y and z share v0
  bool has_architected_scratch;    // hardware, not the kernel, sets up private memory
  bool has_architected_group_ids;  // in ttmp7 and ttmp9, and not after the user registers
  bool clears_upper_half;          // after the older 16-bit operations
  u32 vector_register_step;  // in which a kernel's descriptor counts them, at the default wave size
  ImageDescriptor image_descriptor;
};

const Dialect& dialect_of(const Architecture& architecture);

// One name for an operation that generations or encodings spell differently.
std::string common_spelling(std::string_view mnemonic, Generation generation);

}  // namespace hipsim
