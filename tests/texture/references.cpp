#include "tests/texture/texture.h"

// Texture references, as far as HIP 5.2 does not deprecate them. Their getters are deprecated even
// there, so the tests read the public structure. CUDA 12 has no texture references.
#ifdef __HIP_PLATFORM_AMD__
namespace hipcts {
namespace {

struct ReferenceModule {
  ReferenceModule() {
    require_arrays();
    module = Module("texture/references");
    REQUIRE_HIP(hipModuleGetTexRef(&first, module, "first_texture"));
  }

  Module module;
  textureReference* first = nullptr;
};

CONFORMANCE_TEST(TextureReference, IsFoundByItsName, covers("hipModuleGetTexRef")) {
  const ReferenceModule loaded;
  textureReference* second = nullptr;
  REQUIRE_HIP(hipModuleGetTexRef(&second, loaded.module, "second_texture"));
  EXPECT_TRUE(loaded.first != nullptr && second != nullptr && loaded.first != second);
  EXPECT_HIP_ERROR(hipModuleGetTexRef(&second, loaded.module, "third_texture"), hipErrorNotFound);
  EXPECT_HIP_ERROR(hipModuleGetTexRef(nullptr, loaded.module, "first_texture"),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleGetTexRef(&second, loaded.module, nullptr), hipErrorInvalidValue);
}

CONFORMANCE_TEST(TextureReference, IsFoundByItsSymbol, covers("hipGetTextureReference")) {
  require_arrays();
  const textureReference* found = nullptr;
  REQUIRE_HIP(hipGetTextureReference(&found, kernels::static_texture_symbol()));
  ASSERT_NE(found, nullptr);
  EXPECT_EQ(to_string(found->channelDesc),
            to_string(channel_descriptor({ChannelKind::signed_integer, 16, 2})));
  EXPECT_HIP_ERROR(hipGetTextureReference(nullptr, kernels::static_texture_symbol()),
                   hipErrorInvalidValue);
}

// Each is called with 1 and then with 0, and the members that it sets follow.
struct Setter {
  const char* function;
  hipError_t (*set)(textureReference*, int);
  std::vector<int> (*members)(const textureReference&);
  std::array<std::vector<int>, 2> want;
};

template <typename... Members>
std::vector<int> integers(Members... members) {
  return {static_cast<int>(members)...};
}

#define SETTER(function, ...) \
  #function, [](textureReference* texture, int i) { return function(texture, __VA_ARGS__); }
#define MEMBERS(...) [](const textureReference& t) { return integers(__VA_ARGS__); }

CONFORMANCE_TABLE(TextureReferenceSetters) {
  constexpr unsigned kFlags = HIP_TRSF_NORMALIZED_COORDINATES | HIP_TRSF_SRGB;
  const std::array filters{integers(hipFilterModePoint), integers(hipFilterModeLinear)};
  const Setter setters[]{
      {SETTER(hipTexRefSetAddressMode, i, i == 0 ? hipAddressModeMirror : hipAddressModeBorder),
       MEMBERS(t.addressMode[0] == hipAddressModeMirror, t.addressMode[1]),
       {integers(true, hipAddressModeBorder), integers(false, hipAddressModeBorder)}},
      {SETTER(hipTexRefSetFilterMode, i == 0 ? hipFilterModePoint : hipFilterModeLinear),
       MEMBERS(t.filterMode), filters},
      {SETTER(hipTexRefSetMipmapFilterMode, i == 0 ? hipFilterModePoint : hipFilterModeLinear),
       MEMBERS(t.mipmapFilterMode), filters},
      {SETTER(hipTexRefSetFlags, i == 0 ? HIP_TRSF_READ_AS_INTEGER : kFlags),
       MEMBERS(t.readMode, t.normalized, t.sRGB),
       {integers(hipReadModeElementType, 0, 0), integers(hipReadModeNormalizedFloat, 1, 1)}},
      {SETTER(hipTexRefSetFormat, i == 0 ? HIP_AD_FORMAT_HALF : HIP_AD_FORMAT_SIGNED_INT8,
              2 + 2 * i),
       MEMBERS(t.format, t.numChannels),
       {integers(HIP_AD_FORMAT_HALF, 2), integers(HIP_AD_FORMAT_SIGNED_INT8, 4)}},
      {SETTER(hipTexRefSetMipmapLevelBias, 2 + i),
       MEMBERS(t.mipmapLevelBias),
       {integers(2), integers(3)}},
      {SETTER(hipTexRefSetMipmapLevelClamp, 1 + i, 4 + i),
       MEMBERS(t.minMipmapLevelClamp, t.maxMipmapLevelClamp),
       {integers(1, 4), integers(2, 5)}}};
  for (const Setter& setter : setters) {
    add_test("TextureReference", test_name_for(setter.function) + "SetsItsMembers",
             {covers(setter.function)}, [setter] {
               const ReferenceModule loaded;
               for (const int i : {1, 0}) {
                 require_success(setter.set(loaded.first, i), setter.function);
                 expect_values(setter.function, setter.members(*loaded.first), setter.want.at(i));
               }
               expect_error(setter.set(nullptr, 0), {hipErrorInvalidValue}, setter.function);
             });
  }
}

CONFORMANCE_TEST(TextureReference, TakesAnArray, covers("hipTexRefSetArray")) {
  const Array array = allocate_array({ChannelKind::real, 32, 1}, {19, 11});
  const ReferenceModule loaded;
  REQUIRE_HIP(hipTexRefSetFormat(loaded.first, HIP_AD_FORMAT_FLOAT, 1));
  REQUIRE_HIP(hipTexRefSetArray(loaded.first, array, HIP_TRSA_OVERRIDE_FORMAT));
  hipResourceDesc source{};
  REQUIRE_HIP(hipGetTextureObjectResourceDesc(&source, loaded.first->textureObject));
  EXPECT_EQ(source.res.array.array, array.get());
  EXPECT_HIP_ERROR(hipTexRefSetArray(loaded.first, nullptr, HIP_TRSA_OVERRIDE_FORMAT),
                   hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
#endif
