#pragma once

#include <optional>

#include "sim/isa/decode/operand.h"
#include "sim/isa/instruction/instruction.h"

namespace hipsim {

// Each gives nothing if the mnemonic belongs to another.
std::optional<Work> decode_control(Syntax& syntax);
std::optional<Work> decode_special_register(Syntax& syntax);
std::optional<Work> decode_scalar_alu(Syntax& syntax);
std::optional<Work> decode_lane_move(Syntax& syntax);
std::optional<Work> decode_packed_conversion(Syntax& syntax);
std::optional<Work> decode_vector_alu(Syntax& syntax);
std::optional<Work> decode_matrix(Syntax& syntax);
std::optional<Work> decode_cache_control(Syntax& syntax);
std::optional<Work> decode_scalar_load(Syntax& syntax);
std::optional<Work> decode_vector_memory(Syntax& syntax);
std::optional<Work> decode_image_memory(Syntax& syntax);
std::optional<Work> decode_formatted_buffer(Syntax& syntax);

VectorPair decode_dual_issue(Syntax& first, Syntax& second);

}  // namespace hipsim
