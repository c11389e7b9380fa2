#include "common/check/bad_calls.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/hip7.h"
#include "kernels/texture/references.h"
#include "tests/texture/texture.h"

// The results that HIP 7's list of changes gives the calls about textures.
#if HIPCTS_AMD_FROM(7, 0)

namespace hipcts {
namespace {

CONFORMANCE_TEST(TexObjectCreate, TakesAnEmpty2DImage, covers("hipTexObjectCreate"),
                 promises("From HIP 7, hipTexObjectCreate takes pitched memory of no width or no "
                          "height.",
                          hip_7_changes()),
                 from_level(Level::standard)) {
  require_arrays();
  const Resource resource(hipResourceTypePitch2D, kShape2D, kUchar4);
  const HIP_TEXTURE_DESC sampling = driver_texture_descriptor({});
  for (const bool has_width : {true, false}) {
    HIP_RESOURCE_DESC empty = resource.driver_descriptor();
    (has_width ? empty.res.pitch2D.height : empty.res.pitch2D.width) = 0;
    DriverTexture texture;
    expect_success(
        hipTexObjectCreate(texture.out(), &empty, &sampling, nullptr),
        has_width ? "hipTexObjectCreate of no height" : "hipTexObjectCreate of no width");
  }
}

hipError_t bind_2d(bool with_reference, const void* memory) {
  const textureReference* reference = nullptr;
  if (with_reference) {
    REQUIRE_HIP(hipGetTextureReference(&reference, kernels::static_texture_symbol(2)));
  }
  const hipChannelFormatDesc channels = hipCreateChannelDesc<short2>();
  return hipBindTexture2D(unread_output<std::size_t>(), reference, memory, &channels, 4, 4, 512);
}

CONFORMANCE_TABLE(Hip7TextureErrors) {
  struct Row {
    RowName function;
    const char* flaw;
    const char* promise;
    void (*check)();
  };
  const Row rows[] = {
      {"hipBindTexture2D", "ANullReference", "hipErrorNotFound for a null reference",
       [] { EXPECT_HIP_ERROR(bind_2d(false, spare_device_memory()), hipErrorNotFound); }},
      {"hipBindTexture2D", "NullMemory", "hipErrorNotFound for null memory",
       [] { EXPECT_HIP_ERROR(bind_2d(true, nullptr), hipErrorNotFound); }},
      {"hipBindTextureToArray", "ANullReference",
       "hipErrorInvalidChannelDescriptor for a null reference",
       [] {
         const Array array = allocate_array(kUchar4, kShape2D);
         const hipChannelFormatDesc channels = channel_descriptor(kUchar4);
         EXPECT_HIP_ERROR(hipBindTextureToArray(nullptr, array.get(), &channels),
                          hipErrorInvalidChannelDescriptor);
       }},
      {"hipGetTextureAlignmentOffset", "ANullReference",
       "hipErrorInvalidTexture for a null reference", [] {
         EXPECT_HIP_ERROR(hipGetTextureAlignmentOffset(unread_output<std::size_t>(), nullptr),
                          hipErrorInvalidTexture);
       }}};
  for (const Row& row : rows) {
    add_test(test_name_for(row.function), std::string("Refuses") + row.flaw,
             {covers(row.function), from_row(row.function), from_level(Level::standard),
              promises(fmt::format("From HIP 7, {} returns {}.", row.function, row.promise),
                       hip_7_changes())},
             [row] {
               require_arrays();
               row.check();
             });
  }
}

}  // namespace
}  // namespace hipcts

#endif
