#include "kernels/texture/references.h"

#include "common/check/bad_calls.h"
#include "common/hip/memory_capabilities.h"
#include "tests/texture/texture.h"

// Texture references as the host sees them, after CUDA's cuTexRef calls. They are deprecated on
// AMD, and CUDA 12 has none.
#ifdef __HIP_PLATFORM_AMD__

namespace hipcts {
namespace {

constexpr TexelFormat kShort2{.kind = ChannelKind::signed_integer, .bits = 16, .channels = 2};

struct ReferenceModule {
  ReferenceModule() {
    require_arrays();
    module = Module("texture/references");
    REQUIRE_HIP(hipModuleGetTexRef(&in_1d, module, "texture_in_1d"));
    REQUIRE_HIP(hipModuleGetTexRef(&in_2d, module, "texture_in_2d"));
  }

  Module module;
  textureReference* in_1d = nullptr;
  textureReference* in_2d = nullptr;
};

const textureReference* static_reference(int dimensions) {
  require_arrays();
  const textureReference* found = nullptr;
  REQUIRE_HIP(hipGetTextureReference(&found, kernels::static_texture_symbol(dimensions)));
  if (found == nullptr) throw Failure("hipGetTextureReference gave no reference");
  return found;
}

CONFORMANCE_TEST(TextureReference, IsFoundByItsName, covers("hipModuleGetTexRef"),
                 promises("hipModuleGetTexRef finds each of a module's references, and refuses "
                          "unknown names and null.",
                          hip_api("hipModuleGetTexRef"))) {
  const ReferenceModule loaded;
  EXPECT_TRUE(loaded.in_1d != nullptr && loaded.in_2d != nullptr && loaded.in_1d != loaded.in_2d);
  textureReference* other = nullptr;
  EXPECT_HIP_ERROR(hipModuleGetTexRef(&other, loaded.module, "texture_in_3d"), hipErrorNotFound);
  EXPECT_HIP_ERROR(hipModuleGetTexRef(nullptr, loaded.module, "texture_in_1d"),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleGetTexRef(&other, loaded.module, nullptr), hipErrorInvalidValue);
}

CONFORMANCE_TEST(TextureReference, IsFoundByItsSymbol, covers("hipGetTextureReference", "texture"),
                 promises("hipGetTextureReference gives a reference with the declared channels, "
                          "and refuses a null output.",
                          hip_api("hipGetTextureReference"))) {
  EXPECT_EQ(to_string(static_reference(2)->channelDesc), to_string(channel_descriptor(kShort2)));
  EXPECT_HIP_ERROR(hipGetTextureReference(nullptr, kernels::static_texture_symbol(2)),
                   hipErrorInvalidValue);
}

struct FormatAndChannels {
  hipArray_Format format;
  int channels;
};
struct LevelClamps {
  float min;
  float max;
};
struct BorderColor {
  float rgba[4];
};

template <typename Scalar>
std::vector<double> as_numbers(Scalar value) {
  return {static_cast<double>(value)};
}
std::vector<double> as_numbers(FormatAndChannels value) {
  return {static_cast<double>(value.format), static_cast<double>(value.channels)};
}
std::vector<double> as_numbers(LevelClamps clamps) { return {clamps.min, clamps.max}; }
std::vector<double> as_numbers(BorderColor color) {
  return std::vector<double>(std::begin(color.rgba), std::end(color.rgba));
}

template <typename Value>
struct SetterAndGetter {
  RowName setter;
  const char* getter;
  hipError_t (*set)(textureReference*, Value);
  hipError_t (*get)(const textureReference*, Value*);
  std::vector<Value> values;
};

template <typename Value>
void expect_gets_what_was_set(const SetterAndGetter<Value>& row) {
  const ReferenceModule loaded;
  for (const Value value : row.values) {
    require_success(row.set(loaded.in_2d, value), row.setter);
    auto got = poisoned<Value>();
    expect_success(row.get(loaded.in_2d, &got), row.getter);
    expect_values(row.getter, as_numbers(got), as_numbers(value));
  }
  expect_error(row.set(nullptr, row.values[0]), {hipErrorInvalidValue}, row.setter);
  expect_error(row.get(nullptr, unread_output<Value>()), {hipErrorInvalidValue}, row.getter);
}

template <typename Value>
void add_setting_test(const SetterAndGetter<Value>& row) {
  add_test("TextureReference", "GivesBackIts" + row.setter.substr(std::strlen("hipTexRefSet")),
           {covers(row.setter, row.getter), from_row(row.setter),
            promises(fmt::format("{} gives what {} set, and both refuse a null reference.",
                                 row.getter, row.setter),
                     hip_api(row.setter) + hip_api(row.getter))},
           [row] { expect_gets_what_was_set(row); });
}

CONFORMANCE_TABLE(TextureReferenceSettings) {
  add_setting_test<hipTextureAddressMode>(
      {.setter = "hipTexRefSetAddressMode",
       .getter = "hipTexRefGetAddressMode",
       .set = [](textureReference* t,
                 hipTextureAddressMode mode) { return hipTexRefSetAddressMode(t, 1, mode); },
       .get = [](const textureReference* t,
                 hipTextureAddressMode* mode) { return hipTexRefGetAddressMode(mode, t, 1); },
       .values = {hipAddressModeMirror, hipAddressModeBorder}});
  add_setting_test<hipTextureFilterMode>(
      {.setter = "hipTexRefSetFilterMode",
       .getter = "hipTexRefGetFilterMode",
       .set = [](textureReference* t,
                 hipTextureFilterMode mode) { return hipTexRefSetFilterMode(t, mode); },
       .get = [](const textureReference* t,
                 hipTextureFilterMode* mode) { return hipTexRefGetFilterMode(mode, t); },
       .values = {hipFilterModeLinear, hipFilterModePoint}});
  add_setting_test<hipTextureFilterMode>(
      {.setter = "hipTexRefSetMipmapFilterMode",
       .getter = "hipTexRefGetMipmapFilterMode",
       .set = [](textureReference* t,
                 hipTextureFilterMode mode) { return hipTexRefSetMipmapFilterMode(t, mode); },
       .get = [](const textureReference* t,
                 hipTextureFilterMode* mode) { return hipTexRefGetMipmapFilterMode(mode, t); },
       .values = {hipFilterModeLinear, hipFilterModePoint}});
  add_setting_test<unsigned>(
      {.setter = "hipTexRefSetFlags",
       .getter = "hipTexRefGetFlags",
       .set = [](textureReference* t, unsigned flags) { return hipTexRefSetFlags(t, flags); },
       .get = [](const textureReference* t,
                 unsigned* flags) { return hipTexRefGetFlags(flags, t); },
       .values = {HIP_TRSF_NORMALIZED_COORDINATES | HIP_TRSF_SRGB, HIP_TRSF_READ_AS_INTEGER}});
  add_setting_test<FormatAndChannels>(
      {.setter = "hipTexRefSetFormat",
       .getter = "hipTexRefGetFormat",
       .set =
           [](textureReference* t, FormatAndChannels value) {
             return hipTexRefSetFormat(t, value.format, value.channels);
           },
       .get =
           [](const textureReference* t, FormatAndChannels* value) {
             return hipTexRefGetFormat(&value->format, &value->channels, t);
           },
       .values = {{.format = HIP_AD_FORMAT_SIGNED_INT8, .channels = 4},
                  {.format = HIP_AD_FORMAT_HALF, .channels = 2}}});
  add_setting_test<int>(
      {.setter = "hipTexRefSetMaxAnisotropy",
       .getter = "hipTexRefGetMaxAnisotropy",
       .set = [](textureReference* t, int ratio) { return hipTexRefSetMaxAnisotropy(t, ratio); },
       .get = [](const textureReference* t,
                 int* ratio) { return hipTexRefGetMaxAnisotropy(ratio, t); },
       .values = {16, 1}});
  add_setting_test<float>(
      {.setter = "hipTexRefSetMipmapLevelBias",
       .getter = "hipTexRefGetMipmapLevelBias",
       .set = [](textureReference* t, float bias) { return hipTexRefSetMipmapLevelBias(t, bias); },
       .get = [](const textureReference* t,
                 float* bias) { return hipTexRefGetMipmapLevelBias(bias, t); },
       .values = {2.5, -1}});
  add_setting_test<LevelClamps>(
      {.setter = "hipTexRefSetMipmapLevelClamp",
       .getter = "hipTexRefGetMipmapLevelClamp",
       .set =
           [](textureReference* t, LevelClamps clamps) {
             return hipTexRefSetMipmapLevelClamp(t, clamps.min, clamps.max);
           },
       .get =
           [](const textureReference* t, LevelClamps* clamps) {
             return hipTexRefGetMipmapLevelClamp(&clamps->min, &clamps->max, t);
           },
       .values = {{.min = 1, .max = 4}, {.min = 2, .max = 2.5}}});
  add_setting_test<BorderColor>(
      {.setter = "hipTexRefSetBorderColor",
       .getter = "hipTexRefGetBorderColor",
       .set = [](textureReference* t,
                 BorderColor color) { return hipTexRefSetBorderColor(t, color.rgba); },
       .get = [](const textureReference* t,
                 BorderColor* color) { return hipTexRefGetBorderColor(&color->rgba[0], t); },
       .values = {{.rgba = {0.25, 0.5, 0.75, 1}}, {.rgba = {1, 0, 0.5, 0}}}});
}

hipError_t unbind(const textureReference* reference) { return hipUnbindTexture(reference); }

// An array, linear memory, and texture references that are unbound before those are freed.
struct ReferencesAndMemory {
  static constexpr std::size_t kPitch = 1024;
  static constexpr std::size_t kBytes = kShape2D.height * kPitch;

