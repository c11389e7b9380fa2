#include "sim/isa/decode/decoder.h"

#include "sim/isa/decode/decoders.h"

namespace hipsim {

Instruction decode(std::string_view text, const Syntax::Words& words,
                   const Architecture& architecture) {
  constexpr std::string_view kDualIssue = " :: ";
  const std::size_t split = text.find(kDualIssue);
  Syntax syntax(text.substr(0, split), words, architecture);
  if (split != std::string_view::npos) {
    Syntax second(text.substr(split + kDualIssue.size()), words, architecture);
    return {syntax.name(), decode_dual_issue(syntax, second), architecture.generation};
  }
  for (const auto decoder :
       {decode_control, decode_cache_control, decode_special_register, decode_scalar_load,
        decode_scalar_alu, decode_lane_move, decode_packed_conversion, decode_vector_alu,
        decode_formatted_buffer, decode_vector_memory, decode_image_memory, decode_matrix}) {
    std::optional<Work> work = decoder(syntax);
    if (!work) continue;
    syntax.expect_all_taken();
    return {syntax.name(), std::move(*work), architecture.generation};
  }
  syntax.unsupported(text.substr(0, text.find(' ')));
}

}  // namespace hipsim
