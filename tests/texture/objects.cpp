#include <unistd.h>

#include <fstream>

#include "common/hip/memory_capabilities.h"
#include "tests/texture/texture.h"

// Texture and surface objects as the host sees them. Nothing here samples.
namespace hipcts {
namespace {

using Reals = std::vector<float>;
using Words = std::vector<std::uint64_t>;

template <typename... Parts>
Words words_of(Parts... parts) {
  const auto word = []<typename T>(T part) {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<std::uint64_t>(part);
    } else {
      return static_cast<std::uint64_t>(part);
    }
  };
  return {word(parts)...};
}

// Only the members that the type of resource gives a meaning, in the order of their declaration.
Words fields_of(const hipResourceDesc& d) {
  const auto& [address, c, width, height, pitch] = d.res.pitch2D;
  if (d.resType == hipResourceTypePitch2D) {
    return words_of(d.resType, address, c.x, c.y, c.z, c.w, c.f, width, height, pitch);
  }
  if (d.resType == hipResourceTypeLinear) {
    return words_of(d.resType, address, c.x, c.y, c.z, c.w, c.f, d.res.linear.sizeInBytes);
  }
  return words_of(d.resType, d.res.array.array);
}

Words fields_of(const HIP_RESOURCE_DESC& d) {
  const auto& [address, format, channels, width, height, pitch] = d.res.pitch2D;
  if (d.resType == HIP_RESOURCE_TYPE_PITCH2D) {
    return words_of(d.resType, address, format, channels, width, height, pitch);
  }
  if (d.resType == HIP_RESOURCE_TYPE_LINEAR) {
    return words_of(d.resType, address, format, channels, d.res.linear.sizeInBytes);
  }
  return words_of(d.resType, d.res.array.hArray);
}

template <typename View>
Words fields_of_view(const View& v) {
  return words_of(v.format, v.width, v.height, v.depth, v.firstMipmapLevel, v.lastMipmapLevel,
                  v.firstLayer, v.lastLayer);
}

template <typename Descriptor>
void expect_same_sampling(const Descriptor& got, const Descriptor& want) {
  const auto modes = [](const Descriptor& d) {
    return words_of(d.addressMode[0], d.addressMode[1], d.addressMode[2], d.filterMode,
                    d.mipmapFilterMode);
  };
  const auto levels = [](const Descriptor& d) {
    return Reals{d.mipmapLevelBias, d.minMipmapLevelClamp, d.maxMipmapLevelClamp};
  };
  const auto border = [](const Descriptor& d) { return Reals(d.borderColor, d.borderColor + 4); };
  expect_values("address modes and filters", modes(got), modes(want));
  expect_values("bias and clamps", levels(got), levels(want));
  // CUDA: the colour is "set only when the addressing mode" is that of a border.
  if (want.borderColor[0] != 0) expect_values("border colour", border(got), border(want));
}

void gives_resources_back(Storage storage, const ArrayShape& shape) {
  for (const TexelFormat format : texel_formats()) {
    const Resource resource(storage, shape, format);
    const Texture texture = create_texture(resource, {.normalized_coordinates = shape.height != 0});
    auto got = poisoned<hipResourceDesc>();
    REQUIRE_HIP(hipGetTextureObjectResourceDesc(&got, texture));
    expect_values("members of hipResourceDesc", fields_of(got), fields_of(resource.descriptor()));
  }
}

void gives_driver_resources_back(Storage storage, const ArrayShape& shape) {
  for (const TexelFormat format : texel_formats()) {
    const Resource resource(storage, shape, format);
    const DriverTexture texture =
        create_driver_texture(resource, {.normalized_coordinates = shape.height != 0});
    auto got = poisoned<HIP_RESOURCE_DESC>();
    REQUIRE_HIP(hipTexObjectGetResourceDesc(&got, texture));
    expect_values("members of HIP_RESOURCE_DESC", fields_of(got),
                  fields_of(resource.driver_descriptor()));
  }
}

CONFORMANCE_TABLE(TextureResources) {
  const std::tuple<std::string, Storage, ArrayShape> rows[]{
      {"Array", Storage::array, {19, 11}},
      {"MipmappedArray", Storage::mipmaps, {19, 11}},
      {"LinearMemory", Storage::linear, {301}},
      {"PitchedMemory", Storage::pitched, {19, 11}}};
  for (const auto& [name, storage, shape] : rows) {
    add_test("TextureObject", "GivesBackIts" + name,
             {covers("hipCreateTextureObject", "hipGetTextureObjectResourceDesc",
                     "hipDestroyTextureObject")},
             [storage = storage, shape = shape] { gives_resources_back(storage, shape); });
    add_test("TexObject", "GivesBackIts" + name,
             {covers("hipTexObjectCreate", "hipTexObjectGetResourceDesc", "hipTexObjectDestroy")},
             [storage = storage, shape = shape] { gives_driver_resources_back(storage, shape); });
  }
}

// Another object is made before the first is asked, so they must not share anything.
void gives_sampling_back(const Sampler& sampler) {
  const Resource resource(Storage::array, {19, 11}, kColour);
  const Texture texture = create_texture(resource, sampler);
  const Texture other = create_texture(resource, {.addressing = {Addressing::border}});
  auto got = poisoned<hipTextureDesc>();
  REQUIRE_HIP(hipGetTextureObjectTextureDesc(&got, texture.get()));
  const hipTextureDesc want = texture_descriptor(sampler);
  expect_same_sampling(got, want);
  expect_values("readMode, sRGB and normalizedCoords",
                words_of(got.readMode, got.sRGB, got.normalizedCoords),
                words_of(want.readMode, want.sRGB, want.normalizedCoords));
}

void gives_driver_sampling_back(const Sampler& sampler) {
  const Resource resource(Storage::array, {19, 11}, kColour);
  const DriverTexture texture = create_driver_texture(resource, sampler);
  auto got = poisoned<HIP_TEXTURE_DESC>();
  REQUIRE_HIP(hipTexObjectGetTextureDesc(&got, texture));
  const HIP_TEXTURE_DESC want = driver_texture_descriptor(sampler);
  expect_same_sampling(got, want);
  EXPECT_EQ(got.flags, want.flags);
}

CONFORMANCE_TABLE(TextureSamplers) {
  const std::pair<std::string, Sampler> rows[]{
      {"Defaults", {}},
      {"Addressing",
       {.addressing = {Addressing::wrap, Addressing::mirror, Addressing::border},
        .normalized_coordinates = true}},
      {"BorderColour",
       {.addressing = {Addressing::border, Addressing::border, Addressing::border},
        .border = {0.25, 0.5, 0.75, 1}}},
      {"Filter", {.filter = Filter::linear, .read_mode = ReadMode::normalized}},
      {"Srgb", {.read_mode = ReadMode::srgb}},
      {"LevelClamps", {.level_filter = Filter::linear, .min_level = 1, .max_level = 2.5}},
      {"LevelBias", {.level_bias = 1.5}}};
  for (const auto& [name, sampler] : rows) {
    add_test("TextureObject", "GivesBackIts" + name, {covers("hipGetTextureObjectTextureDesc")},
             [sampler = sampler] { gives_sampling_back(sampler); });
    add_test("TexObject", "GivesBackIts" + name, {covers("hipTexObjectGetTextureDesc")},
             [sampler = sampler] { gives_driver_sampling_back(sampler); });
  }
}

CONFORMANCE_TEST(TextureObject, LeavesItsArrayWhenDestroyed, covers("hipDestroyTextureObject"),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const Array array = allocate_array(kColour, {19, 11});
  const hipResourceDesc source{.resType = hipResourceTypeArray, .res = {.array = {array}}};
  for (const ReadMode mode : {ReadMode::element, ReadMode::normalized, ReadMode::element}) {
    const hipTextureDesc sampling = texture_descriptor({.read_mode = mode});
    Texture texture;
    REQUIRE_HIP(hipCreateTextureObject(texture.out(), &source, &sampling, nullptr));
    EXPECT_HIP_SUCCESS(hipDestroyTextureObject(texture.release()));
  }
}

std::int64_t resident_bytes() {
  std::int64_t total_pages = 0;
  std::int64_t resident_pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> total_pages >> resident_pages)) {
    throw HarnessError("cannot read /proc/self/statm");
  }
  return resident_pages * sysconf(_SC_PAGESIZE);
}

