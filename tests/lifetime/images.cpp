#include "common/hip/array.h"
#include "common/hip/memory_capabilities.h"
#include "tests/lifetime/rows.h"

// Arrays, and the texture and surface objects on them.
namespace hipcts::lifetime {
namespace {

constexpr TexelFormat kWordTexel{.kind = ChannelKind::unsigned_integer, .bits = 32, .channels = 1};
constexpr ArrayShape kPlane{.width = 16, .height = 4};

// Copies `value` to the array's first element and back. Both ends are pageable, since copies
// between arrays and pinned memory have defects and tests of their own.
void expect_array_keeps(hipArray_t array, unsigned value, const Result& result) {
  constexpr std::size_t kWord = sizeof value;
  REQUIRE_HIP(hipMemcpy2DToArray(array, 0, 0, &value, kWord, kWord, 1, hipMemcpyHostToDevice));
  auto got = poisoned<unsigned>();
  REQUIRE_HIP(hipMemcpy2DFromArray(&got, kWord, array, 0, 0, kWord, 1, hipMemcpyDeviceToHost));
  *result.host() = got;
  result.expect(value);
}

hipResourceDesc resource_of(hipArray_t array) {
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

void repeat_texture(const hipResourceDesc& resource) {
  expect_no_leak(kUsual, [&](unsigned n) {
    hipTextureDesc sampling{};
    sampling.addressMode[0] = sampling.addressMode[1] = hipAddressModeClamp;
    hipTextureObject_t texture{};
    REQUIRE_HIP(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
    auto got = poisoned<hipResourceDesc>();
    REQUIRE_HIP(hipGetTextureObjectResourceDesc(&got, texture));
    if (got.resType != resource.resType) {
      throw Failure(fmt::format("the texture of cycle {} has another type of resource", n));
    }
    REQUIRE_HIP(hipDestroyTextureObject(texture));
  });
}

const std::vector<Row> kImageRows{
    {"Array",
     {"hipMallocArray", "hipFreeArray"},
     [] {
       require_arrays();
       const Result result;
       const hipChannelFormatDesc channels = channel_descriptor(kWordTexel);
       expect_no_leak(kCostly, [&](unsigned n) {
         Array array;
         REQUIRE_HIP(hipMallocArray(array.out(), &channels, kPlane.width, kPlane.height, 0));
         expect_array_keeps(array, n, result);
       });
     }},
    {"Array3D",
     {"hipMalloc3DArray", "hipFreeArray"},
     [] {
       const ArrayShape box{.width = 16, .height = 4, .depth = 2};
       expect_no_leak(kUsual, [&](unsigned) { allocate_array(kWordTexel, box); });
     }},
    {"MipmappedArray",
     {"hipMallocMipmappedArray", "hipFreeMipmappedArray"},
     [] { expect_no_leak(kUsual, [](unsigned) { allocate_mipmaps(kWordTexel, kPlane, 2); }); }},
    {"MipmapLevel",
     {"hipGetMipmappedArrayLevel", "hipFreeMipmappedArray"},
     [] {
       const Result result;
       expect_no_leak(kCostly, [&](unsigned n) {
         const MipmappedArray mipmaps = allocate_mipmaps(kWordTexel, kPlane, 2);
         expect_array_keeps(level_of(mipmaps, 1), n, result);
       });
     }},
    {"TextureOfArray",
     {"hipCreateTextureObject", "hipDestroyTextureObject"},
     [] {
       const Array array = allocate_array(kWordTexel, kPlane);
       repeat_texture(resource_of(array));
     }},
    {"TextureOfLinearMemory",
     {"hipCreateTextureObject", "hipDestroyTextureObject"},
     [] {
       require_arrays();
       const DeviceMemory memory = allocate_device_memory(kSmall);
       hipResourceDesc resource{};
       resource.resType = hipResourceTypeLinear;
       resource.res.linear = {memory.get(), channel_descriptor(kWordTexel), kSmall};
       repeat_texture(resource);
     }},
    {"TextureOfPitchedMemory",
     {"hipCreateTextureObject", "hipDestroyTextureObject"},
     [] {
       require_arrays();
       DeviceMemory memory;
       std::size_t pitch = 0;
       REQUIRE_HIP(hipMallocPitch(memory.out(), &pitch, kSmall, kPlane.height));
       hipResourceDesc resource{};
       resource.resType = hipResourceTypePitch2D;
       resource.res.pitch2D = {memory.get(), channel_descriptor(kWordTexel), kPlane.width,
                               kPlane.height, pitch};
       repeat_texture(resource);
     }},
    {"Surface",
     {"hipCreateSurfaceObject", "hipDestroySurfaceObject"},
     [] {
       ArrayShape shape = kPlane;
       shape.flags = hipArraySurfaceLoadStore;
       const Array array = allocate_array(kWordTexel, shape);
       const hipResourceDesc resource = resource_of(array);
       expect_no_leak(kUsual, [&](unsigned) {
         hipSurfaceObject_t surface{};
         REQUIRE_HIP(hipCreateSurfaceObject(&surface, &resource));
         REQUIRE_HIP(hipDestroySurfaceObject(surface));
       });
     }},
};

CONFORMANCE_TABLE(ImageLifetimes) { add_rows("ImageLifetime", kImageRows); }

}  // namespace
}  // namespace hipcts::lifetime
