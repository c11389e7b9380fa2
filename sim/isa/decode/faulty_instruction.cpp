#include "sim/isa/decode/faulty_instruction.h"

#include <functional>

#include "sim/machine/planted_fault.h"

namespace hipsim {
namespace {

using Misbehaviour = std::function<void(const Instruction&, Wave&)>;

InstructionPointer with_site(InstructionPointer sound, const std::string& name,
                             Misbehaviour misbehave) {
  return make_instruction([sound = std::move(sound), site = std::make_unique<FaultSite>(name),
                           misbehave = std::move(misbehave)](Wave& wave) {
    site->strikes() ? misbehave(*sound, wave) : sound->execute(wave);
  });
}

bool mentions(std::string_view name, std::string_view part) {
  return name.find(part) != std::string_view::npos;
}

// The lowest bit of an integer. The lowest of a float is within most functions' allowed error.
u32 flipped_bit(std::string_view name) {
  if (name.ends_with("_f16") || mentions(name, "_f16_")) return 1 << 8;
  return mentions(name, "_f32") || mentions(name, "_f64") ? 1 << 20 : 1;
}

u64 last_of(u64 lanes) { return std::bit_floor(lanes); }

void flip(Wave& wave, const Operand& place, u64 lanes, u32 bits) {
  for (const unsigned lane : Lanes(lanes)) wave.row(place.index)[lane] ^= bits << place.offset;
}

// A result is spoilt after the instruction. What a store writes is spoilt just while it runs.
Misbehaviour spoil_row(const Operand& place, bool is_result, u32 bits, bool last_lane_only) {
  return [=](const Instruction& sound, Wave& wave) {
    const u64 lanes = last_lane_only ? last_of(wave.exec()) : wave.exec();
    if (!is_result) flip(wave, place, lanes, bits);
    sound.execute(wave);
    flip(wave, place, lanes, bits);
  };
}

Misbehaviour spoil_scalar(u16 index, bool is_lane_mask) {
  return [=](const Instruction& sound, Wave& wave) {
    const u64 lane = last_of(wave.exec());
    sound.execute(wave);
    if (is_lane_mask) {
      wave.set_mask(index, wave.mask(index) ^ lane);
    } else {
      wave.scalars[index] ^= 1;
    }
  };
}

// Of the lanes that aim at one address, only the last has any effect.
Misbehaviour lose_updates(u16 address) {
  return [=](const Instruction& sound, Wave& wave) {
    const u64 active = wave.exec();
    u64 winners = active;
    for (const unsigned lane : Lanes(active)) {
      for (const unsigned later : Lanes(active & ~low_bits(lane + 1))) {
        if (wave.row(address)[later] == wave.row(address)[lane]) winners &= ~(u64{1} << lane);
      }
    }
    wave.set_mask(kExec, winners);
    sound.execute(wave);
    wave.set_mask(kExec, active);
  };
}

bool is_atomic(std::string_view name) {
  if (!name.starts_with("ds_")) return mentions(name, "_atomic_");
  return !name.starts_with("ds_load_") && !name.starts_with("ds_store_") &&
         !mentions(name, "permute") && !mentions(name, "swizzle");
}

bool has_no_result(std::string_view name, std::size_t operands) {
  if (name.starts_with("s_")) {
    return !mentions(name, "_b") && !mentions(name, "32") && !mentions(name, "64");
  }
  return operands == 0 || name.starts_with("ds_gws_");
}

}  // namespace

InstructionPointer with_fault_sites(InstructionPointer instruction, Syntax syntax) {
  const std::string name = syntax.name();
  const auto add = [&](const char* fault, Misbehaviour misbehave) {
    instruction = with_site(std::move(instruction), name + ":" + fault, std::move(misbehave));
  };
  if (name == "s_barrier" || name == "ds_gws_barrier")
    add("no-wait", [](const Instruction&, Wave&) {});
  if (has_no_result(name, syntax.operands_left()) || name.starts_with("s_set") ||
      name == "s_branch" || name == "s_barrier") {
    return instruction;
  }
  if (name.starts_with("s_cmp") || name.starts_with("s_bitcmp")) {
    add("bit", spoil_scalar(kScc, false));
    return instruction;
  }

  Operand place =
      name.starts_with("v_cmpx_") ? Operand::scalar(kExec) : take_source(syntax, Type::int32);
  if (place.kind == Operand::Kind::scalar) {
    const bool is_lane_mask = name.starts_with("v_cmp");
    add(is_lane_mask ? "last-lane" : "bit", spoil_scalar(place.index, is_lane_mask));
    return instruction;
  }
  const bool returns = mentions(name, "_rtn") || syntax.take_flag("glc") || syntax.take_flag("sc0");
  const bool is_result = is_atomic(name) ? returns : !mentions(name, "_store");
  if (is_atomic(name)) {
    add("not-atomic", lose_updates(returns ? take_source(syntax, Type::int32).index : place.index));
  }
  const bool data_comes_first = name.starts_with("buffer_") || name.starts_with("image_");
  if (!is_result && !data_comes_first) place = take_source(syntax, Type::int32);
  if (place.kind != Operand::Kind::vector) return instruction;
  if (mentions(name, "_hi_") && mentions(name, "d16")) place.offset = 16;
  if (name.ends_with("d16_hi") || name == "v_fma_mixhi_f16") place.offset = 16;
  add("bit", spoil_row(place, is_result, flipped_bit(name), false));
  add("last-lane", spoil_row(place, is_result, ~0U, true));
  return instruction;
}

}  // namespace hipsim
