// Instructions that move a register's values between lanes.

#include "sim/isa/decode/decoders.h"

namespace hipsim {
namespace {

Permute decode_permute(Syntax& syntax) {
  return {.target = take_vector_register(syntax),
          .address = take_vector_register(syntax),
          .data = take_vector_register(syntax),
          .offset = static_cast<u32>(syntax.take_number("offset").value_or(0)),
          .gives = syntax.name() == "ds_permute_b32"};
}

Swizzle decode_swizzle(Syntax& syntax) {
  syntax.take_text("offset");
  const u32 pattern = field(syntax.words()[0], 0, 16);
  if (pattern >= 0xc000) syntax.unsupported("the pattern");
  return {.target = take_vector_register(syntax),
          .data = take_vector_register(syntax),
          .pattern = pattern};
}

RowPermute decode_row_permute(Syntax& syntax) {
  const u32 options = syntax.take_bits("op_sel");
  return {.target = take_vector_register(syntax),
          .data = take_vector_register(syntax),
          .low = take_source(syntax, Type::int32),
          .high = take_source(syntax, Type::int32),
          .from_inactive = (options & 1) != 0   ? FromInactive::value
                           : (options & 2) != 0 ? FromInactive::zero
                                                : FromInactive::nothing,
          .crosses_rows = syntax.name() == "v_permlanex16_b32"};
}

}  // namespace

std::optional<Work> decode_lane_move(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (name == "v_readfirstlane_b32") {
    return ReadLane{take_scalar_register(syntax), take_vector_register(syntax), std::nullopt};
  }
  if (name == "v_readlane_b32") {
    return ReadLane{take_scalar_register(syntax), take_vector_register(syntax),
                    take_source(syntax, Type::int32)};
  }
  if (name == "v_writelane_b32") {
    return WriteLane{take_vector_register(syntax), take_source(syntax, Type::int32),
                     take_source(syntax, Type::int32)};
  }
  if (name == "ds_bpermute_b32" || name == "ds_permute_b32") return decode_permute(syntax);
  if (name == "ds_swizzle_b32") return decode_swizzle(syntax);
  if (name == "v_permlane16_b32" || name == "v_permlanex16_b32") return decode_row_permute(syntax);
  return std::nullopt;
}

}  // namespace hipsim