// A leak grows the process in every round. A cache that fills, or another thread, does so in some.
void expect_no_leak(const std::function<void(const Resource&)>& create_and_destroy) {
  constexpr int kObjects = 256;
  constexpr std::int64_t kBytesAllowedEach = 64;
  const Resource resource(Storage::linear, {64}, kColour);
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int round = 0; round < 8 && least > kObjects * kBytesAllowedEach; ++round) {
    const std::int64_t before = resident_bytes();
    for (int i = 0; i < kObjects; ++i) create_and_destroy(resource);
    least = std::min(least, resident_bytes() - before);
  }
  EXPECT_LE(least / kObjects, kBytesAllowedEach)
      << "bytes that each destroyed object leaves behind";
}

// In a process of their own, where no earlier test has left free memory for a leak to fill.
CONFORMANCE_TEST(TextureObject, GivesItsMemoryBack, covers("hipDestroyTextureObject"),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  expect_no_leak([](const Resource& resource) { create_texture(resource, {}); });
}

CONFORMANCE_TEST(TexObject, GivesItsMemoryBack, covers("hipTexObjectDestroy"), fresh_process(),
                 from_level(Level::standard)) {
  select_test_device();
  expect_no_leak([](const Resource& resource) { create_driver_texture(resource, {}); });
}

