#include "common/hip/memory_capabilities.h"
#include "tests/texture/texture.h"

// What kernels read through texture objects, against reference::sample.
namespace hipcts {
namespace {

using kernels::Fetch;
using kernels::TextureFunction;
using reference::Texel;

enum class Lookup { element, plain, gather, level, gradients };

struct Function {
  const char* name;
  TextureFunction function;
  Lookup lookup;
  ArrayShape shape;

  Storage storage() const {
    if (lookup == Lookup::element) return Storage::linear;
    return lookup == Lookup::level || lookup == Lookup::gradients ? Storage::mipmaps
                                                                  : Storage::array;
  }
};

#define FUNCTION(name, lookup, ...)                               \
  Function {                                                      \
    #name, TextureFunction::name, Lookup::lookup, { __VA_ARGS__ } \
  }
// With powers of two, a point that is clear of the texels' edges is so at every level.
#define FAMILY(name, ...)                                                      \
  FUNCTION(name, plain, __VA_ARGS__), FUNCTION(name##Lod, level, __VA_ARGS__), \
      FUNCTION(name##Grad, gradients, __VA_ARGS__)

const Function kFunctions[]{
    FUNCTION(tex1Dfetch, element, 301),
    FUNCTION(tex2Dgather, gather, 19, 11, 0, hipArrayTextureGather),
    FAMILY(tex1D, 32),
    FAMILY(tex2D, 32, 16),
    FAMILY(tex3D, 32, 16, 8),
    FAMILY(tex1DLayered, 32, 0, 5, hipArrayLayered),
    FAMILY(tex2DLayered, 32, 16, 5, hipArrayLayered),
    FAMILY(texCubemap, 64, 64, 6, hipArrayCubemap),
    FAMILY(texCubemapLayered, 64, 64, 18, hipArrayCubemap | hipArrayLayered)};

const Function& function_named(std::string_view name) {
  return *std::ranges::find(kFunctions, name, &Function::name);
}

// One texture and one function, which a test adjusts before it calls expect_samples().
struct Trial {
  explicit Trial(const Function& function) : call(function) {
    sampler.normalized_coordinates = storage == Storage::mipmaps || call.shape.is_cubemap();
    if (storage == Storage::mipmaps) sampler.max_level = Resource::kLevels - 1;
  }
  explicit Trial(std::string_view name) : Trial(function_named(name)) {}

  Function call;
  Storage storage = call.storage();
  TexelFormat format;
  Sampler sampler;
  kernels::FetchKernel* kernel = kernels::fetch_by_value;
  std::optional<kernels::ElementType> type;  // instead of float4
  bool driver_style = false;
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
  const auto longer = static_cast<float>(std::ldexp(texel, random.below(Resource::kLevels)));
  const bool along_x = random.below(2) == 0;
  fetch.dx[axis] = along_x ? longer : longer / 4;
  fetch.dy[axis] = along_x ? -longer / 4 : -longer;
}

Fetch random_fetch(const Trial& trial, const reference::Texture& model, Random& random) {
  const ArrayShape& shape = trial.call.shape;
  const auto [width, height, depth] = model.levels.front().extent;
  const std::array sizes{width, height, depth};
  Fetch fetch{};
  std::array<float, 3> at{};
  if (shape.is_cubemap()) {
    // The centre of a texel, on a face at a distance of 1. No gradient may reach another face.
    const std::size_t margin = trial.call.lookup == Lookup::gradients ? width / 4 : 0;
    for (float& x : at)
      x = static_cast<float>(2 * (margin + random.below(width - 2 * margin)) + 1) / width - 1;
    const auto towards = random.below(3);
    at.at(towards) = random.below(2) == 0 ? 1 : -1;
    choose_gradients(fetch, random, (towards + 1 + random.below(2)) % 3, 2.0 / width);
    fetch.layer = random.below(depth / 6);
  } else {
    for (int axis = 0; axis < shape.rank(); ++axis) {
      at.at(axis) = random_coordinate(random, sizes.at(axis), trial.sampler.normalized_coordinates);
    }
    if (trial.call.lookup == Lookup::element) at[0] = random.below(width);
    const int axis = random.below(shape.rank());
    choose_gradients(fetch, random, axis, 1.0 / sizes.at(axis));
    fetch.layer = shape.has_layers() ? random.below(depth) : 0;
  }
  fetch.x = at[0];
  fetch.y = at[1];
  fetch.z = at[2];
  fetch.channel = random.below(4);
  // Hardware may shorten the blend between two levels, but it is even at the half.
  const bool blends = trial.sampler.level_filter == Filter::linear;
  fetch.level = static_cast<float>(random.below(Resource::kLevels + 2)) - 1 +
                (blends ? 0.5F * random.below(2) : 0.25F * random.below(3) - 0.25F);
  return fetch;
}

Texel expected(const Trial& trial, const reference::Texture& model, const Fetch& fetch) {
  const reference::Vector at{fetch.x, fetch.y, fetch.z};
  const auto locate = [&](const reference::Vector& place) {
    return trial.call.shape.is_cubemap() ? reference::point_on_cube(place, fetch.layer)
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
  switch (trial.call.lookup) {
    case Lookup::gather:
      return reference::gather(model, point, fetch.channel);
    case Lookup::level:
      return reference::sample(model, point, fetch.level);
    case Lookup::gradients:
      return reference::sample(model, point,
                               reference::level_for(model, in_image(fetch.dx), in_image(fetch.dy)));
    default:
      return reference::sample(model, point);
  }
}

double tolerance(const Trial& trial) {
  // Values that are blended lie in [-1, 1], and each weight has eight fractional bits.
  const int blends = (trial.sampler.filter == Filter::linear ? trial.call.shape.rank() : 0) +
                     (trial.sampler.level_filter == Filter::linear ? 1 : 0);
  if (blends != 0) return blends * 2.0 / 256;
  // No document bounds these conversions, and docs/sources.md has the choice.
  if (trial.sampler.read_mode == ReadMode::srgb) return 1.0 / 255;
  return trial.sampler.read_mode == ReadMode::normalized ? std::ldexp(0.5, -trial.format.bits) : 0;
}

std::vector<kernels::Channels> run(const Trial& trial, const Resource& resource,
                                   const std::vector<Fetch>& fetches) {
  Texture runtime_texture;
  DriverTexture driver_texture;
  if (trial.driver_style) driver_texture = create_driver_texture(resource, trial.sampler);
  if (!trial.driver_style)
    runtime_texture = create_texture(resource, trial.sampler, trial.view ? &*trial.view : nullptr);
  const hipTextureObject_t texture =
      trial.driver_style ? driver_texture.get() : runtime_texture.get();
  const Buffer<Fetch> inputs(fetches);
  const Buffer<kernels::Channels> results(fetches.size());
  const Launch shape = covering(fetches.size());
  if (trial.type) {
    launch(kernels::fetch_typed, shape, results.data(), inputs.data(), fetches.size(), texture,
           trial.call.function, *trial.type);
  } else {
    launch(trial.kernel, shape, results.data(), inputs.data(), fetches.size(), texture,
           trial.call.function);
  }
  return results.read();
}

std::string text_of(const double* texel) {
  return fmt::format("({:.10g}, {:.10g}, {:.10g}, {:.10g})", texel[0], texel[1], texel[2],
                     texel[3]);
}

void expect_samples(const Trial& trial) {
  if (trial.call.lookup > Lookup::plain) require_extended_sampling();
  const Resource resource(trial.storage, trial.call.shape, trial.format);
  reference::Texture model{
      trial.call.shape.rank(),
      resource.fill(trial.view_format.value_or(trial.format), trial.sampler.read_mode),
      trial.sampler};
  if (trial.view) {
    model.levels.erase(model.levels.begin(), model.levels.begin() + trial.view->firstMipmapLevel);
    for (auto& [extent, texels] : model.levels) {
      texels.erase(texels.begin(),
                   texels.begin() + extent.offset_of({0, 0, trial.view->firstLayer}));
      extent.depth -= trial.view->firstLayer;
    }
  }
  Random random(Resource::kLevels);
  std::vector<Fetch> fetches(by_level(256, 2048, 1 << 18));
  for (Fetch& fetch : fetches) fetch = random_fetch(trial, model, random);
  const auto results = run(trial, resource, fetches);

  Differences differences(trial.call.name, std::source_location::current());
  const int channels = trial.format.channels;
  for (std::size_t i = 0; i < fetches.size(); ++i) {
    const Fetch& f = fetches[i];
    const double* const got = results[i].value;
    const Texel want = expected(trial, model, f);
    const auto near = [&](double a, double b) { return std::abs(a - b) <= tolerance(trial); };
    if (std::equal(got, got + channels, want.begin(), near)) continue;
    differences.add(i, [&] {
      return fmt::format("at ({}, {}, {}), layer {}, level {}, channel {}: got {}, want {}", f.x,
                         f.y, f.z, f.layer, f.level, f.channel, text_of(got), text_of(want.data()));
    });
  }
  differences.report(fetches.size());
}

CONFORMANCE_TABLE(TextureFetch) {
  for (const Function& function : kFunctions) {
    const std::string suite = std::string("T") + (function.name + 1);
    add_test(suite, "ReturnsTheTexel", {covers(function.name)},
             [&function] { expect_samples(Trial(function)); });
    add_test(suite, "StoresTheTexel", {covers(function.name)}, [&function] {
      Trial trial(function);
      trial.kernel = kernels::fetch_by_pointer;
      if (function.function == TextureFunction::tex2DLayered || function.lookup == Lookup::gather) {
        require_arrays();
        trial.kernel =
            load_isolated("texture/overloads").find<kernels::FetchKernel>("fetch_rest_by_pointer");
      }
      expect_samples(trial);
    });
  }
}

// CUDA: without normalized coordinates, wrapping and mirroring are "switched to" clamping.
void addresses(Trial trial, Addressing mode, Filter filter) {
  // Only the axes that exist: NVIDIA would blend a 1D array with a second one's border.
  std::fill_n(trial.sampler.addressing.begin(), trial.call.shape.rank(), mode);
  trial.sampler.filter = filter;
  for (const bool normalized : {false, true}) {
    SCOPED_TRACE(normalized ? "normalized coordinates" : "coordinates in texels");
    trial.sampler.normalized_coordinates = normalized;
    expect_samples(trial);
  }
}

CONFORMANCE_TABLE(TextureAddressing) {
  const std::pair<const char*, Addressing> modes[]{{"Wraps", Addressing::wrap},
                                                   {"Clamps", Addressing::clamp},
                                                   {"Mirrors", Addressing::mirror},
                                                   {"HasABorder", Addressing::border}};
  std::vector<std::pair<std::string, Trial>> trials;
  for (const auto& [name, shape] : array_shapes()) {
    if (shape.is_cubemap()) continue;
    trials.emplace_back(name, Trial("tex" + name)).second.call.shape = shape;
  }
  trials.emplace_back("PitchedMemory", trials[1].second).second.storage = Storage::pitched;
  for (const auto& [place, trial] : trials) {
    for (const auto& [verb, mode] : modes) {
      for (const Filter filter : {Filter::point, Filter::linear}) {
        add_test(filter == Filter::point ? "TexturePointSampling" : "TextureLinearFiltering",
                 fmt::format("{}In{}", verb, place),
                 {covers("hipCreateTextureObject", trial.call.name)},
                 [trial = trial, mode = mode, filter] { addresses(trial, mode, filter); });
      }
    }
  }
}

// In arrays and in linear memory, as the scalar type and as each vector type.
void reads_format(TexelFormat type, ReadMode mode) {
  for (const char* function : {"tex2D", "tex1Dfetch"}) {
    for (const int lanes : {0, 1, 2, 4}) {
      SCOPED_TRACE(lanes == 0 ? "as a scalar" : fmt::format("as a vector of {}", lanes));
      Trial trial(function);
      trial.format = {type.kind, type.bits, std::max(lanes, 1)};
      trial.sampler.read_mode = mode;
      trial.type = element_type(mode == ReadMode::element ? type : TexelFormat{}, lanes);
      expect_samples(trial);
    }
  }
}

CONFORMANCE_TABLE(TextureFormat) {
  const Trait covered = covers("hipCreateTextureObject", "tex2D", "tex1Dfetch");
  for (const TexelFormat type : channel_types()) {
    add_test("TextureFormat", "Reads" + channel_name(type), {covered},
             [type] { reads_format(type, ReadMode::element); });
    if (type.kind == ChannelKind::real || type.bits == 32) continue;
    add_test("TextureFormat", "Normalizes" + channel_name(type), {covered},
             [type] { reads_format(type, ReadMode::normalized); });
  }
}

void filter_colours(Trial& trial) {
  trial.format = kColour;
  trial.sampler = {.addressing = {Addressing::mirror, Addressing::mirror, Addressing::mirror},
                   .filter = Filter::linear,
                   .read_mode = ReadMode::normalized,
                   .normalized_coordinates = true};
}

CONFORMANCE_TABLE(TextureSettings) {
  const auto add = [](const char* promise, const char* function, void (*adjust)(Trial&)) {
    Trial trial(function);
    adjust(trial);
    const char* const creator =
        trial.driver_style ? "hipTexObjectCreate" : "hipCreateTextureObject";
    add_test("TextureSettings", promise, {covers(creator, function)},
             [trial] { expect_samples(trial); });
  };
  add("EachAxisHasItsOwnAddressing", "tex3D", [](Trial& t) {
    t.sampler = {.addressing = {Addressing::wrap, Addressing::clamp, Addressing::mirror},
                 .normalized_coordinates = true};
  });
  add("TheBorderHasItsColour", "tex2D", [](Trial& t) {
    t.sampler = {.addressing = {Addressing::border, Addressing::border},
                 .border = {0.25, 0.5, 0.75, 1}};
  });
  add("NormalizedIntegersAreFiltered", "tex2D", filter_colours);
  add("SrgbBecomesLinear", "tex2D", [](Trial& t) {
    t.format = kColour;
    t.sampler.read_mode = ReadMode::srgb;
  });
  add("LevelsAreBlended", "tex2DLod", [](Trial& t) { t.sampler.level_filter = Filter::linear; });
  add("LevelsAreClamped", "tex2DLod", [](Trial& t) {
    t.sampler.min_level = 1;
    t.sampler.max_level = 2;
  });
  add("LevelsAreBiased", "tex2DGrad", [](Trial& t) { t.sampler.level_bias = 1; });
  add("AViewChangesTheFormat", "tex2D", [](Trial& t) {
    t.format = kColour;
    t.view = whole_view<hipResourceViewDesc>(t.call.shape, hipResViewFormatSignedChar4);
    t.view_format = {ChannelKind::signed_integer, 8, 4};
    t.sampler.read_mode = ReadMode::normalized;
  });
  add("AViewStartsAtItsFirstLayer", "tex2DLayered", [](Trial& t) {
    t.view = whole_view<hipResourceViewDesc>(t.call.shape, hipResViewFormatFloat4);
    t.view->firstLayer = 2;
  });
  add("AViewStartsAtItsFirstLevel", "tex2DLod", [](Trial& t) {
    t.view = whole_view<hipResourceViewDesc>(t.call.shape, hipResViewFormatFloat4);
    t.view->firstMipmapLevel = 1;
    t.view->lastMipmapLevel = Resource::kLevels - 1;
    t.sampler.max_level = Resource::kLevels - 2;
  });
  add("DriverStyleFiltersAnArray", "tex2D", [](Trial& t) {
    filter_colours(t);
    t.driver_style = true;
  });
  add("DriverStyleReadsIntegersFromLinearMemory", "tex1Dfetch", [](Trial& t) {
    t.format = kColour;
    t.type = element_type(kColour, 4);
    t.driver_style = true;
  });
}

}  // namespace
}  // namespace hipcts
