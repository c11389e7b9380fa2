// Instructions that move a register's values between lanes.

#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

using Row = std::array<u32, kRow>;

// Every active lane gets the value of lane `source_of(wave, lane)`. If that lane is inactive, it
// gets zero, or nothing.
enum class FromInactive { zero, nothing, value };

template <class SourceOf>
InstructionPointer gather(u16 target, u16 data, FromInactive from_inactive, SourceOf source_of) {
  return make_instruction([=](Wave& wave) {
    const u64 active = wave.exec();
    Row result = load_from<Row>(wave.row(target));
    for (const unsigned lane : Lanes(active)) {
      const u32 source = source_of(wave, lane) % wave.size;
      if (field(active, source, 1) != 0 || from_inactive == FromInactive::value) {
        result[lane] = wave.row(data)[source];
      } else if (from_inactive == FromInactive::zero) {
        result[lane] = 0;
      }
    }
    std::memcpy(wave.row(target), &result, sizeof result);
  });
}

// On RDNA the two halves of a wave64 cannot reach each other.
u32 addressed_lane(const Wave& wave, u32 lane, u32 address) {
  const u32 reach = wave.surroundings->architecture.wave_size;
  return lane / reach * reach + address / 4 % reach;
}

InstructionPointer decode_permute(Syntax& syntax) {
  const u16 target = take_vector_register(syntax);
  const u16 address = take_vector_register(syntax);
  const u16 data = take_vector_register(syntax);
  const u32 offset = syntax.take_number("offset").value_or(0);
  const auto other = [=](Wave& wave, u32 lane) {
    return addressed_lane(wave, lane, wave.row(address)[lane] + offset);
  };
  if (syntax.name() == "ds_bpermute_b32") return gather(target, data, FromInactive::zero, other);
  return make_instruction([=](Wave& wave) {
    Row result{};
    for (const unsigned lane : Lanes(wave.exec())) result[other(wave, lane)] = wave.row(data)[lane];
    for (const unsigned lane : Lanes(wave.exec())) wave.row(target)[lane] = result[lane];
  });
}

InstructionPointer decode_swizzle(Syntax& syntax) {
  const u16 target = take_vector_register(syntax);
  const u16 data = take_vector_register(syntax);
  syntax.take_text("offset");
  const u32 pattern = field(syntax.words()[0], 0, 16);
  if (pattern >= 0xc000) syntax.unsupported("the pattern");
  return gather(target, data, FromInactive::zero, [pattern](Wave&, u32 lane) {
    if (pattern >= 0x8000) return (lane & ~3U) | field(pattern, lane % 4 * 2, 2);
    const u32 within =
        ((lane & field(pattern, 0, 5)) | field(pattern, 5, 5)) ^ field(pattern, 10, 5);
    return (lane & 32) | within;
  });
}

// Two scalars hold a 4-bit choice for each lane of a row of 16.
InstructionPointer decode_row_permute(Syntax& syntax) {
  const u16 target = take_vector_register(syntax);
  const u16 data = take_vector_register(syntax);
  const Operand low = take_source(syntax, Type::int32);
  const Operand high = take_source(syntax, Type::int32);
  const u32 options = syntax.take_bits("op_sel");
  const FromInactive from_inactive = (options & 1) != 0   ? FromInactive::value
                                     : (options & 2) != 0 ? FromInactive::zero
                                                          : FromInactive::nothing;
  const u32 other_row = syntax.name() == "v_permlanex16_b32" ? 16 : 0;
  return gather(target, data, from_inactive, [=](Wave& wave, u32 lane) {
    return ((lane & ~15U) ^ other_row) |
           field(join(low.read(wave), high.read(wave)), lane % 16 * 4, 4);
  });
}

}  // namespace

InstructionPointer decode_lane_move(Syntax& syntax) {
  const std::string& name = syntax.name();
  if (name == "v_readfirstlane_b32") {
    const u16 target = take_scalar_register(syntax);
    return make_instruction([target, data = take_vector_register(syntax)](Wave& wave) {
      wave.scalars[target] = wave.row(data)[std::countr_zero(wave.exec()) % kRow];
    });
  }
  if (name == "v_readlane_b32") {
    const u16 target = take_scalar_register(syntax);
    const u16 data = take_vector_register(syntax);
    return make_instruction([=, lane = take_source(syntax, Type::int32)](Wave& wave) {
      wave.scalars[target] = wave.row(data)[lane.read(wave) & (wave.size - 1)];
    });
  }
  if (name == "v_writelane_b32") {
    const u16 target = take_vector_register(syntax);
    const Operand value = take_source(syntax, Type::int32);
    return make_instruction([=, lane = take_source(syntax, Type::int32)](Wave& wave) {
      wave.row(target)[lane.read(wave) & (wave.size - 1)] = value.read(wave);
    });
  }
  if (name == "ds_bpermute_b32" || name == "ds_permute_b32") return decode_permute(syntax);
  if (name == "ds_swizzle_b32") return decode_swizzle(syntax);
  if (name == "v_permlane16_b32" || name == "v_permlanex16_b32") return decode_row_permute(syntax);
  return nullptr;
}

}  // namespace hipsim
