#include "common/hip/memory_capabilities.h"
#include "tests/texture/texture.h"

// What kernels read through texture objects, against reference::sample.
namespace hipcts {
namespace {

using kernels::Fetch;
using kernels::TextureFunction;
using reference::Texel;

// How a texture function chooses its texels.
enum class FetchKind { index, coordinates, gather, lod, grad };

struct FetchFunction {
  RowName name;
  TextureFunction function;
  FetchKind kind;
  ArrayShape shape;
};

constexpr ArrayShape kGather{.width = 19, .height = 11, .flags = hipArrayTextureGather};
// With powers of two, a point that is clear of the texels' edges is so at every level.
constexpr ArrayShape k1D{.width = 32};
constexpr ArrayShape k2D{.width = 32, .height = 16};
constexpr ArrayShape k3D{.width = 32, .height = 16, .depth = 8};
constexpr ArrayShape k1DLayered{.width = 32, .depth = 5, .flags = hipArrayLayered};
constexpr ArrayShape k2DLayered{.width = 32, .height = 16, .depth = 5, .flags = hipArrayLayered};
constexpr ArrayShape kCubemap{.width = 64, .height = 64, .depth = 6, .flags = hipArrayCubemap};
constexpr ArrayShape kCubemapLayered{
    .width = 64, .height = 64, .depth = 18, .flags = hipArrayCubemap | hipArrayLayered};

// The calls are in kernels/texture/images.hip.
const FetchFunction kFunctions[]{
    {"tex1Dfetch", TextureFunction::tex1Dfetch, FetchKind::index, {.width = 301}},
    {"tex2Dgather", TextureFunction::tex2Dgather, FetchKind::gather, kGather},
    {"tex1D", TextureFunction::tex1D, FetchKind::coordinates, k1D},
    {"tex1DLod", TextureFunction::tex1DLod, FetchKind::lod, k1D},
    {"tex1DGrad", TextureFunction::tex1DGrad, FetchKind::grad, k1D},
    {"tex2D", TextureFunction::tex2D, FetchKind::coordinates, k2D},
    {"tex2DLod", TextureFunction::tex2DLod, FetchKind::lod, k2D},
    {"tex2DGrad", TextureFunction::tex2DGrad, FetchKind::grad, k2D},
    {"tex3D", TextureFunction::tex3D, FetchKind::coordinates, k3D},
    {"tex3DLod", TextureFunction::tex3DLod, FetchKind::lod, k3D},
    {"tex3DGrad", TextureFunction::tex3DGrad, FetchKind::grad, k3D},
    {"tex1DLayered", TextureFunction::tex1DLayered, FetchKind::coordinates, k1DLayered},
    {"tex1DLayeredLod", TextureFunction::tex1DLayeredLod, FetchKind::lod, k1DLayered},
    {"tex1DLayeredGrad", TextureFunction::tex1DLayeredGrad, FetchKind::grad, k1DLayered},
    {"tex2DLayered", TextureFunction::tex2DLayered, FetchKind::coordinates, k2DLayered},
    {"tex2DLayeredLod", TextureFunction::tex2DLayeredLod, FetchKind::lod, k2DLayered},
    {"tex2DLayeredGrad", TextureFunction::tex2DLayeredGrad, FetchKind::grad, k2DLayered},
    {"texCubemap", TextureFunction::texCubemap, FetchKind::coordinates, kCubemap},
    {"texCubemapLod", TextureFunction::texCubemapLod, FetchKind::lod, kCubemap},
    {"texCubemapGrad", TextureFunction::texCubemapGrad, FetchKind::grad, kCubemap},
    {"texCubemapLayered", TextureFunction::texCubemapLayered, FetchKind::coordinates,
     kCubemapLayered},
    {"texCubemapLayeredLod", TextureFunction::texCubemapLayeredLod, FetchKind::lod,
     kCubemapLayered},
    {"texCubemapLayeredGrad", TextureFunction::texCubemapLayeredGrad, FetchKind::grad,
     kCubemapLayered}};

const FetchFunction& function_named(std::string_view name) {
  return *std::ranges::find_if(kFunctions,
                               [&](const FetchFunction& row) { return row.name == name; });
}

hipResourceType resource_type_for(FetchKind kind) {
  if (kind == FetchKind::index) return hipResourceTypeLinear;
  if (kind == FetchKind::lod || kind == FetchKind::grad) return hipResourceTypeMipmappedArray;
  return hipResourceTypeArray;
}

// A texture object and the function that reads it. A test changes the members that it is about,
// and calls expect_samples().
struct TextureSetup {
  explicit TextureSetup(std::string_view function) : call(function_named(function)) {
    const bool mipmapped = resource_type == hipResourceTypeMipmappedArray;
    sampler.normalized_coordinates = mipmapped || call.shape.is_cubemap();
    if (mipmapped) sampler.max_level = Resource::kMipmapLevels - 1;
    // Gathering with the other filter has a test of its own.
    if (call.kind == FetchKind::gather) sampler.filter = Filter::linear;
  }

