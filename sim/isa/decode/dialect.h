#pragma once

#include <string>
#include <string_view>

#include "sim/machine/architecture.h"

namespace hipsim {

enum class ImageDescriptor { gcn, rdna2, rdna3 };

// How the generations differ, apart from which instructions they have.
struct Dialect {
  bool packs_work_item_ids;       // x, y and z share v0
  bool has_architected_scratch;   // hardware, not the kernel, sets up private memory
  bool clears_upper_half;         // after the older 16-bit operations
  bool flushes_global_float_add;  // whatever the float mode says
  ImageDescriptor image_descriptor;
};

const Dialect& dialect_of(const Architecture& architecture);

// One name for an operation that generations or encodings spell differently.
std::string common_spelling(std::string_view mnemonic);

}  // namespace hipsim
