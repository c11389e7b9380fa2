#include "sim/isa/instruction/vector.h"

#include <algorithm>

namespace hipsim {
namespace {

LaneSource place_of(const Operand& operand) {
  using enum LaneSource::Kind;
  if (operand.kind == Operand::Kind::vector) return {rows, operand.index * u32{kRow}};
  if (operand.kind == Operand::Kind::scalar) return {scalar, operand.index};
  return {constant, 0, {field(operand.value, 0, 32), field(operand.value, 32, 32)}};
}

}  // namespace

void VectorStep::prepare() {
  const bool float_result = is_float(operation->result);
  const bool host_can = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  plan = {.all_lanes = host_can && (!clamp || float_result) ? operation->all_lanes : nullptr,
          .sets_flag = operation->sets_flag && (flag_target != kDiscard || flag_sets_exec),
          .uses_floats = float_result};
  for (unsigned i = 0; i < operation->arity; ++i) {
    VectorSource& source = sources[i];
    const Operand& operand = source.operand;
    source.whole = !source.widens_half && operand.offset == 0 &&
                   operand.width >= std::min(width_of(source.type), 32U);
    source.plain = source.whole && !operand.negate && !operand.absolute;
    const bool readable = plan.all_lanes != nullptr ? operand.kind != Operand::Kind::lane_index
                                                    : operand.kind == Operand::Kind::vector;
    const bool staged = !source.plain || !readable;
    plan.staged |= staged ? 1 << i : 0;
    plan.sources[i] = place_of(staged ? Operand::vector(staging_row(i)) : operand);
    plan.uses_floats |= is_float(source.type);
  }
  const bool modifies_result = float_result && (clamp || output_scale != 1);
  plan.ordinary = !dpp && indexed_operands == 0 && !modifies_result;
  plan.direct =
      plan.ordinary && plan.all_lanes != nullptr && plan.staged == 0 && target.width == 32;
}

}  // namespace hipsim