CONFORMANCE_TEST(TextureObject, TakesTheGreatestLinearWidthReported,
                 covers("hipDeviceGetTexture1DLinearMaxWidth"), from_level(Level::standard)) {
  require_arrays();
  const hipChannelFormatDesc channels = channel_descriptor(kColour);
  std::size_t width = 0;
  REQUIRE_HIP(linear_texture_max_width(&width, &channels, settings().device));
  ASSERT_GT(width, 0);
  const Resource resource(Storage::linear, {width}, kColour);
  create_texture(resource, {});
}

constexpr ArrayShape kLayers{19, 11, 5, hipArrayLayered};

CONFORMANCE_TEST(TextureObject, GivesBackItsView, covers("hipGetTextureObjectResourceViewDesc")) {
  const Resource resource(Storage::array, kLayers, kColour);
  auto view = whole_view<hipResourceViewDesc>(kLayers, hipResViewFormatSignedChar4);
  view.firstLayer = 1;
  const Texture texture = create_texture(resource, {}, &view);
  auto got = poisoned<hipResourceViewDesc>();
  REQUIRE_HIP(hipGetTextureObjectResourceViewDesc(&got, texture.get()));
  expect_values("members of the view", fields_of_view(got), fields_of_view(view));
}

CONFORMANCE_TEST(TexObject, GivesBackItsView, covers("hipTexObjectGetResourceViewDesc")) {
  const Resource resource(Storage::array, kLayers, kColour);
  auto view = whole_view<HIP_RESOURCE_VIEW_DESC>(kLayers, kSignedBytesView);
  view.firstLayer = 1;
  const DriverTexture texture = create_driver_texture(resource, {}, &view);
  auto got = poisoned<HIP_RESOURCE_VIEW_DESC>();
  REQUIRE_HIP(hipTexObjectGetResourceViewDesc(&got, texture));
  expect_values("members of the view", fields_of_view(got), fields_of_view(view));
}

CONFORMANCE_TEST(SurfaceObject, IsNewEachTimeAndLeavesItsArray,
                 covers("hipCreateSurfaceObject", "hipDestroySurfaceObject")) {
  const Resource resource(Storage::array, {19, 11, 0, hipArraySurfaceLoadStore});
  const hipResourceDesc source = resource.descriptor();
  std::array<Surface, 2> surfaces;
  for (Surface& surface : surfaces) REQUIRE_HIP(hipCreateSurfaceObject(surface.out(), &source));
  EXPECT_NE(surfaces[0].get(), surfaces[1].get());
  for (Surface& surface : surfaces) EXPECT_HIP_SUCCESS(hipDestroySurfaceObject(surface.release()));
  EXPECT_EQ(to_string(extent_of(source.res.array.array)), to_string(resource.shape.extent()));
}