  FetchFunction call;
  hipResourceType resource_type = resource_type_for(call.kind);
  TexelFormat format;
  Colours colours = Colours::any;
  Sampler sampler;
  kernels::FetchKernel* kernel = kernels::fetch_by_value;
  std::optional<kernels::ElementType> result_type;  // instead of float4
  bool driver_style = false;  // hipTexObjectCreate, and not hipCreateTextureObject
  std::optional<hipResourceViewDesc> view;
  std::optional<TexelFormat> view_format;
};

// At an odd eighth of a texel: weights are exact, and no rounding can pick another texel. Half of
// the points lie inside, and the rest up to two sizes away.
float random_coordinate(Random& random, std::size_t size, bool normalized) {
  const double start = random.below(2) == 0 ? 0 : (static_cast<double>(random.below(5)) - 2) * size;
  const double x = start + static_cast<double>(2 * random.below(4 * size) + 1) / 8;
  return static_cast<float>(normalized ? x / size : x);
}

// One gradient spans a texel of some level along one axis, and the other a quarter of that.
void choose_gradients(Fetch& fetch, Random& random, int axis, double texel) {
  const auto longer = static_cast<float>(std::ldexp(texel, random.below(Resource::kMipmapLevels)));
  const bool along_x = random.below(2) == 0;
  fetch.dx[axis] = along_x ? longer : longer / 4;
  fetch.dy[axis] = along_x ? -longer / 4 : -longer;
}

Fetch random_fetch(const TextureSetup& setup, const reference::Texture& texture, Random& random) {
  const ArrayShape& shape = setup.call.shape;
  const auto [width, height, depth] = texture.levels.front().extent;
  const std::array sizes{width, height, depth};
  Fetch fetch{};
  std::array<float, 3> at{};
  if (shape.is_cubemap()) {
    // The centre of a texel, on a face at a distance of 1. No gradient may reach another face.
    const std::size_t margin = setup.call.kind == FetchKind::grad ? width / 4 : 0;
    for (float& x : at)
      x = static_cast<float>(2 * (margin + random.below(width - 2 * margin)) + 1) / width - 1;
    const auto towards = random.below(3);
    at.at(towards) = random.below(2) == 0 ? 1 : -1;
    choose_gradients(fetch, random, (towards + 1 + random.below(2)) % 3, 2.0 / width);
    fetch.layer = random.below(depth / 6);
  } else {
    for (int axis = 0; axis < shape.rank(); ++axis) {
      at.at(axis) = random_coordinate(random, sizes.at(axis), setup.sampler.normalized_coordinates);
    }
    if (setup.call.kind == FetchKind::index) at[0] = random.below(width);
    const int axis = random.below(shape.rank());
    choose_gradients(fetch, random, axis, 1.0 / sizes.at(axis));
    fetch.layer = shape.has_layers() ? random.below(depth) : 0;
  }
  fetch.x = at[0];
  fetch.y = at[1];
  fetch.z = at[2];
  fetch.channel = random.below(4);
  // Hardware may shorten the blend between two levels, but it is even at the half.
  const bool blends = setup.sampler.level_filter == Filter::linear;
  fetch.level = static_cast<float>(random.below(Resource::kMipmapLevels + 2)) - 1 +
                (blends ? 0.5F * random.below(2) : 0.25F * random.below(3) - 0.25F);
  return fetch;
}

Texel expected_texel(const TextureSetup& setup, const reference::Texture& texture,
                     const Fetch& fetch) {
  const reference::Vector at{fetch.x, fetch.y, fetch.z};
  const auto locate = [&](const reference::Vector& place) {
    return setup.call.shape.is_cubemap() ? reference::point_on_cube(place, fetch.layer)
                                         : reference::TexturePoint{place, fetch.layer};
  };
  const reference::TexturePoint point = locate(at);
  // A gradient in the image's own coordinates, by a step too small to leave a cube's face.
  const auto in_image = [&](const float* gradient) {
    constexpr double kStep = 0x1p-20;
    reference::Vector moved = at;
    for (int axis = 0; axis < 3; ++axis) moved.at(axis) += kStep * gradient[axis];
    moved = locate(moved).coordinates;
    for (int axis = 0; axis < 3; ++axis)
      moved.at(axis) = (moved.at(axis) - point.coordinates.at(axis)) / kStep;
    return moved;
  };
  switch (setup.call.kind) {
    case FetchKind::gather:
      return reference::gather(texture, point, fetch.channel);
    case FetchKind::lod:
      return reference::sample(texture, point, fetch.level);
    case FetchKind::grad:
      return reference::sample(
          texture, point, reference::level_for(texture, in_image(fetch.dx), in_image(fetch.dy)));
    default:
      return reference::sample(texture, point);
  }
}

double tolerance(const TextureSetup& setup) {
  if (setup.call.kind == FetchKind::gather) return 0;
  // Values that are blended lie in [-1, 1], and each weight has eight fractional bits.
  const int blends = (setup.sampler.filter == Filter::linear ? setup.call.shape.rank() : 0) +
                     (setup.sampler.level_filter == Filter::linear ? 1 : 0);
  if (blends != 0) return blends * 2.0 / 256;
  // No document bounds these conversions, and docs/sources.md has the choice.
  if (setup.sampler.read_mode == ReadMode::srgb) return 1.0 / 255;
  return setup.sampler.read_mode == ReadMode::normalized ? std::ldexp(0.5, -setup.format.bits) : 0;
}

std::vector<kernels::Channels> fetch_on_device(const TextureSetup& setup, const Resource& resource,
                                               const std::vector<Fetch>& fetches) {
  Texture runtime_texture;
  DriverTexture driver_texture;
  if (setup.driver_style) driver_texture = create_driver_texture(resource, setup.sampler);
  if (!setup.driver_style)
    runtime_texture = create_texture(resource, setup.sampler, setup.view ? &*setup.view : nullptr);
  const hipTextureObject_t texture =
      setup.driver_style ? driver_texture.get() : runtime_texture.get();
  const Buffer<Fetch> inputs(fetches);
  const Buffer<kernels::Channels> results(fetches.size());
  const Launch shape = covering(fetches.size());
  if (setup.result_type) {
    launch(kernels::fetch_typed, shape, results.data(), inputs.data(), fetches.size(), texture,
           setup.call.function, *setup.result_type);
  } else {
    launch(setup.kernel, shape, results.data(), inputs.data(), fetches.size(), texture,
           setup.call.function);
  }
  return results.read();
}

std::string text_of(const double* texel) {
  return fmt::format("({:.10g}, {:.10g}, {:.10g}, {:.10g})", texel[0], texel[1], texel[2],
                     texel[3]);
}

// Where a wrong result comes from, if it is another channel's or another element's of `image`.
std::string origin_of(const double* got, const TextureSetup& setup,
                      const reference::Texture& texture, const reference::Image& image,
                      Fetch fetch) {
  const auto is_got = [&](const Texel& texel) {
    return std::equal(texel.begin(), texel.end(), got);
  };
  if (setup.call.kind == FetchKind::gather) {
    for (fetch.channel = 0; fetch.channel < 4; ++fetch.channel) {
      if (is_got(expected_texel(setup, texture, fetch))) {
        return fmt::format("; that is from channel {}", fetch.channel);
      }
    }
    return "";
  }
  const auto found = std::ranges::find_if(image.texels, is_got);
  if (found == image.texels.end()) return "";
  const std::size_t index = found - image.texels.begin();
  const reference::Extent& extent = image.extent;
  return fmt::format("; that is element ({}, {}) of slice {}", index % extent.width,
                     index / extent.width % extent.height, index / extent.width / extent.height);
}

void expect_samples(const TextureSetup& setup) {
  if (setup.call.kind != FetchKind::index && setup.call.kind != FetchKind::coordinates)
    require_extended_sampling();
  const Resource resource(setup.resource_type, setup.call.shape, setup.format);
  reference::Texture texture{setup.call.shape.rank(),
                             resource.write_random_texels(setup.view_format.value_or(setup.format),
                                                          setup.sampler.read_mode, setup.colours),
                             setup.sampler};
  const reference::Image whole = texture.levels.front();
  if (setup.view) {
    texture.levels.erase(texture.levels.begin(),
                         texture.levels.begin() + setup.view->firstMipmapLevel);
    for (auto& [extent, texels] : texture.levels) {
      texels.erase(texels.begin(),
                   texels.begin() + extent.offset_of({0, 0, setup.view->firstLayer}));
      extent.depth -= setup.view->firstLayer;
    }
  }
  Random random(Resource::kMipmapLevels);
  std::vector<Fetch> fetches(by_level(256, 2048, 1 << 18));
  for (Fetch& fetch : fetches) fetch = random_fetch(setup, texture, random);
  const auto results = fetch_on_device(setup, resource, fetches);

  Differences differences(setup.call.name, std::source_location::current());
  const int channels = setup.format.channels;
  for (std::size_t i = 0; i < fetches.size(); ++i) {
    const Fetch& f = fetches[i];
    const double* const got = results[i].value;
    const Texel want = expected_texel(setup, texture, f);
    const auto near = [&](double a, double b) { return std::abs(a - b) <= tolerance(setup); };
    if (std::equal(got, got + channels, want.begin(), near)) continue;
    differences.add(i, [&] {
      return fmt::format("at ({}, {}, {}), layer {}, level {}, channel {}: got {}, want {}{}", f.x,
                         f.y, f.z, f.layer, f.level, f.channel, text_of(got), text_of(want.data()),
                         origin_of(got, setup, texture, whole, f));
    });
  }
  differences.report(fetches.size());
}

const Citation kTextureFunctions = cuda_guide("Texture Functions");
const Citation kTextureFetching = hip_manual("Texture fetching") + cuda_guide("Texture Fetching");
const Citation kTextureDescriptor = cuda_api("cudaCreateTextureObject");

void expect_stores_samples(const FetchFunction& function) {
  TextureSetup setup(function.name);
  setup.kernel = kernels::fetch_by_pointer;
  if (function.function == TextureFunction::tex2DLayered || function.kind == FetchKind::gather) {
    require_arrays();
    setup.kernel =
        load_isolated("texture/overloads").find<kernels::FetchKernel>("fetch_rest_by_pointer");
  }
  expect_samples(setup);
}

// These need no mipmapped array, which AMD's runtime for Linux cannot make.
void add_tests_without_mipmaps(const std::string& suite, const FetchFunction& function) {
  struct Overload {
    const char* test;
    const char* gives;
    kernels::FetchKernel* kernel;
  };
  for (const Overload& overload :
       {Overload{"ReturnsTheTexelOfTheOnlyLevel", "returns", kernels::fetch_by_value},
        Overload{"StoresTheTexelOfTheOnlyLevel", "stores", kernels::fetch_by_pointer}}) {
    TextureSetup setup(function.name);
    setup.resource_type = hipResourceTypeArray;
    setup.sampler.max_level = 0;
    setup.kernel = overload.kernel;
    add_test(suite, overload.test,
             {covers(function.name), from_row(function.name),
              promises(fmt::format("Of an array without mipmaps, {} {} the texel at its "
                                   "coordinates, whichever level it asks for.",
                                   function.name, overload.gives),
                       kTextureFunctions + kTextureDescriptor)},
             [setup] { expect_samples(setup); });
  }
}

CONFORMANCE_TABLE(TextureFetch) {
  for (const FetchFunction& function : kFunctions) {
    const std::string suite = "T" + function.name.substr(1);
    add_test(suite, "ReturnsTheTexel",
             {covers(function.name), from_row(function.name),
              promises(fmt::format("{} returns the texel values that its arguments select.",
                                   function.name),
                       kTextureFunctions)},
             [&function] { expect_samples(TextureSetup(function.name)); });
    add_test(
        suite, "StoresTheTexel",
        {covers(function.name), from_row(function.name),
         promises(fmt::format(
                      "The overload of {} that takes a pointer stores the selected values there.",
                      function.name),
                  hip_api(function.name))},
        [&function] { expect_stores_samples(function); });
    if (resource_type_for(function.kind) == hipResourceTypeMipmappedArray &&
        !function.shape.is_cubemap()) {
      add_tests_without_mipmaps(suite, function);
    }
  }
}

// With grey texels it does not matter which channel is gathered.
void expect_gathers_footprint(Filter filter) {
  TextureSetup setup("tex2Dgather");
  setup.colours = Colours::grey;
  setup.sampler.filter = filter;
  expect_samples(setup);
}

CONFORMANCE_TEST(Tex2Dgather, TakesTheTexelsOfALinearFilter, covers("tex2Dgather"),
                 promises("tex2Dgather gives the four texels that a linear filter blends.",
                          cuda_guide("Texture Gather"))) {
  expect_gathers_footprint(Filter::linear);
}

CONFORMANCE_TEST(Tex2Dgather, TakesTheSameTexelsWithPointSampling, covers("tex2Dgather"),
                 promises("With hipFilterModePoint too, tex2Dgather gives the four texels that a "
                          "linear filter would blend.",
                          cuda_guide("Texture Gather"))) {
  expect_gathers_footprint(Filter::point);
}

// CUDA: without normalized coordinates, wrapping and mirroring are "switched to" clamping.
void expect_address_mode(TextureSetup setup, Addressing mode, Filter filter) {
  // Only the axes that exist: NVIDIA would blend a 1D array with a second one's border.
  std::fill_n(setup.sampler.addressing.begin(), setup.call.shape.rank(), mode);
  setup.sampler.filter = filter;
  for (const bool normalized : {false, true}) {
    SCOPED_TRACE(normalized ? "normalized coordinates" : "coordinates in texels");
    setup.sampler.normalized_coordinates = normalized;
    expect_samples(setup);
  }
}

CONFORMANCE_TABLE(TextureAddressing) {
  struct Source {
    const char* name;
    const char* function;
    ArrayShape shape;
    hipResourceType type = hipResourceTypeArray;
  };
  const Source sources[]{
      {"1D", "tex1D", array_shape_named("1D")},
      {"2D", "tex2D", array_shape_named("2D")},
      {"3D", "tex3D", array_shape_named("3D")},
      {"1DLayered", "tex1DLayered", array_shape_named("1DLayered")},
      {"2DLayered", "tex2DLayered", array_shape_named("2DLayered")},
      {"PitchedMemory", "tex2D", array_shape_named("2D"), hipResourceTypePitch2D}};
  struct AddressMode {
    const char* verb;
    const char* name;
    Addressing mode;
  };
  const AddressMode modes[]{{"Wraps", "hipAddressModeWrap", Addressing::wrap},
                            {"Clamps", "hipAddressModeClamp", Addressing::clamp},
                            {"Mirrors", "hipAddressModeMirror", Addressing::mirror},
                            {"HasABorder", "hipAddressModeBorder", Addressing::border}};
  for (const Source& source : sources) {
    TextureSetup setup(source.function);
    setup.call.shape = source.shape;
    setup.resource_type = source.type;
    const Trait covered = covers("hipCreateTextureObject", source.function);
    for (const AddressMode& row : modes) {
      const std::string name = fmt::format("{}In{}", row.verb, source.name);
      add_test(
          "TexturePointSampling", name,
          {covered,
           promises(fmt::format("{} gives the nearest texel, and follows {} outside the texture.",
                                source.function, row.name),
                    kTextureFetching)},
          [setup, row] { expect_address_mode(setup, row.mode, Filter::point); });
      add_test("TextureLinearFiltering", name,
               {covered,
                promises(fmt::format(
                             "{} blends neighbouring texels, and follows {} outside the texture.",
                             source.function, row.name),
                         kTextureFetching)},
               [setup, row] { expect_address_mode(setup, row.mode, Filter::linear); });
    }
  }
}

// In arrays and in linear memory, as the scalar type and as each vector type.
void expect_reads_format(TexelFormat type, ReadMode mode) {
  for (const char* function : {"tex2D", "tex1Dfetch"}) {
    for (const int components : {0, 1, 2, 4}) {
      SCOPED_TRACE(components == 0 ? "as a scalar" : fmt::format("as a vector of {}", components));
      TextureSetup setup(function);
      setup.format = {type.kind, type.bits, std::max(components, 1)};
      setup.sampler.read_mode = mode;
      setup.result_type =
          element_type(mode == ReadMode::element ? type : TexelFormat{}, components);
      expect_samples(setup);
    }
  }
}

CONFORMANCE_TABLE(TextureFormat) {
  const Trait covered = covers("hipCreateTextureObject", "tex2D", "tex1Dfetch");
  for (const TexelFormat type : channel_types()) {
    add_test(
        "TextureFormat", "Reads" + channel_name(type),
        {covered,
         promises(fmt::format(
                      "With hipReadModeElementType, tex2D and tex1Dfetch give {} channels exactly.",
                      channel_name(type)),
                  kTextureDescriptor)},
        [type] { expect_reads_format(type, ReadMode::element); });
    if (type.kind == ChannelKind::real || type.bits == 32) continue;
    add_test(
        "TextureFormat", "Normalizes" + channel_name(type),
        {covered,
         promises(
             fmt::format(
                 "With hipReadModeNormalizedFloat, tex2D and tex1Dfetch scale {} channels to {}.",
                 channel_name(type),
                 type.kind == ChannelKind::signed_integer ? "[-1, 1]" : "[0, 1]"),
             cuda_guide("Texture Memory"))},
        [type] { expect_reads_format(type, ReadMode::normalized); });
  }
}

TextureSetup filtered_uchar4() {
  TextureSetup setup("tex2D");
  setup.format = kUchar4;
  setup.sampler = {.addressing = {Addressing::mirror, Addressing::mirror, Addressing::mirror},
                   .filter = Filter::linear,
                   .read_mode = ReadMode::normalized,
                   .normalized_coordinates = true};
  return setup;
}

CONFORMANCE_TEST(TextureSettings, EachAxisHasItsOwnAddressing,
                 covers("hipCreateTextureObject", "tex3D"),
                 promises("Each element of addressMode applies to its own axis.",
                          hip_api("hipTextureDesc") + kTextureDescriptor)) {
  TextureSetup setup("tex3D");
  setup.sampler = {.addressing = {Addressing::wrap, Addressing::clamp, Addressing::mirror},
                   .normalized_coordinates = true};
  expect_samples(setup);
}

CONFORMANCE_TEST(
    TextureSettings, TheBorderHasItsColour, covers("hipCreateTextureObject", "tex2D"),
    promises("With hipAddressModeBorder, a fetch outside the texture gives borderColor.",
             hip_manual("Texture fetching") + kTextureDescriptor)) {
  TextureSetup setup("tex2D");
  setup.sampler = {.addressing = {Addressing::border, Addressing::border},
                   .border = {0.25, 0.5, 0.75, 1}};
  expect_samples(setup);
}

CONFORMANCE_TEST(
    TextureSettings, NormalizedIntegersAreFiltered, covers("hipCreateTextureObject", "tex2D"),
    promises("hipFilterModeLinear blends 8-bit channels that are read as normalized floats.",
             kTextureDescriptor)) {
  expect_samples(filtered_uchar4());
}

CONFORMANCE_TEST(
    TextureSettings, SrgbBecomesLinear, covers("hipCreateTextureObject", "tex2D"),
    promises("With sRGB set, a fetch converts all channels but alpha from sRGB to linear.",
             kTextureDescriptor)) {
  TextureSetup setup("tex2D");
  setup.format = kUchar4;
  setup.sampler.read_mode = ReadMode::srgb;
  expect_samples(setup);
}

CONFORMANCE_TEST(TextureSettings, LevelsAreBlended, covers("hipCreateTextureObject", "tex2DLod"),
                 promises("A linear mipmapFilterMode blends the two nearest mipmap levels.",
                          kTextureDescriptor)) {
  TextureSetup setup("tex2DLod");
  setup.sampler.level_filter = Filter::linear;
  expect_samples(setup);
}

CONFORMANCE_TEST(
    TextureSettings, LevelsAreClamped, covers("hipCreateTextureObject", "tex2DLod"),
    promises("The mipmap level stays between minMipmapLevelClamp and maxMipmapLevelClamp.",
             kTextureDescriptor)) {
  TextureSetup setup("tex2DLod");
  setup.sampler.min_level = 1;
  setup.sampler.max_level = 2;
  expect_samples(setup);
}

CONFORMANCE_TEST(TextureSettings, LevelsAreBiased, covers("hipCreateTextureObject", "tex2DGrad"),
                 promises("mipmapLevelBias is added to the level that the gradients give.",
                          kTextureDescriptor)) {
  TextureSetup setup("tex2DGrad");
  setup.sampler.level_bias = 1;
  expect_samples(setup);
}

CONFORMANCE_TEST(TextureSettings, AViewChangesTheFormat, covers("hipCreateTextureObject", "tex2D"),
                 promises("A fetch reads an array's bytes in the format of the resource view.",
                          kTextureDescriptor)) {
  TextureSetup setup("tex2D");
  setup.format = kUchar4;
  setup.view = whole_view<hipResourceViewDesc>(setup.call.shape, hipResViewFormatSignedChar4);
  setup.view_format = {.kind = ChannelKind::signed_integer, .bits = 8, .channels = 4};
  setup.sampler.read_mode = ReadMode::normalized;
  expect_samples(setup);
}

CONFORMANCE_TEST(TextureSettings, AViewStartsAtItsFirstLayer,
                 covers("hipCreateTextureObject", "tex2DLayered"),
                 promises("Layer 0 of a texture is its resource view's firstLayer.",
                          hip_api("hipResourceViewDesc") + kTextureDescriptor)) {
  TextureSetup setup("tex2DLayered");
  setup.view = whole_view<hipResourceViewDesc>(setup.call.shape, hipResViewFormatFloat4);
  setup.view->firstLayer = 2;
  expect_samples(setup);
}

CONFORMANCE_TEST(TextureSettings, AViewStartsAtItsFirstLevel,
                 covers("hipCreateTextureObject", "tex2DLod"),
                 promises("Level 0 of a texture is its resource view's firstMipmapLevel.",
                          kTextureDescriptor)) {
  TextureSetup setup("tex2DLod");
  setup.view = whole_view<hipResourceViewDesc>(setup.call.shape, hipResViewFormatFloat4);
  setup.view->firstMipmapLevel = 1;
  setup.view->lastMipmapLevel = Resource::kMipmapLevels - 1;
  setup.sampler.max_level = Resource::kMipmapLevels - 2;
  expect_samples(setup);
}

CONFORMANCE_TEST(
    TextureSettings, DriverStyleFiltersAnArray, covers("hipTexObjectCreate", "tex2D"),
    promises(
        "A texture from hipTexObjectCreate mirrors, normalizes and filters as its descriptor says.",
        cuda_api("cuTexObjectCreate"))) {
  TextureSetup setup = filtered_uchar4();
  setup.driver_style = true;
  expect_samples(setup);
}

CONFORMANCE_TEST(
    TextureSettings, DriverStyleReadsIntegersFromLinearMemory,
    covers("hipTexObjectCreate", "tex1Dfetch"),
    promises("With HIP_TRSF_READ_AS_INTEGER, tex1Dfetch gives the integers in linear memory.",
             cuda_api("cuTexObjectCreate"))) {
  TextureSetup setup("tex1Dfetch");
  setup.format = kUchar4;
  setup.result_type = element_type(kUchar4, 4);
  setup.driver_style = true;
  expect_samples(setup);
}

}  // namespace
}  // namespace hipcts
