#include "sim/isa/decode/cache_policy.h"
#include "sim/isa/decode/decoders.h"
#include "sim/isa/decode/dialect.h"

namespace hipsim {
namespace {

// "v[4:6]" names a run of registers, and "[v4, v9, v2]" each one.
std::vector<u16> take_coordinate_rows(Syntax& syntax) {
  std::string_view text = syntax.take_operand();
  if (!remove_prefix(text, "[")) {
    const u16 first = parse_operand(syntax, text, Type::int32).index;
    return {first, static_cast<u16>(first + 1), static_cast<u16>(first + 2)};
  }
  std::vector<u16> rows;
  while (!text.empty()) {
    const std::size_t end = text.find_first_of(",]");
    rows.push_back(parse_operand(syntax, text.substr(0, end), Type::int32).index);
    text.remove_prefix(std::min(end + 2, text.size()));
  }
  return rows;
}

}  // namespace

std::optional<Work> decode_image_memory(Syntax& syntax) {
  ImageAccess access;
  access.stores = syntax.name() == "image_store";
  if (!access.stores && syntax.name() != "image_load") return std::nullopt;
  access.data = take_vector_register(syntax);
  access.coordinates = take_coordinate_rows(syntax);
  access.resource = take_scalar_register(syntax);
  access.channels = syntax.take_number("dmask").value_or(0);
  // On RDNA the instruction says which coordinate is the layer, whatever the image's own geometry.
  access.layer_is_third = syntax.take_text("dim") == "SQ_RSRC_IMG_2D_ARRAY";
  for (const char* flag : {"unorm", "da"}) syntax.take_flag(flag);
  access.policy = take_cache_policy(syntax);
  access.layout = dialect_of(syntax.architecture()).image_descriptor;
  return access;
}

}  // namespace hipsim
