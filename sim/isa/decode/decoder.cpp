#include "sim/isa/decode/decoder.h"

#include "sim/isa/units/units.h"

namespace hipsim {

InstructionPointer decode(std::string_view text, const Syntax::Words& words,
                          const Architecture& architecture) {
  constexpr std::string_view kDualIssue = " :: ";
  const std::size_t split = text.find(kDualIssue);
  Syntax syntax(text.substr(0, split), words, architecture);
  if (split != std::string_view::npos) {
    Syntax second(text.substr(split + kDualIssue.size()), words, architecture);
    return decode_dual_issue(syntax, second);
  }
  for (const auto decoder :
       {decode_control, decode_special_register, decode_scalar_load, decode_scalar_alu,
        decode_lane_move, decode_vector_alu, decode_vector_memory, decode_image_memory}) {
    InstructionPointer instruction = decoder(syntax);
    if (!instruction) continue;
    syntax.expect_all_taken();
    return instruction;
  }
  syntax.unsupported(text.substr(0, text.find(' ')));
}

}  // namespace hipsim