// Freeing these any sooner would wipe the last error of the call that is given them.
const Resource& lasting(Storage storage) {
  static std::array<const Resource*, 4> resources{};
  const Resource*& resource = resources.at(static_cast<int>(storage));
  if (resource == nullptr)
    resource = new Resource(storage, {16, storage == Storage::linear ? 0U : 8U});
  return *resource;
}

hipTextureObject_t lasting_texture() {
  static hipTextureObject_t const texture = create_texture(lasting(Storage::array), {}).release();
  return texture;
}

// The arguments of a call that would succeed.
struct Creation {
  explicit Creation(Storage storage) : source(lasting(storage).descriptor()) {}
  hipError_t make() const {
    return hipCreateTextureObject(output, source_given, sampling_given, nullptr);
  }

  hipResourceDesc source;
  hipTextureDesc sampling = texture_descriptor({});
  hipTextureObject_t* output = unread_output<hipTextureObject_t>();
  const hipResourceDesc* source_given = &source;
  const hipTextureDesc* sampling_given = &sampling;
};

BadCall bad_creation(const char* flaw, Storage storage, void (*spoil)(Creation&)) {
  return {"hipCreateTextureObject", flaw, {hipErrorInvalidValue}, [storage, spoil] {
            Creation creation(storage);
            spoil(creation);
            return creation.make();
          }};
}

hipError_t create_surface_from(const hipResourceDesc& source) {
  return hipCreateSurfaceObject(unread_output<hipSurfaceObject_t>(), &source);
}

CONFORMANCE_TABLE(TextureArguments) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_array{hipErrorInvalidValue, hipErrorInvalidHandle};
  std::vector<BadCall> rows{
      bad_creation("NullOutput", Storage::array, [](Creation& c) { c.output = nullptr; }),
      bad_creation("NullResource", Storage::array, [](Creation& c) { c.source_given = nullptr; }),
      bad_creation("NullSampling", Storage::array, [](Creation& c) { c.sampling_given = nullptr; }),
      bad_creation("AMisalignedAddress", Storage::linear,
                   [](Creation& c) {
                     c.source.res.linear.devPtr =
                         static_cast<char*>(c.source.res.linear.devPtr) + 16;
                   }),
      bad_creation("AMisalignedPitch", Storage::pitched,
                   [](Creation& c) { c.source.res.pitch2D.pitchInBytes -= 16; }),
      {"hipTexObjectCreate", "NullDescriptors", invalid,
       [] {
         return hipTexObjectCreate(unread_output<hipTextureObject_t>(), nullptr, nullptr, nullptr);
       }},
      {"hipCreateSurfaceObject", "NullResource", invalid,
       [] { return hipCreateSurfaceObject(unread_output<hipSurfaceObject_t>(), nullptr); }},
      {"hipCreateSurfaceObject", "NullArray", no_array,
       [] { return create_surface_from({.resType = hipResourceTypeArray, .res = {}}); }},
      {"hipCreateSurfaceObject", "LinearMemory", invalid,
       [] { return create_surface_from(lasting(Storage::linear).descriptor()); }}};
#define GETTER(function, Output)                                                                \
  rows.push_back(                                                                               \
      {#function, "NullOutput", invalid, [] { return function(nullptr, lasting_texture()); }}); \
  rows.push_back({#function, "NullObject", invalid,                                             \
                  [] { return function(unread_output<Output>(), hipTextureObject_t{}); }})
  GETTER(hipGetTextureObjectResourceDesc, hipResourceDesc);
  GETTER(hipGetTextureObjectTextureDesc, hipTextureDesc);
  GETTER(hipGetTextureObjectResourceViewDesc, hipResourceViewDesc);
  GETTER(hipTexObjectGetResourceDesc, HIP_RESOURCE_DESC);
  GETTER(hipTexObjectGetTextureDesc, HIP_TEXTURE_DESC);
  GETTER(hipTexObjectGetResourceViewDesc, HIP_RESOURCE_VIEW_DESC);
  add_bad_image_calls("TextureArguments", rows);
}

}  // namespace
}  // namespace hipcts