  ReferencesAndMemory() {
    *in_1d.out() = static_reference(1);
    *in_2d.out() = static_reference(2);
    REQUIRE_HIP(hipTexRefSetFormat(loaded.in_1d, driver_format(kShort2), kShort2.channels));
  }

  const Array array = allocate_array(kShort2, kShape2D);
  const DeviceMemory memory = allocate_device_memory(2 * kBytes);
  const hipChannelFormatDesc channels = channel_descriptor(kShort2);
  const ReferenceModule loaded;
  Owned<const textureReference*, unbind> in_1d;
  Owned<const textureReference*, unbind> in_2d;
};

// Each binds a reference to the memory at `address`, and returns that reference.
struct BindCall {
  const char* name;
  Citation described_in;
  bool gives_offset;
  const textureReference* (*bind)(const ReferencesAndMemory&, void* address, std::size_t* offset);
};

const BindCall kBindCalls[]{
    {.name = "hipBindTexture",
     .described_in = hip_api("hipBindTexture") + cuda_api("cudaBindTexture"),
     .gives_offset = true,
     .bind =
         [](const ReferencesAndMemory& fixture, void* address, std::size_t* offset) {
           REQUIRE_HIP(hipBindTexture(offset, fixture.in_1d.get(), address, &fixture.channels,
                                      fixture.kBytes));
           return fixture.in_1d.get();
         }},
    {.name = "hipBindTexture2D",
     .described_in = hip_api("hipBindTexture2D") + cuda_api("cudaBindTexture2D"),
     .gives_offset = true,
     .bind =
         [](const ReferencesAndMemory& fixture, void* address, std::size_t* offset) {
           REQUIRE_HIP(hipBindTexture2D(offset, fixture.in_2d.get(), address, &fixture.channels,
                                        kShape2D.width, kShape2D.height, fixture.kPitch));
           return fixture.in_2d.get();
         }},
    {.name = "hipTexRefSetAddress",
     .described_in = hip_api("hipTexRefSetAddress") + cuda_api("cuTexRefSetAddress"),
     .gives_offset = true,
     .bind = [](const ReferencesAndMemory& fixture, void* address,
                std::size_t* offset) -> const textureReference* {
       REQUIRE_HIP(hipTexRefSetAddress(offset, fixture.loaded.in_1d, address, fixture.kBytes));
       return fixture.loaded.in_1d;
     }},
    {.name = "hipTexRefSetAddress2D",
     .described_in = hip_api("hipTexRefSetAddress2D") + cuda_api("cuTexRefSetAddress2D"),
     .gives_offset = false,
     .bind = [](const ReferencesAndMemory& fixture, void* address,
                std::size_t*) -> const textureReference* {
       const HIP_ARRAY_DESCRIPTOR descriptor{kShape2D.width, kShape2D.height,
                                             driver_format(kShort2), kShort2.channels};
       REQUIRE_HIP(
           hipTexRefSetAddress2D(fixture.loaded.in_2d, &descriptor, address, fixture.kPitch));
       return fixture.loaded.in_2d;
     }}};

const BindCall& kBindTexture = kBindCalls[0];
const BindCall& kBindTexture2D = kBindCalls[1];

hipResourceDesc resource_of(const textureReference* reference) {
  hipResourceDesc source{};
  REQUIRE_HIP(hipGetTextureObjectResourceDesc(&source, reference->textureObject));
  return source;
}

void expect_bound_to(const textureReference* reference, const void* memory) {
  auto address = poisoned<hipDeviceptr_t>();
  REQUIRE_HIP(hipTexRefGetAddress(&address, reference));
  expect_address("hipTexRefGetAddress", address, memory);
}

// The texture starts at an aligned address, from which the offset leads to the one that was given.
void expect_binds_at(const BindCall& call, std::size_t misalignment) {
  const ReferencesAndMemory fixture;
  char* const start = static_cast<char*>(fixture.memory.get()) + ReferencesAndMemory::kPitch;
  auto offset = poisoned<std::size_t>();
  const textureReference* reference = call.bind(fixture, start + misalignment, &offset);
  expect_bound_to(reference, start);
  if (!call.gives_offset) return;
  expect_number("the offset", offset, misalignment);
  offset = poisoned<std::size_t>();
  REQUIRE_HIP(hipGetTextureAlignmentOffset(&offset, reference));
  expect_number("hipGetTextureAlignmentOffset", offset, misalignment);
}

void expect_binds_the_whole_extent(const BindCall& call) {
  const ReferencesAndMemory fixture;
  const textureReference* reference =
      call.bind(fixture, fixture.memory, unread_output<std::size_t>());
  const hipResourceDesc source = resource_of(reference);
  if (!std::string_view(call.name).ends_with("2D")) {
    expect_number("the size", source.res.linear.sizeInBytes, ReferencesAndMemory::kBytes);
    return;
  }
  expect_number("the width", source.res.pitch2D.width, kShape2D.width);
  expect_number("the height", source.res.pitch2D.height, kShape2D.height);
  expect_number("the pitch", source.res.pitch2D.pitchInBytes, ReferencesAndMemory::kPitch);
}

CONFORMANCE_TABLE(TextureReferenceBindCalls) {
  for (const BindCall& call : kBindCalls) {
    const std::string suite = test_name_for(call.name);
    add_test(
        suite, "BindsAlignedMemory",
        {covers(call.name, "hipTexRefGetAddress"),
         promises(fmt::format("After {} of aligned memory, hipTexRefGetAddress gives that address.",
                              call.name),
                  call.described_in)},
        [&call] { expect_binds_at(call, 0); });
    add_test(suite, "BindsTheWholeExtent",
             {covers(call.name),
              promises(fmt::format(
                           "{} binds the size, or the width, height and pitch, that it is given.",
                           call.name),
                       call.described_in)},
             [&call] { expect_binds_the_whole_extent(call); });
    if (!call.gives_offset) continue;
    add_test(
        suite, "GivesTheOffsetOfMisalignedMemory",
        {covers(call.name),
         promises(fmt::format(
                      "{} binds the aligned address below a misaligned one, and gives the offset.",
                      call.name),
                  call.described_in)},
        [&call] { expect_binds_at(call, 16); });
    add_test(
        suite, "NeedsNoPlaceForTheOffset",
        {covers(call.name),
         promises(fmt::format("{} takes a null offset for the start of an allocation.", call.name),
                  call.described_in),
         from_level(Level::standard)},
        [&call] {
          const ReferencesAndMemory fixture;
          expect_bound_to(call.bind(fixture, fixture.memory, nullptr), fixture.memory);
        });
  }
}

CONFORMANCE_TEST(
    TextureReference, HasNoAddressOnceUnbound,
    covers("hipUnbindTexture", "hipGetTextureAlignmentOffset", "hipTexRefGetAddress"),
    promises("After hipUnbindTexture, hipTexRefGetAddress returns hipErrorInvalidValue.",
             hip_api("hipUnbindTexture") + cuda_api("cuTexRefGetAddress"))) {
  expect_binds_at(kBindTexture, 0);
  EXPECT_HIP_ERROR(hipTexRefGetAddress(unread_output<hipDeviceptr_t>(), static_reference(1)),
                   hipErrorInvalidValue);
}

void expect_holds_array(const textureReference* reference, hipArray_t array) {
  expect_address("the reference's array", resource_of(reference).res.array.array, array);
  EXPECT_HIP_ERROR(hipTexRefGetAddress(unread_output<hipDeviceptr_t>(), reference),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    TextureReference, TakesAnArray, covers("hipTexRefSetArray"),
    promises("hipTexRefSetArray binds the reference to an array, and refuses a null one.",
             hip_api("hipTexRefSetArray"))) {
  const ReferencesAndMemory fixture;
  textureReference* const reference = fixture.loaded.in_2d;
  REQUIRE_HIP(hipTexRefSetFormat(reference, driver_format(kShort2), kShort2.channels));
  REQUIRE_HIP(hipTexRefSetArray(reference, fixture.array, HIP_TRSA_OVERRIDE_FORMAT));
  expect_holds_array(reference, fixture.array);
  EXPECT_HIP_ERROR(hipTexRefSetArray(reference, nullptr, HIP_TRSA_OVERRIDE_FORMAT),
                   hipErrorInvalidValue);
}

const textureReference* bind_array(const ReferencesAndMemory& fixture) {
  REQUIRE_HIP(hipBindTextureToArray(fixture.in_2d.get(), fixture.array.get(), &fixture.channels));
  return fixture.in_2d;
}

CONFORMANCE_TEST(
    TextureReference, ExchangesMemoryForAnArray, covers("hipBindTextureToArray"),
    promises(
        "hipBindTextureToArray replaces a binding to memory, so that the reference has no address.",
        hip_api("hipBindTextureToArray") + cuda_api("cudaBindTextureToArray"))) {
  const ReferencesAndMemory fixture;
  kBindTexture2D.bind(fixture, fixture.memory, unread_output<std::size_t>());
  expect_holds_array(bind_array(fixture), fixture.array);
}

CONFORMANCE_TEST(
    TextureReference, GivesBackItsArray, covers("hipTexRefGetArray"),
    promises("hipTexRefGetArray gives the bound array, and hipErrorInvalidValue if there is none.",
             hip_api("hipTexRefGetArray") + cuda_api("cuTexRefGetArray"))) {
  const ReferencesAndMemory fixture;
  auto array = poisoned<hipArray_t>();
  REQUIRE_HIP(hipTexRefGetArray(&array, bind_array(fixture)));
  expect_address("hipTexRefGetArray", array, fixture.array);
  EXPECT_HIP_ERROR(hipTexRefGetArray(&array, fixture.in_1d.get()), hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    TextureReference, DoesNotTakeItsArrayForMipmaps, covers("hipTexRefGetMipMappedArray"),
    promises("hipTexRefGetMipMappedArray returns hipErrorInvalidValue if a plain array is bound.",
             hip_api("hipTexRefGetMipMappedArray") + cuda_api("cuTexRefGetMipmappedArray"))) {
  const ReferencesAndMemory fixture;
  REQUIRE_EXPORTED(hipTexRefGetMipMappedArray);
  EXPECT_HIP_ERROR(
      hipTexRefGetMipMappedArray(unread_output<hipMipmappedArray_t>(), bind_array(fixture)),
      hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    BindTexture, RefusesNullChannels, covers("hipBindTexture"),
    promises("hipBindTexture returns hipErrorInvalidValue for a null channel descriptor.",
             hip_api("hipBindTexture")),
    from_level(Level::standard)) {
  const ReferencesAndMemory fixture;
  EXPECT_HIP_ERROR(hipBindTexture(unread_output<std::size_t>(), fixture.in_1d.get(),
                                  fixture.memory.get(), nullptr, fixture.kBytes),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    BindTexture2D, RefusesNullChannels, covers("hipBindTexture2D"),
    promises("hipBindTexture2D returns hipErrorInvalidValue for a null channel descriptor.",
             hip_api("hipBindTexture2D")),
    from_level(Level::standard)) {
  const ReferencesAndMemory fixture;
  EXPECT_HIP_ERROR(
      hipBindTexture2D(unread_output<std::size_t>(), fixture.in_2d.get(), fixture.memory.get(),
                       nullptr, kShape2D.width, kShape2D.height, fixture.kPitch),
      hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    BindTextureToArray, RefusesNullChannels, covers("hipBindTextureToArray"),
    promises("hipBindTextureToArray returns hipErrorInvalidValue for a null channel descriptor.",
             hip_api("hipBindTextureToArray")),
    from_level(Level::standard)) {
  const ReferencesAndMemory fixture;
  EXPECT_HIP_ERROR(hipBindTextureToArray(fixture.in_2d.get(), fixture.array.get(), nullptr),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    TexRefSetAddress, RefusesANullReference, covers("hipTexRefSetAddress"),
    promises("hipTexRefSetAddress returns hipErrorInvalidValue for a null texture reference.",
             hip_api("hipTexRefSetAddress")),
    from_level(Level::standard)) {
  const ReferencesAndMemory fixture;
  EXPECT_HIP_ERROR(hipTexRefSetAddress(unread_output<std::size_t>(), nullptr, fixture.memory.get(),
                                       fixture.kBytes),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    TexRefSetAddress2D, RefusesANullDescriptor, covers("hipTexRefSetAddress2D"),
    promises("hipTexRefSetAddress2D returns hipErrorInvalidValue for a null array descriptor.",
             hip_api("hipTexRefSetAddress2D")),
    from_level(Level::standard)) {
  const ReferencesAndMemory fixture;
  EXPECT_HIP_ERROR(
      hipTexRefSetAddress2D(fixture.loaded.in_2d, nullptr, fixture.memory.get(), fixture.kPitch),
      hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    GetTextureAlignmentOffset, RefusesANullOutput, covers("hipGetTextureAlignmentOffset"),
    promises("hipGetTextureAlignmentOffset returns hipErrorInvalidValue for a null output.",
             hip_api("hipGetTextureAlignmentOffset")),
    from_level(Level::standard)) {
  const ReferencesAndMemory fixture;
  EXPECT_HIP_ERROR(hipGetTextureAlignmentOffset(nullptr, fixture.in_1d.get()),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    UnbindTexture, RefusesANullReference, covers("hipUnbindTexture"),
    promises("hipUnbindTexture returns hipErrorInvalidValue for a null texture reference.",
             hip_api("hipUnbindTexture")),
    from_level(Level::standard)) {
  const ReferencesAndMemory fixture;
  EXPECT_HIP_ERROR(hipUnbindTexture(nullptr), hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
#endif
