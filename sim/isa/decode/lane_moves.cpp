// Instructions that move a register's values between lanes.

#include "sim/isa/decode/decoders.h"

namespace hipsim {
namespace {

Permute decode_permute(Syntax& syntax) {
  // On these the two halves of a wave64 cannot reach each other.
  constexpr Generations kPermutingHalves{Generation::rdna2, Generation::rdna3};
  return {.target = take_vector_register(syntax),
          .address = take_vector_register(syntax),
          .data = take_vector_register(syntax),
          .offset = static_cast<u32>(syntax.take_number("offset").value_or(0)),
          .gives = syntax.name() == "ds_permute_b32",
          .reach = kPermutingHalves.has(syntax.generation()) ? 32U : 64U,
          .from_inactive =
              syntax.name() == "ds_bpermute_fi_b32" ? FromInactive::value : FromInactive::zero};
}

Swizzle decode_swizzle(Syntax& syntax) {
  syntax.take_text("offset");
  const u32 pattern = field(syntax.words()[0], 0, 16);
  if (pattern >= 0xe000) syntax.unsupported("the pattern");
  return {.target = take_vector_register(syntax),
          .data = take_vector_register(syntax),
          .pattern = pattern};
}

RowPermute decode_row_permute(Syntax& syntax) {
  const u32 options = syntax.take_bits("op_sel");
  return {
      .target = take_vector_register(syntax),
      .data = take_vector_register(syntax),
      .low = take_source(syntax, Type::int32),
      .high = syntax.name().ends_with("_var_b32") ? Operand{} : take_source(syntax, Type::int32),
      .from_inactive = (options & 1) != 0   ? FromInactive::value
                       : (options & 2) != 0 ? FromInactive::zero
                                            : FromInactive::nothing,
      .crosses_rows = syntax.name().starts_with("v_permlanex")};
}

RowSwap decode_row_swap(Syntax& syntax, u32 lanes) {
  // These concern inactive lanes, at which the instruction stops.
  syntax.take_text("bound_ctrl");
  syntax.take_text("fi");
  return {take_vector_register(syntax), take_vector_register(syntax), lanes};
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
  if (name == "ds_bpermute_b32" || name == "ds_bpermute_fi_b32" || name == "ds_permute_b32")
    return decode_permute(syntax);
  if (name == "ds_swizzle_b32") return decode_swizzle(syntax);
  if (name == "v_permlane16_swap_b32") return decode_row_swap(syntax, 16);
  if (name == "v_permlane32_swap_b32") return decode_row_swap(syntax, 32);
  if (name == "v_permlane64_b32")
    return HalfSwap{take_vector_register(syntax), take_vector_register(syntax)};
  if (name.starts_with("v_permlane16_") || name.starts_with("v_permlanex16_"))
    return decode_row_permute(syntax);
  return std::nullopt;
}

}  // namespace hipsim
