#include "kernels/texture/references.h"

#include "common/hip/memory_capabilities.h"
#include "tests/texture/texture.h"

// Texture references as the host sees them, after CUDA's cuTexRef calls. They are deprecated on
// AMD, and CUDA 12 has none.
#ifdef __HIP_PLATFORM_AMD__

namespace hipcts {
namespace {

constexpr TexelFormat kShort2{ChannelKind::signed_integer, 16, 2};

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

CONFORMANCE_TEST(TextureReference, IsFoundByItsName, covers("hipModuleGetTexRef")) {
  const ReferenceModule loaded;
  EXPECT_TRUE(loaded.in_1d != nullptr && loaded.in_2d != nullptr && loaded.in_1d != loaded.in_2d);
  textureReference* other = nullptr;
  EXPECT_HIP_ERROR(hipModuleGetTexRef(&other, loaded.module, "texture_in_3d"), hipErrorNotFound);
  EXPECT_HIP_ERROR(hipModuleGetTexRef(nullptr, loaded.module, "texture_in_1d"),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleGetTexRef(&other, loaded.module, nullptr), hipErrorInvalidValue);
}

CONFORMANCE_TEST(TextureReference, IsFoundByItsSymbol, covers("hipGetTextureReference")) {
  EXPECT_EQ(to_string(static_reference(2)->channelDesc), to_string(channel_descriptor(kShort2)));
  EXPECT_HIP_ERROR(hipGetTextureReference(nullptr, kernels::static_texture_symbol(2)),
                   hipErrorInvalidValue);
}

using Numbers = std::vector<double>;

// Room for what any getter gives.
struct Outputs {
  hipTextureAddressMode addressing;
  hipTextureFilterMode filter;
  hipArray_Format format;
  unsigned flags;
  int count;
  float reals[4];
};

// The setter's arguments are the numbers `n`, which the getter must give back.
struct Setting {
  const char* setter;
  hipError_t (*set)(textureReference*, const Numbers&);
  const char* getter;
  hipError_t (*get)(const textureReference*, Outputs&);
  Numbers (*given)(const Outputs&);
  std::array<Numbers, 2> choices;
};

template <typename... Parts>
Numbers numbers(Parts... parts) {
  return {static_cast<double>(parts)...};
}

template <typename Enum>
Enum as(double number) {
  return static_cast<Enum>(static_cast<int>(number));
}

#define SETTER(function, ...) \
  #function, [](textureReference* t, const Numbers& n) { return function(t, __VA_ARGS__); }
#define REFERENCE_GETTER(function, ...) \
  #function, [](const textureReference* t, Outputs& out) { return function(__VA_ARGS__); }
#define GIVES(...) [](const Outputs& out) { return numbers(__VA_ARGS__); }

void gives_setting_back(const Setting& setting) {
  const ReferenceModule loaded;
  for (const Numbers& choice : setting.choices) {
    require_success(setting.set(loaded.in_2d, choice), setting.setter);
    auto outputs = poisoned<Outputs>();
    expect_success(setting.get(loaded.in_2d, outputs), setting.getter);
    expect_values(setting.getter, setting.given(outputs), choice);
  }
  expect_error(setting.set(nullptr, setting.choices[0]), {hipErrorInvalidValue}, setting.setter);
  expect_error(setting.get(nullptr, *unread_output<Outputs>()), {hipErrorInvalidValue},
               setting.getter);
}

CONFORMANCE_TABLE(TextureReferenceSettings) {
  const std::array filters{numbers(hipFilterModeLinear), numbers(hipFilterModePoint)};
  const Setting settings[]{
      {SETTER(hipTexRefSetAddressMode, 1, as<hipTextureAddressMode>(n[0])),
       REFERENCE_GETTER(hipTexRefGetAddressMode, &out.addressing, t, 1),
       GIVES(out.addressing),
       {numbers(hipAddressModeMirror), numbers(hipAddressModeBorder)}},
      {SETTER(hipTexRefSetFilterMode, as<hipTextureFilterMode>(n[0])),
       REFERENCE_GETTER(hipTexRefGetFilterMode, &out.filter, t), GIVES(out.filter), filters},
      {SETTER(hipTexRefSetMipmapFilterMode, as<hipTextureFilterMode>(n[0])),
       REFERENCE_GETTER(hipTexRefGetMipmapFilterMode, &out.filter, t), GIVES(out.filter), filters},
      {SETTER(hipTexRefSetFlags, n[0]),
       REFERENCE_GETTER(hipTexRefGetFlags, &out.flags, t),
       GIVES(out.flags),
       {numbers(HIP_TRSF_NORMALIZED_COORDINATES | HIP_TRSF_SRGB),
        numbers(HIP_TRSF_READ_AS_INTEGER)}},
      {SETTER(hipTexRefSetFormat, as<hipArray_Format>(n[0]), n[1]),
       REFERENCE_GETTER(hipTexRefGetFormat, &out.format, &out.count, t),
       GIVES(out.format, out.count),
       {numbers(HIP_AD_FORMAT_SIGNED_INT8, 4), numbers(HIP_AD_FORMAT_HALF, 2)}},
      {SETTER(hipTexRefSetMaxAnisotropy, n[0]),
       REFERENCE_GETTER(hipTexRefGetMaxAnisotropy, &out.count, t),
       GIVES(out.count),
       {numbers(16), numbers(1)}},
      {SETTER(hipTexRefSetMipmapLevelBias, n[0]),
       REFERENCE_GETTER(hipTexRefGetMipmapLevelBias, out.reals, t),
       GIVES(out.reals[0]),
       {numbers(2.5), numbers(-1)}},
      {SETTER(hipTexRefSetMipmapLevelClamp, n[0], n[1]),
       REFERENCE_GETTER(hipTexRefGetMipmapLevelClamp, &out.reals[0], &out.reals[1], t),
       GIVES(out.reals[0], out.reals[1]),
       {numbers(1, 4), numbers(2, 2.5)}},
      {SETTER(hipTexRefSetBorderColor, std::vector<float>(n.begin(), n.end()).data()),
       REFERENCE_GETTER(hipTexRefGetBorderColor, &out.reals[0], t),
       GIVES(out.reals[0], out.reals[1], out.reals[2], out.reals[3]),
       {numbers(0.25, 0.5, 0.75, 1), numbers(1, 0, 0.5, 0)}}};
  for (const Setting& setting : settings) {
    add_test("TextureReference",
             std::string("GivesBackIts") + (setting.setter + std::strlen("hipTexRefSet")),
             {covers(setting.setter, setting.getter)}, [setting] { gives_setting_back(setting); });
  }
}

hipError_t unbind(const textureReference* reference) { return hipUnbindTexture(reference); }

// Memory of each kind, and references that let go of it in time.
struct Bindable {
  static constexpr ArrayShape kShape{19, 11};
  static constexpr std::size_t kPitch = 1024;
  static constexpr std::size_t kBytes = kShape.height * kPitch;

