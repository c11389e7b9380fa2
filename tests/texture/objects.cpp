#include <unistd.h>

#include <fstream>

#include "common/check/bad_calls.h"
#include "common/hip/memory_capabilities.h"
#include "tests/texture/texture.h"

// Texture and surface objects as the host sees them. Nothing here samples.
namespace hipcts {
namespace {

using Floats = std::vector<float>;
using Integers = std::vector<std::uint64_t>;

template <typename... Parts>
Integers as_integers(Parts... parts) {
  const auto integer = []<typename T>(T part) {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<std::uint64_t>(part);
    } else {
      return static_cast<std::uint64_t>(part);
    }
  };
  return {integer(parts)...};
}

// Only the members that the type of resource gives a meaning, in the order of their declaration.
Integers members_of(const hipResourceDesc& d) {
  const auto& [address, c, width, height, pitch] = d.res.pitch2D;
  if (d.resType == hipResourceTypePitch2D) {
    return as_integers(d.resType, address, c.x, c.y, c.z, c.w, c.f, width, height, pitch);
  }
  if (d.resType == hipResourceTypeLinear) {
    return as_integers(d.resType, address, c.x, c.y, c.z, c.w, c.f, d.res.linear.sizeInBytes);
  }
  return as_integers(d.resType, d.res.array.array);
}

Integers members_of(const HIP_RESOURCE_DESC& d) {
  const auto& [address, format, channels, width, height, pitch] = d.res.pitch2D;
  if (d.resType == HIP_RESOURCE_TYPE_PITCH2D) {
    return as_integers(d.resType, address, format, channels, width, height, pitch);
  }
  if (d.resType == HIP_RESOURCE_TYPE_LINEAR) {
    return as_integers(d.resType, address, format, channels, d.res.linear.sizeInBytes);
  }
  return as_integers(d.resType, d.res.array.hArray);
}

template <typename View>
Integers members_of_view(const View& v) {
  return as_integers(v.format, v.width, v.height, v.depth, v.firstMipmapLevel, v.lastMipmapLevel,
                     v.firstLayer, v.lastLayer);
}

template <typename Descriptor>
void expect_same_sampling(const Descriptor& got, const Descriptor& want) {
  const auto modes = [](const Descriptor& d) {
    return as_integers(d.addressMode[0], d.addressMode[1], d.addressMode[2], d.filterMode,
                       d.mipmapFilterMode);
  };
  const auto levels = [](const Descriptor& d) {
    return Floats{d.mipmapLevelBias, d.minMipmapLevelClamp, d.maxMipmapLevelClamp};
  };
  const auto border = [](const Descriptor& d) { return Floats(d.borderColor, d.borderColor + 4); };
  expect_values("address modes and filters", modes(got), modes(want));
  expect_values("bias and clamps", levels(got), levels(want));
  // CUDA: the colour is "set only when the addressing mode" is that of a border.
  if (want.borderColor[0] != 0) expect_values("border colour", border(got), border(want));
}

void expect_resource_desc(hipResourceType type, const ArrayShape& shape) {
  for (const TexelFormat format : texel_formats()) {
    const Resource resource(type, shape, format);
    const Texture texture = create_texture(resource, {.normalized_coordinates = shape.height != 0});
    auto got = poisoned<hipResourceDesc>();
    REQUIRE_HIP(hipGetTextureObjectResourceDesc(&got, texture));
    expect_values("members of hipResourceDesc", members_of(got), members_of(resource.descriptor()));
  }
}

void expect_driver_resource_desc(hipResourceType type, const ArrayShape& shape) {
  for (const TexelFormat format : texel_formats()) {
    const Resource resource(type, shape, format);
    const DriverTexture texture =
        create_driver_texture(resource, {.normalized_coordinates = shape.height != 0});
    auto got = poisoned<HIP_RESOURCE_DESC>();
    REQUIRE_HIP(hipTexObjectGetResourceDesc(&got, texture));
    expect_values("members of HIP_RESOURCE_DESC", members_of(got),
                  members_of(resource.driver_descriptor()));
  }
}

CONFORMANCE_TABLE(TextureResources) {
  struct Row {
    RowName name;
    hipResourceType type;
    ArrayShape shape;
  };
  const Row rows[]{{"Array", hipResourceTypeArray, kShape2D},
                   {"MipmappedArray", hipResourceTypeMipmappedArray, kShape2D},
                   {"LinearMemory", hipResourceTypeLinear, {.width = 301}},
                   {"PitchedMemory", hipResourceTypePitch2D, kShape2D}};
  for (const Row& row : rows) {
    add_test("TextureObject", "GivesBackIts" + row.name,
             {covers("hipCreateTextureObject", "hipGetTextureObjectResourceDesc",
                     "hipDestroyTextureObject"),
              from_row(row.name),
              promises("hipGetTextureObjectResourceDesc gives the descriptor that the object was "
                       "created with.",
                       hip_api("hipGetTextureObjectResourceDesc"))},
             [row] { expect_resource_desc(row.type, row.shape); });
    add_test(
        "TexObject", "GivesBackIts" + row.name,
        {covers("hipTexObjectCreate", "hipTexObjectGetResourceDesc", "hipTexObjectDestroy"),
         from_row(row.name),
         promises(
             "hipTexObjectGetResourceDesc gives the descriptor that the object was created with.",
             hip_api("hipTexObjectGetResourceDesc"))},
        [row] { expect_driver_resource_desc(row.type, row.shape); });
  }
}

// Another object is made before the first is asked, so they must not share anything.
void expect_texture_desc(const Sampler& sampler) {
  const Resource resource(hipResourceTypeArray, kShape2D, kUchar4);
  const Texture texture = create_texture(resource, sampler);
  const Texture other = create_texture(resource, {.addressing = {Addressing::border}});
  auto got = poisoned<hipTextureDesc>();
  REQUIRE_HIP(hipGetTextureObjectTextureDesc(&got, texture.get()));
  const hipTextureDesc want = texture_descriptor(sampler);
  expect_same_sampling(got, want);
  expect_values("readMode, sRGB and normalizedCoords",
                as_integers(got.readMode, got.sRGB, got.normalizedCoords),
                as_integers(want.readMode, want.sRGB, want.normalizedCoords));
}

void expect_driver_texture_desc(const Sampler& sampler) {
  const Resource resource(hipResourceTypeArray, kShape2D, kUchar4);
  const DriverTexture texture = create_driver_texture(resource, sampler);
  auto got = poisoned<HIP_TEXTURE_DESC>();
  REQUIRE_HIP(hipTexObjectGetTextureDesc(&got, texture));
  const HIP_TEXTURE_DESC want = driver_texture_descriptor(sampler);
  expect_same_sampling(got, want);
  EXPECT_EQ(got.flags, want.flags);
}

CONFORMANCE_TABLE(TextureSamplers) {
  struct Row {
    RowName name;
    const char* what;
    Sampler sampler;
  };
  const Row rows[]{{"Defaults", "default settings", {}},
                   {"Addressing",
                    "address modes",
                    {.addressing = {Addressing::wrap, Addressing::mirror, Addressing::border},
                     .normalized_coordinates = true}},
                   {"BorderColour",
                    "border colour",
                    {.addressing = {Addressing::border, Addressing::border, Addressing::border},
                     .border = {0.25, 0.5, 0.75, 1}}},
                   {"Filter",
                    "filter and read modes",
                    {.filter = Filter::linear, .read_mode = ReadMode::normalized}},
                   {"Srgb", "sRGB setting", {.read_mode = ReadMode::srgb}},
                   {"LevelClamps",
                    "mipmap filter and clamps",
                    {.level_filter = Filter::linear, .min_level = 1, .max_level = 2.5}},
                   {"LevelBias", "mipmap level bias", {.level_bias = 1.5}}};
  for (const Row& row : rows) {
    add_test(
        "TextureObject", "GivesBackIts" + row.name,
        {covers("hipGetTextureObjectTextureDesc"), from_row(row.name),
         promises(
             fmt::format(
                 "hipGetTextureObjectTextureDesc gives the {} that the object was created with.",
                 row.what),
             hip_api("hipGetTextureObjectTextureDesc"))},
        [row] { expect_texture_desc(row.sampler); });
    add_test(
        "TexObject", "GivesBackIts" + row.name,
        {covers("hipTexObjectGetTextureDesc"), from_row(row.name),
         promises(fmt::format(
                      "hipTexObjectGetTextureDesc gives the {} that the object was created with.",
                      row.what),
                  hip_api("hipTexObjectGetTextureDesc"))},
        [row] { expect_driver_texture_desc(row.sampler); });
  }
}

CONFORMANCE_TEST(
    TextureObject, LeavesItsArrayWhenDestroyed, covers("hipDestroyTextureObject"),
    promises("After hipDestroyTextureObject, the array can back another texture object.",
             hip_api("hipDestroyTextureObject") + hip_api("hipFreeArray")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const Array array = allocate_array(kUchar4, kShape2D);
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
  const Resource resource(hipResourceTypeLinear, {.width = 64}, kUchar4);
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
CONFORMANCE_TEST(
    TextureObject, GivesItsMemoryBack, covers("hipDestroyTextureObject"),
    promises("Creating and destroying texture objects does not grow the process's memory.",
             document("no document; hipDestroyTextureObject destroys the object")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  expect_no_leak([](const Resource& resource) { create_texture(resource, {}); });
}

CONFORMANCE_TEST(
    TexObject, GivesItsMemoryBack, covers("hipTexObjectDestroy"),
    promises("hipTexObjectCreate and hipTexObjectDestroy in turn do not grow the process's memory.",
             document("no document; hipTexObjectDestroy destroys the object")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  expect_no_leak([](const Resource& resource) { create_driver_texture(resource, {}); });
}

CONFORMANCE_TEST(
    TextureObject, TakesTheGreatestLinearWidthReported,
    covers("hipDeviceGetTexture1DLinearMaxWidth"),
    promises(
        "A texture over linear memory can be as wide as hipDeviceGetTexture1DLinearMaxWidth says.",
        hip_api("hipDeviceGetTexture1DLinearMaxWidth")),
    from_level(Level::standard)) {
  require_arrays();
  const hipChannelFormatDesc channels = channel_descriptor(kUchar4);
  std::size_t width = 0;
  REQUIRE_HIP(linear_texture_max_width(&width, &channels, settings().device));
  ASSERT_GT(width, 0);
  const Resource resource(hipResourceTypeLinear, {.width = width}, kUchar4);
  create_texture(resource, {});
}

constexpr ArrayShape kLayers{.width = 19, .height = 11, .depth = 5, .flags = hipArrayLayered};

CONFORMANCE_TEST(
    TextureObject, GivesBackItsView, covers("hipGetTextureObjectResourceViewDesc"),
    promises("hipGetTextureObjectResourceViewDesc gives the view that the object was created with.",
             hip_api("hipGetTextureObjectResourceViewDesc"))) {
  const Resource resource(hipResourceTypeArray, kLayers, kUchar4);
  auto view = whole_view<hipResourceViewDesc>(kLayers, hipResViewFormatSignedChar4);
  view.firstLayer = 1;
  const Texture texture = create_texture(resource, {}, &view);
  auto got = poisoned<hipResourceViewDesc>();
  REQUIRE_HIP(hipGetTextureObjectResourceViewDesc(&got, texture.get()));
  expect_values("members of the view", members_of_view(got), members_of_view(view));
}

CONFORMANCE_TEST(
    TexObject, GivesBackItsView, covers("hipTexObjectGetResourceViewDesc"),
    promises("hipTexObjectGetResourceViewDesc gives the view that the object was created with.",
             hip_api("hipTexObjectGetResourceViewDesc"))) {
  const Resource resource(hipResourceTypeArray, kLayers, kUchar4);
  auto view = whole_view<HIP_RESOURCE_VIEW_DESC>(kLayers, kSignedBytesView);
  view.firstLayer = 1;
  const DriverTexture texture = create_driver_texture(resource, {}, &view);
  auto got = poisoned<HIP_RESOURCE_VIEW_DESC>();
  REQUIRE_HIP(hipTexObjectGetResourceViewDesc(&got, texture));
  expect_values("members of the view", members_of_view(got), members_of_view(view));
}

CONFORMANCE_TEST(
    SurfaceObject, IsNewEachTimeAndLeavesItsArray,
    covers("hipCreateSurfaceObject", "hipDestroySurfaceObject"),
    promises(
        "Two surface objects of one array have different handles, and the array outlives them.",
        hip_api("hipCreateSurfaceObject") + hip_api("hipDestroySurfaceObject"))) {
  const Resource resource(hipResourceTypeArray,
                          {.width = 19, .height = 11, .flags = hipArraySurfaceLoadStore});
  const hipResourceDesc source = resource.descriptor();
  std::array<Surface, 2> surfaces;
  for (Surface& surface : surfaces) REQUIRE_HIP(hipCreateSurfaceObject(surface.out(), &source));
  EXPECT_NE(surfaces[0].get(), surfaces[1].get());
  for (Surface& surface : surfaces) EXPECT_HIP_SUCCESS(hipDestroySurfaceObject(surface.release()));
  EXPECT_EQ(to_string(extent_of(source.res.array.array)), to_string(resource.shape.extent()));
}

// Freeing these any sooner would wipe the last error of the call that is given them.
const Resource& never_freed_resource(hipResourceType type) {
  static std::array<const Resource*, 4> resources{};
  const Resource*& resource = resources.at(static_cast<int>(type));
  if (resource == nullptr)
    resource = new Resource(type, {.width = 16, .height = type == hipResourceTypeLinear ? 0U : 8U});
  return *resource;
}

hipTextureObject_t never_freed_texture() {
  static hipTextureObject_t const texture =
      create_texture(never_freed_resource(hipResourceTypeArray), {}).release();
  return texture;
}

hipError_t create_texture_from(const hipResourceDesc& source) {
  const hipTextureDesc sampling = texture_descriptor({});
  return hipCreateTextureObject(unread_output<hipTextureObject_t>(), &source, &sampling, nullptr);
}

hipError_t create_surface_from(const hipResourceDesc& source) {
  return hipCreateSurfaceObject(unread_output<hipSurfaceObject_t>(), &source);
}

CONFORMANCE_TABLE(TextureArguments) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors bad_argument = errors::invalid_texture_argument();
  const Errors no_array{hipErrorInvalidValue, hipErrorInvalidHandle};
  const std::vector<BadCall> rows{
      {"hipCreateTextureObject", "NullOutput", bad_argument,
       [] {
         const hipResourceDesc source = never_freed_resource(hipResourceTypeArray).descriptor();
         const hipTextureDesc sampling = texture_descriptor({});
         return hipCreateTextureObject(nullptr, &source, &sampling, nullptr);
       }},
      {"hipCreateTextureObject", "NullResource", bad_argument,
       [] {
         const hipTextureDesc sampling = texture_descriptor({});
         return hipCreateTextureObject(unread_output<hipTextureObject_t>(), nullptr, &sampling,
                                       nullptr);
       }},
      {"hipCreateTextureObject", "NullSampling", bad_argument,
       [] {
         const hipResourceDesc source = never_freed_resource(hipResourceTypeArray).descriptor();
         return hipCreateTextureObject(unread_output<hipTextureObject_t>(), &source, nullptr,
                                       nullptr);
       }},
      {"hipCreateTextureObject", "AMisalignedAddress", bad_argument,
       [] {
         hipResourceDesc source = never_freed_resource(hipResourceTypeLinear).descriptor();
         source.res.linear.devPtr = static_cast<char*>(source.res.linear.devPtr) + 16;
         return create_texture_from(source);
       }},
      {"hipCreateTextureObject", "AMisalignedPitch", bad_argument,
       [] {
         hipResourceDesc source = never_freed_resource(hipResourceTypePitch2D).descriptor();
         source.res.pitch2D.pitchInBytes -= 16;
         return create_texture_from(source);
       }},
      {"hipTexObjectCreate", "NullDescriptors", invalid,
       [] {
         return hipTexObjectCreate(unread_output<hipTextureObject_t>(), nullptr, nullptr, nullptr);
       }},
      {"hipCreateSurfaceObject", "NullResource", invalid,
       [] { return hipCreateSurfaceObject(unread_output<hipSurfaceObject_t>(), nullptr); }},
      {"hipCreateSurfaceObject", "NullArray", no_array,
       [] { return create_surface_from({.resType = hipResourceTypeArray, .res = {}}); }},
      {"hipCreateSurfaceObject", "LinearMemory", invalid,
       [] {
         return create_surface_from(never_freed_resource(hipResourceTypeLinear).descriptor());
       }},
      {"hipGetTextureObjectResourceDesc", "NullOutput", invalid,
       [] { return hipGetTextureObjectResourceDesc(nullptr, never_freed_texture()); }},
      {"hipGetTextureObjectResourceDesc", "NullObject", invalid,
       [] {
         return hipGetTextureObjectResourceDesc(unread_output<hipResourceDesc>(),
                                                hipTextureObject_t{});
       }},
      {"hipGetTextureObjectTextureDesc", "NullOutput", invalid,
       [] { return hipGetTextureObjectTextureDesc(nullptr, never_freed_texture()); }},
      {"hipGetTextureObjectTextureDesc", "NullObject", invalid,
       [] {
         return hipGetTextureObjectTextureDesc(unread_output<hipTextureDesc>(),
                                               hipTextureObject_t{});
       }},
      {"hipGetTextureObjectResourceViewDesc", "NullOutput", invalid,
       [] { return hipGetTextureObjectResourceViewDesc(nullptr, never_freed_texture()); }},
      {"hipGetTextureObjectResourceViewDesc", "NullObject", invalid,
       [] {
         return hipGetTextureObjectResourceViewDesc(unread_output<hipResourceViewDesc>(),
                                                    hipTextureObject_t{});
       }},
      {"hipDeviceGetTexture1DLinearMaxWidth",
       "OrdinalPastTheLast",
       {hipErrorInvalidDevice, hipErrorInvalidValue},
       [] {
         const hipChannelFormatDesc channels = channel_descriptor(kUchar4);
         return linear_texture_max_width(unread_output<std::size_t>(), &channels, device_count());
       }},
      {"hipTexObjectGetResourceDesc", "NullOutput", invalid,
       [] { return hipTexObjectGetResourceDesc(nullptr, never_freed_texture()); }},
      {"hipTexObjectGetResourceDesc", "NullObject", invalid,
       [] {
         return hipTexObjectGetResourceDesc(unread_output<HIP_RESOURCE_DESC>(),
                                            hipTextureObject_t{});
       }},
      {"hipTexObjectGetTextureDesc", "NullOutput", invalid,
       [] { return hipTexObjectGetTextureDesc(nullptr, never_freed_texture()); }},
      {"hipTexObjectGetTextureDesc", "NullObject", invalid,
       [] {
         return hipTexObjectGetTextureDesc(unread_output<HIP_TEXTURE_DESC>(), hipTextureObject_t{});
       }},
      {"hipTexObjectGetResourceViewDesc", "NullOutput", invalid,
       [] { return hipTexObjectGetResourceViewDesc(nullptr, never_freed_texture()); }},
      {"hipTexObjectGetResourceViewDesc", "NullObject", invalid, [] {
         return hipTexObjectGetResourceViewDesc(unread_output<HIP_RESOURCE_VIEW_DESC>(),
                                                hipTextureObject_t{});
       }}};
  add_bad_image_calls("TextureArguments", rows);
}

}  // namespace
}  // namespace hipcts
