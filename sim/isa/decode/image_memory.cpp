// Turns the text of image and formatted buffer instructions into accesses to texels.

#include "sim/isa/decode/cache_policy.h"
#include "sim/isa/decode/decoders.h"
#include "sim/isa/decode/dialect.h"

namespace hipsim {
namespace {

struct ImageForm {
  std::string_view name;
  ImageAccess::Kind kind;
  bool stores = false;
  bool has_level = false;
  bool has_gradients = false;
};

constexpr auto kTexel = ImageAccess::Kind::texel;
constexpr auto kSample = ImageAccess::Kind::sample;
constexpr auto kGather = ImageAccess::Kind::gather;

constexpr ImageForm kImageForms[] = {
    {.name = "image_load", .kind = kTexel},
    {.name = "image_load_mip", .kind = kTexel, .has_level = true},
    {.name = "image_store", .kind = kTexel, .stores = true},
    {.name = "image_store_mip", .kind = kTexel, .stores = true, .has_level = true},
    {.name = "image_sample", .kind = kSample},
    {.name = "image_sample_lz", .kind = kSample},
    {.name = "image_sample_l", .kind = kSample, .has_level = true},
    {.name = "image_sample_d", .kind = kSample, .has_gradients = true},
    {.name = "image_gather4_lz", .kind = kGather},
};

struct ImageDimension {
  std::string_view name;
  unsigned axes;
  bool has_layer = false;
  bool is_cube = false;
};

constexpr ImageDimension kImageDimensions[] = {
    {"SQ_RSRC_IMG_1D", 1},
    {"SQ_RSRC_IMG_2D", 2},
    {"SQ_RSRC_IMG_3D", 3},
    {"SQ_RSRC_IMG_1D_ARRAY", 1, true},
    {"SQ_RSRC_IMG_2D_ARRAY", 2, true},
    {"SQ_RSRC_IMG_CUBE", 2, true, true},
};

struct FormatSuffix {
  std::string_view name;
  u32 channels;
};

constexpr FormatSuffix kFormatSuffixes[] = {{"x", 0x1}, {"xy", 0x3}, {"xyz", 0x7}, {"xyzw", 0xf}};

// "v[4:6]" names the first of a run of registers, and "[v4, v9, v[2:3]]" each one up to a last run.
std::vector<u16> take_address_rows(Syntax& syntax, std::size_t count) {
  std::string_view text = syntax.take_operand();
  if (remove_prefix(text, "[")) remove_suffix(text, "]");
  std::vector<u16> rows;
  while (!text.empty()) {
    const std::string_view first = text.substr(0, text.find(", "));
    rows.push_back(parse_operand(syntax, first, Type::int32).index);
    text.remove_prefix(std::min(first.size() + 2, text.size()));
  }
  while (rows.size() < count) rows.push_back(rows.back() + 1);
  rows.resize(count);
  return rows;
}

void take_dimension(Syntax& syntax, ImageAccess& access) {
  if (access.transfer.layout == ImageDescriptor::gcn) {
    access.has_layer = syntax.take_flag("da");
    return;
  }
  const std::string_view name = syntax.take_text("dim").value_or("no dimension");
  const ImageDimension* dimension = find_row(kImageDimensions, name);
  if (dimension == nullptr) syntax.unsupported(name);
  access.axes = dimension->axes;
  access.has_layer = dimension->has_layer;
  access.is_cube = dimension->is_cube;
}

TexelTransfer take_texel_transfer(Syntax& syntax, bool stores, u32 channels) {
  return {.stores = stores,
          .data = take_vector_register(syntax),
          .channels = channels,
          .layout = dialect_of(syntax.architecture()).image_descriptor,
          .policy = take_cache_policy(syntax)};
}

ImageAccess take_image_access(Syntax& syntax, const ImageForm& form) {
  const u32 channels = syntax.take_number("dmask").value_or(0);
  if (channels == 0 || (form.kind == kGather && !std::has_single_bit(channels))) {
    syntax.unsupported("the mask of channels");
  }
  ImageAccess access;
  access.kind = form.kind;
  access.transfer = take_texel_transfer(syntax, form.stores, channels);
  access.has_level = form.has_level;
  access.unnormalised = syntax.take_flag("unorm");
  take_dimension(syntax, access);
  access.gradients_lead = form.has_gradients && access.axes == 0;

  const unsigned gradients = form.has_gradients ? 2 * access.axes : 0;
  const unsigned place =
      access.axes == 0 ? (access.gradients_lead ? 9 : 3) : access.axes + (access.has_layer ? 1 : 0);
  const auto rows = take_address_rows(syntax, gradients + place + (form.has_level ? 1 : 0));
  access.gradients.assign(rows.begin(), rows.begin() + gradients);
  access.coordinates.assign(rows.begin() + gradients, rows.end());
  access.transfer.resource = take_scalar_register(syntax);
  if (form.kind != kTexel) access.sampler = take_scalar_register(syntax);
  return access;
}

}  // namespace

std::optional<Work> decode_image_memory(Syntax& syntax) {
  const ImageForm* form = find_row(kImageForms, syntax.name());
  if (form == nullptr) return std::nullopt;
  return take_image_access(syntax, *form);
}

std::optional<Work> decode_formatted_buffer(Syntax& syntax) {
  std::string_view name = syntax.name();
  const bool stores = remove_prefix(name, "buffer_store_format_");
  if (!stores && !remove_prefix(name, "buffer_load_format_")) return std::nullopt;
  const FormatSuffix* suffix = find_row(kFormatSuffixes, name);
  if (suffix == nullptr) return std::nullopt;
  if (!syntax.take_flag("idxen")) syntax.unsupported("a formatted access without an index");

  FormattedAccess access;
  access.transfer = take_texel_transfer(syntax, stores, suffix->channels);
  access.index = take_vector_register(syntax);
  access.has_lane_offsets = syntax.take_flag("offen");
  access.transfer.resource = take_scalar_register(syntax);
  access.base = take_source(syntax, Type::int32);
  access.offset = syntax.take_number("offset").value_or(0);
  return access;
}

}  // namespace hipsim