  Bindable() {
    *in_1d.out() = static_reference(1);
    *in_2d.out() = static_reference(2);
    REQUIRE_HIP(hipTexRefSetFormat(loaded.in_1d, driver_format(kShort2), kShort2.channels));
  }

  const Array array = allocate_array(kShort2, kShape);
  const DeviceMemory memory = allocate_device_memory(2 * kBytes);
  const hipChannelFormatDesc channels = channel_descriptor(kShort2);
  const ReferenceModule loaded;
  Owned<const textureReference*, unbind> in_1d;
  Owned<const textureReference*, unbind> in_2d;
};

// Each binds a reference to the memory at `address`, and returns that reference.
struct Binder {
  const char* function;
  bool gives_offset;
  const textureReference* (*bind)(const Bindable&, void* address, std::size_t* offset);
};

constexpr Binder kBinders[]{
    {"hipBindTexture", true,
     [](const Bindable& b, void* address, std::size_t* offset) {
       REQUIRE_HIP(hipBindTexture(offset, b.in_1d.get(), address, &b.channels, b.kBytes));
       return b.in_1d.get();
     }},
    {"hipBindTexture2D", true,
     [](const Bindable& b, void* address, std::size_t* offset) {
       REQUIRE_HIP(hipBindTexture2D(offset, b.in_2d.get(), address, &b.channels, b.kShape.width,
                                    b.kShape.height, b.kPitch));
       return b.in_2d.get();
     }},
    {"hipTexRefSetAddress", true,
     [](const Bindable& b, void* address, std::size_t* offset) -> const textureReference* {
       REQUIRE_HIP(hipTexRefSetAddress(offset, b.loaded.in_1d, address, b.kBytes));
       return b.loaded.in_1d;
     }},
    {"hipTexRefSetAddress2D", false,
     [](const Bindable& b, void* address, std::size_t*) -> const textureReference* {
       const HIP_ARRAY_DESCRIPTOR descriptor{b.kShape.width, b.kShape.height,
                                             driver_format(kShort2), kShort2.channels};
       REQUIRE_HIP(hipTexRefSetAddress2D(b.loaded.in_2d, &descriptor, address, b.kPitch));
       return b.loaded.in_2d;
     }}};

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
void expect_binds_at(const Binder& binder, std::size_t skipped) {
  const Bindable bindable;
  char* const start = static_cast<char*>(bindable.memory.get()) + Bindable::kPitch;
  auto offset = poisoned<std::size_t>();
  const textureReference* reference = binder.bind(bindable, start + skipped, &offset);
  expect_bound_to(reference, start);
  if (!binder.gives_offset) return;
  expect_number("the offset", offset, skipped);
  offset = poisoned<std::size_t>();
  REQUIRE_HIP(hipGetTextureAlignmentOffset(&offset, reference));
  expect_number("hipGetTextureAlignmentOffset", offset, skipped);
}

void expect_binds_the_whole_extent(const Binder& binder) {
  const Bindable bindable;
  const textureReference* reference =
      binder.bind(bindable, bindable.memory, unread_output<std::size_t>());
  const hipResourceDesc source = resource_of(reference);
  if (!std::string_view(binder.function).ends_with("2D")) {
    expect_number("the size", source.res.linear.sizeInBytes, Bindable::kBytes);
    return;
  }
  expect_number("the width", source.res.pitch2D.width, Bindable::kShape.width);
  expect_number("the height", source.res.pitch2D.height, Bindable::kShape.height);
  expect_number("the pitch", source.res.pitch2D.pitchInBytes, Bindable::kPitch);
}

CONFORMANCE_TABLE(TextureReferenceBinders) {
  for (const Binder& binder : kBinders) {
    const std::string suite = test_name_for(binder.function);
    add_test(suite, "BindsAlignedMemory", {covers(binder.function, "hipTexRefGetAddress")},
             [&binder] { expect_binds_at(binder, 0); });
    add_test(suite, "BindsTheWholeExtent", {covers(binder.function)},
             [&binder] { expect_binds_the_whole_extent(binder); });
    if (!binder.gives_offset) continue;
    add_test(suite, "GivesTheOffsetOfMisalignedMemory", {covers(binder.function)},
             [&binder] { expect_binds_at(binder, 16); });
    // CUDA: for the start of an allocation, "NULL may be passed" for the offset.
    add_test(suite, "NeedsNoPlaceForTheOffset",
             {covers(binder.function), from_level(Level::standard)}, [&binder] {
               const Bindable bindable;
               expect_bound_to(binder.bind(bindable, bindable.memory, nullptr), bindable.memory);
             });
  }
}

CONFORMANCE_TEST(TextureReference, HasNoAddressOnceUnbound,
                 covers("hipUnbindTexture", "hipGetTextureAlignmentOffset",
                        "hipTexRefGetAddress")) {
  expect_binds_at(kBinders[0], 0);
  EXPECT_HIP_ERROR(hipTexRefGetAddress(unread_output<hipDeviceptr_t>(), static_reference(1)),
                   hipErrorInvalidValue);
}

void expect_holds_array(const textureReference* reference, hipArray_t array) {
  expect_address("the reference's array", resource_of(reference).res.array.array, array);
  EXPECT_HIP_ERROR(hipTexRefGetAddress(unread_output<hipDeviceptr_t>(), reference),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(TextureReference, TakesAnArray, covers("hipTexRefSetArray")) {
  const Bindable bindable;
  textureReference* const reference = bindable.loaded.in_2d;
  REQUIRE_HIP(hipTexRefSetFormat(reference, driver_format(kShort2), kShort2.channels));
  REQUIRE_HIP(hipTexRefSetArray(reference, bindable.array, HIP_TRSA_OVERRIDE_FORMAT));
  expect_holds_array(reference, bindable.array);
  EXPECT_HIP_ERROR(hipTexRefSetArray(reference, nullptr, HIP_TRSA_OVERRIDE_FORMAT),
                   hipErrorInvalidValue);
}

const textureReference* bind_array(const Bindable& b) {
  REQUIRE_HIP(hipBindTextureToArray(b.in_2d.get(), b.array.get(), &b.channels));
  return b.in_2d;
}

CONFORMANCE_TEST(TextureReference, ExchangesMemoryForAnArray, covers("hipBindTextureToArray")) {
  const Bindable bindable;
  kBinders[1].bind(bindable, bindable.memory, unread_output<std::size_t>());
  expect_holds_array(bind_array(bindable), bindable.array);
}

CONFORMANCE_TEST(TextureReference, GivesBackItsArray, covers("hipTexRefGetArray")) {
  const Bindable bindable;
  auto array = poisoned<hipArray_t>();
  REQUIRE_HIP(hipTexRefGetArray(&array, bind_array(bindable)));
  expect_address("hipTexRefGetArray", array, bindable.array);
  EXPECT_HIP_ERROR(hipTexRefGetArray(&array, bindable.in_1d.get()), hipErrorInvalidValue);
}

CONFORMANCE_TEST(TextureReference, DoesNotTakeItsArrayForMipmaps,
                 covers("hipTexRefGetMipMappedArray")) {
  const Bindable bindable;
  REQUIRE_EXPORTED(hipTexRefGetMipMappedArray);
  EXPECT_HIP_ERROR(
      hipTexRefGetMipMappedArray(unread_output<hipMipmappedArray_t>(), bind_array(bindable)),
      hipErrorInvalidValue);
}

#define REFUSES(function, flaw, ...)                                        \
  add_test(test_name_for(#function), "Refuses" flaw,                        \
           {covers(#function), from_level(Level::standard)}, [] {           \
             const Bindable b;                                              \
             EXPECT_HIP_ERROR(function(__VA_ARGS__), hipErrorInvalidValue); \
           })

CONFORMANCE_TABLE(TextureReferenceRefusals) {
  static std::size_t offset = 0;
  REFUSES(hipBindTexture, "NullChannels", &offset, b.in_1d.get(), b.memory.get(), nullptr,
          b.kBytes);
  REFUSES(hipBindTexture2D, "NullChannels", &offset, b.in_2d.get(), b.memory.get(), nullptr,
          b.kShape.width, b.kShape.height, b.kPitch);
  REFUSES(hipBindTextureToArray, "NullChannels", b.in_2d.get(), b.array.get(), nullptr);
  REFUSES(hipTexRefSetAddress, "ANullReference", &offset, nullptr, b.memory.get(), b.kBytes);
  REFUSES(hipTexRefSetAddress2D, "ANullDescriptor", b.loaded.in_2d, nullptr, b.memory.get(),
          b.kPitch);
  REFUSES(hipGetTextureAlignmentOffset, "ANullOutput", nullptr, b.in_1d.get());
  REFUSES(hipUnbindTexture, "ANullReference", nullptr);
}

}  // namespace
}  // namespace hipcts
#endif
