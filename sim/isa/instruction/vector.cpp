#include "sim/isa/instruction/vector.h"

#include <algorithm>

namespace hipsim {

void VectorStep::prepare() {
  const bool float_result = is_float(operation->result);
  uses_floats = float_result;
  for (VectorSource& source : sources) {
    const Operand& operand = source.operand;
    source.plain = !operand.negate && !operand.absolute && !source.widens_half &&
                   operand.offset == 0 && operand.width >= std::min(width_of(source.type), 32U);
    uses_floats |= is_float(source.type);
  }
  const bool host_can = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  all_lanes = host_can && (!clamp || float_result) ? operation->all_lanes : nullptr;
  const bool modifies_result = float_result && (clamp || output_scale != 1);
  ordinary = !dpp && indexed_operands == 0 && !modifies_result;
}

}  // namespace hipsim
