#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/images.h"
#include "common/hip/memory_capabilities.h"

namespace hipcts {
namespace {

// A call that makes arrays, with the one that frees them.
struct Allocator {
  const char* function;
  const char* freeing_function;
  const char* cuda_function;  // says what HIP's comment leaves out
  bool takes_depth;
  bool takes_flags;
  hipError_t (*allocate)(hipArray_t*, TexelFormat, const ArrayShape&);
  hipError_t (*free)(hipArray_t);

  bool takes(const ArrayShape& shape) const {
    return (takes_depth || shape.depth == 0) && (takes_flags || shape.flags == 0);
  }
};

hipError_t malloc_array(hipArray_t* array, TexelFormat format, const ArrayShape& shape) {
  const hipChannelFormatDesc channels = channel_descriptor(format);
  return hipMallocArray(array, &channels, shape.width, shape.height, shape.flags);
}

hipError_t malloc_3d_array(hipArray_t* array, TexelFormat format, const ArrayShape& shape) {
  const hipChannelFormatDesc channels = channel_descriptor(format);
  return hipMalloc3DArray(array, &channels, shape.extent(), shape.flags);
}

hipError_t array_create(hipArray_t* array, TexelFormat format, const ArrayShape& shape) {
  const HIP_ARRAY_DESCRIPTOR descriptor{shape.width, shape.height, driver_format(format),
                                        static_cast<unsigned>(format.channels)};
  return hipArrayCreate(reinterpret_cast<DriverArray*>(array), &descriptor);
}

hipError_t array_3d_create(hipArray_t* array, TexelFormat format, const ArrayShape& shape) {
  const HIP_ARRAY3D_DESCRIPTOR descriptor = driver_descriptor(format, shape);
  return hipArray3DCreate(reinterpret_cast<DriverArray*>(array), &descriptor);
}

hipError_t array_destroy(hipArray_t array) {
  return hipArrayDestroy(reinterpret_cast<DriverArray>(array));
}

const Allocator kAllocators[]{
    {.function = "hipMallocArray",
     .freeing_function = "hipFreeArray",
     .cuda_function = "cudaMallocArray",
     .takes_depth = false,
     .takes_flags = true,
     .allocate = malloc_array,
     .free = free_array},
    {.function = "hipMalloc3DArray",
     .freeing_function = "hipFreeArray",
     .cuda_function = "cudaMalloc3DArray",
     .takes_depth = true,
     .takes_flags = true,
     .allocate = malloc_3d_array,
     .free = free_array},
    {.function = "hipArrayCreate",
     .freeing_function = "hipArrayDestroy",
     .cuda_function = "cuArrayCreate",
     .takes_depth = false,
     .takes_flags = false,
     .allocate = array_create,
     .free = array_destroy},
    {.function = "hipArray3DCreate",
     .freeing_function = "hipArrayDestroy",
     .cuda_function = "cuArray3DCreate",
     .takes_depth = true,
     .takes_flags = true,
     .allocate = array_3d_create,
     .free = array_destroy},
};

constexpr TexelFormat kByte{ChannelKind::unsigned_integer, 8, 1};

void expect_makes(const Allocator& allocator, TexelFormat format, const ArrayShape& shape) {
  require_shape(shape);
  require_capability((shape.flags & unsupported_array_flags()) == 0, "this flag for arrays");
  const std::string call = fmt::format("{} of {}", allocator.function, to_string(shape.extent()));
  hipArray_t array = nullptr;
  if (!expect_success(allocator.allocate(&array, format, shape), call)) return;
  ASSERT_NE(array, nullptr) << call;
  auto channels = poisoned<hipChannelFormatDesc>();
  EXPECT_HIP_SUCCESS(hipGetChannelDesc(&channels, array));
  EXPECT_EQ(to_string(channels), to_string(channel_descriptor(format))) << call;
  EXPECT_EQ(to_string(extent_of(array)), to_string(shape.extent())) << call;
  expect_success(allocator.free(array), allocator.freeing_function);
}

// Each is as long as the device allows along one axis.
std::vector<ArrayShape> longest_shapes() {
  const auto size = [](int limit) { return static_cast<std::size_t>(limit); };
  const hipDeviceProp_t& device = device_properties();
  return {{size(device.maxTexture1D)},          {size(device.maxTexture2D[0]), 2},
          {2, size(device.maxTexture2D[1])},    {size(device.maxTexture3D[0]), 2, 2},
          {2, size(device.maxTexture3D[1]), 2}, {2, 2, size(device.maxTexture3D[2])}};
}

void refuses_sizes_past_the_limits(const Allocator& allocator) {
  require_arrays();
  for (ArrayShape shape : longest_shapes()) {
    // CUDA allows a deeper array if it is narrow, by maxTexture3DAlt.
    if (!allocator.takes(shape) || shape.depth > 2) continue;
    ++(shape.width > 2 ? shape.width : shape.height);
    Array array;
    expect_error(allocator.allocate(array.out(), kByte, shape), {hipErrorInvalidValue},
                 fmt::format("{} of {}", allocator.function, to_string(shape.extent())));
  }
}

// Together the arrays are larger than the device's memory. Allocation may go on succeeding even if
// none is freed, so the free memory is checked too.
void gives_the_memory_back(const Allocator& allocator) {
  select_test_device();
  require_arrays();
  const ArrayShape shape{8192, 4096};
  const std::size_t size = shape.elements().size() * TexelFormat{}.size();
  const std::size_t free_before = free_device_bytes();
  for (std::size_t total = 0; total <= device_properties().totalGlobalMem; total += size) {
    hipArray_t array = nullptr;
    require_success(allocator.allocate(&array, {}, shape), allocator.function);
    require_success(allocator.free(array), allocator.freeing_function);
    count_values_checked(1);
  }
  EXPECT_GT(free_device_bytes(), free_before / 2) << "freed arrays still take device memory";
}

void add_refusals(const Allocator& allocator) {
  std::vector<BadCall> rows;
  const auto refuse = [&](const char* flaw, TexelFormat format, ArrayShape shape) {
    if (!allocator.takes(shape)) return;
    const Errors allowed =
        format.channels == 3 ? errors::invalid_channels() : Errors{hipErrorInvalidValue};
    rows.push_back({allocator.function, flaw, allowed, [&allocator, format, shape] {
                      require_shape(shape);
                      require_capability((shape.flags & unsupported_array_flags()) == 0,
                                         "this flag for arrays");
                      return allocator.allocate(unread_output<hipArray_t>(), format, shape);
                    }});
  };
  refuse("ZeroWidth", kByte, {0, 4});
  refuse("ThreeChannels", {ChannelKind::real, 32, 3}, {4, 4});
  refuse("DepthWithoutHeight", kByte, {4, 0, 4});
  refuse("LayersWithoutDepth", kByte, {4, 4, 0, hipArrayLayered});
  refuse("AnUnknownFlag", kByte, {4, 4, 0, 1U << 20});
  refuse("GatheringIn3D", kByte, {4, 4, 4, hipArrayTextureGather});
  refuse("AnOblongCubemap", kByte, {4, 8, 6, hipArrayCubemap});
  refuse("ACubemapOfSevenFaces", kByte, {4, 4, 7, hipArrayCubemap});
  rows.push_back({allocator.function, "NullOutput", {hipErrorInvalidValue}, [&allocator] {
                    return allocator.allocate(nullptr, kByte, {4, 4});
                  }});
  add_bad_image_calls("ArrayArguments", rows);
}

CONFORMANCE_TABLE(ArrayAllocation) {
  const Citation limits = cuda_api("cudaMalloc3DArray");
  std::vector<NamedShape> shapes = array_shapes();
  shapes.push_back({"ForSurfaces", {19, 11, 0, hipArraySurfaceLoadStore}});
  shapes.push_back({"ForGathering", {19, 11, 0, hipArrayTextureGather}});
  for (const Allocator& allocator : kAllocators) {
    const std::string suite = test_name_for(allocator.function);
    const Trait covered = covers(allocator.function);
    const auto promise = [&](std::string_view sentence) {
      return promises(fmt::format("{} {}", allocator.function, sentence),
                      hip_api(allocator.function) + cuda_api(allocator.cuda_function));
    };
    for (const auto& [name, shape] : shapes) {
      if (!allocator.takes(shape)) continue;
      add_test(suite, "MakesAnArray" + name,
               {covered, promise("makes an array that has the extent and channels asked for.")},
               [&allocator, shape = shape] { expect_makes(allocator, {}, shape); });
    }
    add_test(suite, "MakesEveryFormat",
             {covers(allocator.function, "hipGetChannelDesc"),
              promise("takes each type of channel, with one, two or four channels.")},
             [&allocator] {
               for (const TexelFormat format : texel_formats())
                 expect_makes(allocator, format, {1, 1});
             });
    add_test(suite, "ReachesTheLimits",
             {covered, from_level(Level::standard),
              promises(fmt::format("{} makes arrays as long as the device's texture limits allow.",
                                   allocator.function),
                       limits)},
             [&allocator] {
               for (const ArrayShape& shape : longest_shapes()) {
                 if (allocator.takes(shape)) expect_makes(allocator, kByte, shape);
               }
             });
    add_test(
        suite, "RefusesSizesPastTheLimits",
        {covered, from_level(Level::standard),
         promises(fmt::format("{} refuses a width or height one past the device's texture limit.",
                              allocator.function),
                  limits)},
        [&allocator] { refuses_sizes_past_the_limits(allocator); });
    add_refusals(allocator);
    if (allocator.takes_depth) continue;
    add_test(test_name_for(allocator.freeing_function), "GivesTheMemoryBack",
             {covers(allocator.freeing_function), from_level(Level::standard),
              runs_alone("exhausts_memory"),
              promises(fmt::format("{} makes an array's device memory free again.",
                                   allocator.freeing_function),
                       hip_api(allocator.freeing_function))},
             [&allocator] { gives_the_memory_back(allocator); });
  }
}

CONFORMANCE_TEST(
    Malloc3DArray, ReportsRunningOutOfMemory, covers("hipMalloc3DArray"),
    from_level(Level::standard), fresh_process(),
    promises("hipMalloc3DArray returns hipErrorOutOfMemory for terabytes, and works afterwards.",
             hip_api("hipMalloc3DArray"))) {
  select_test_device();
  require_arrays();
  const ArrayShape terabytes{8192, 8192, 2048};
  Array array;
  EXPECT_HIP_ERROR(malloc_3d_array(array.out(), {}, terabytes), hipErrorOutOfMemory);
  expect_makes(kAllocators[1], {}, {4, 4, 4});
}

CONFORMANCE_TEST(FreeArray, IgnoresNull, covers("hipFreeArray"),
                 promises("hipFreeArray of a null array succeeds.", cuda_api("cudaFreeArray"))) {
  EXPECT_HIP_SUCCESS(hipFreeArray(nullptr));
}

CONFORMANCE_TEST(MemMapArrayAsync, SaysThatItIsNotSupported, covers("hipMemMapArrayAsync"),
                 promises("hipMemMapArrayAsync returns hipErrorNotSupported on AMD GPUs.",
                          hip_api("hipMemMapArrayAsync"))) {
  require_amd("a call that only reports being unsupported");
  const Array array = allocate_array({}, {64, 64});
  const Stream stream;
  hipArrayMapInfo mapping{};
  mapping.resource.array = reinterpret_cast<DriverArray>(array.get());
  EXPECT_HIP_ERROR(hipMemMapArrayAsync(&mapping, 1, stream), hipErrorNotSupported);
}

hipError_t malloc_with_channels(const hipChannelFormatDesc& channels) {
  return hipMallocArray(unread_output<hipArray_t>(), &channels, 4, 4, hipArrayDefault);
}

CONFORMANCE_TABLE(ArrayArguments) {
  const Errors invalid{hipErrorInvalidValue};
  add_bad_image_calls(
      "ArrayArguments",
      {
          {"hipMallocArray", "NullDescriptor", invalid,
           [] { return hipMallocArray(unread_output<hipArray_t>(), nullptr, 4, 4, 0); }},
          {"hipMalloc3DArray", "NullDescriptor", invalid,
           [] { return hipMalloc3DArray(unread_output<hipArray_t>(), nullptr, {4, 4, 4}, 0); }},
          {"hipArrayCreate", "NullDescriptor", invalid,
           [] { return hipArrayCreate(unread_output<DriverArray>(), nullptr); }},
          {"hipArray3DCreate", "NullDescriptor", invalid,
           [] { return hipArray3DCreate(unread_output<DriverArray>(), nullptr); }},
          {"hipMallocArray", "ChannelsOfTwoSizes", errors::invalid_channels(),
           [] { return malloc_with_channels({8, 16, 0, 0, hipChannelFormatKindSigned}); }},
          {"hipMallocArray", "ChannelsOf24Bits", errors::invalid_channels(),
           [] { return malloc_with_channels({24, 0, 0, 0, hipChannelFormatKindSigned}); }},
          {"hipArrayDestroy",
           "Null",
           {hipErrorInvalidValue, hipErrorInvalidHandle},
           [] { return hipArrayDestroy(nullptr); }},
      });
}

}  // namespace
}  // namespace hipcts
