#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/images.h"

namespace hipcts {
namespace {

// The three calls of the runtime's style or of the driver's.
struct MipmapCalls {
  const char* allocate_name;
  const char* get_level_name;
  const char* free_name;
  hipError_t (*allocate)(hipMipmappedArray_t*, TexelFormat, const ArrayShape&, unsigned levels);
  hipError_t (*get_level)(hipArray_t*, hipMipmappedArray_t, unsigned level);
  hipError_t (*free)(hipMipmappedArray_t);
};

const MipmapCalls kStyles[]{
    {.allocate_name = "hipMallocMipmappedArray",
     .get_level_name = "hipGetMipmappedArrayLevel",
     .free_name = "hipFreeMipmappedArray",
     .allocate =
         [](hipMipmappedArray_t* mipmaps, TexelFormat format, const ArrayShape& shape,
            unsigned levels) {
           const hipChannelFormatDesc channels = channel_descriptor(format);
           return hipMallocMipmappedArray(mipmaps, &channels, shape.extent(), levels, shape.flags);
         },
     .get_level = [](hipArray_t* array, hipMipmappedArray_t mipmaps,
                     unsigned level) { return hipGetMipmappedArrayLevel(array, mipmaps, level); },
     .free = free_mipmapped_array},
    {.allocate_name = "hipMipmappedArrayCreate",
     .get_level_name = "hipMipmappedArrayGetLevel",
     .free_name = "hipMipmappedArrayDestroy",
     .allocate =
         [](hipMipmappedArray_t* mipmaps, TexelFormat format, const ArrayShape& shape,
            unsigned levels) {
           HIP_ARRAY3D_DESCRIPTOR descriptor = driver_descriptor(format, shape);
           return hipMipmappedArrayCreate(reinterpret_cast<DriverMipmaps*>(mipmaps), &descriptor,
                                          levels);
         },
     .get_level =
         [](hipArray_t* array, hipMipmappedArray_t mipmaps, unsigned level) {
           return hipMipmappedArrayGetLevel(reinterpret_cast<DriverArray*>(array),
                                            reinterpret_cast<DriverMipmaps>(mipmaps), level);
         },
     .free =
         [](hipMipmappedArray_t mipmaps) {
           return hipMipmappedArrayDestroy(reinterpret_cast<DriverMipmaps>(mipmaps));
         }}};

constexpr TexelFormat kFormat{ChannelKind::signed_integer, 16, 2};

struct LevelCount {
  unsigned requested;
  unsigned expected;
};

// Gives `check` the expected levels, and expects that there is no other.
void with_levels(const MipmapCalls& calls, const ArrayShape& shape, LevelCount count,
                 void (*check)(const std::vector<hipArray_t>&, const ArrayShape&)) {
  require_shape(shape);
  require_mipmaps();
  hipMipmappedArray_t mipmaps = nullptr;
  require_success(calls.allocate(&mipmaps, kFormat, shape, count.requested), calls.allocate_name);
  std::vector<hipArray_t> arrays(count.expected);
  for (unsigned level = 0; level < count.expected; ++level) {
    require_success(calls.get_level(&arrays[level], mipmaps, level), calls.get_level_name);
  }
  check(arrays, shape);
  expect_error(calls.get_level(unread_output<hipArray_t>(), mipmaps, count.expected),
               {hipErrorInvalidValue}, fmt::format("{} past the last level", calls.get_level_name));
  expect_success(calls.free(mipmaps), calls.free_name);
}

void expect_halved(const std::vector<hipArray_t>& levels, const ArrayShape& shape) {
  for (unsigned level = 0; level < levels.size(); ++level) {
    auto channels = poisoned<hipChannelFormatDesc>();
    REQUIRE_HIP(hipGetChannelDesc(&channels, levels[level]));
    EXPECT_EQ(to_string(channels), to_string(channel_descriptor(kFormat))) << "level " << level;
    EXPECT_EQ(to_string(extent_of(levels[level])), to_string(shape.at_level(level).extent()))
        << "level " << level;
  }
}

void expect_separate(const std::vector<hipArray_t>& levels, const ArrayShape& shape) {
  const auto contents = [&](unsigned level) {
    return random_texels(kFormat, shape.at_level(level).elements().size(), level);
  };
  for (unsigned level = 0; level < levels.size(); ++level) {
    write_array(levels[level], kFormat, shape.at_level(level), contents(level));
  }
  for (unsigned level = 0; level < levels.size(); ++level) {
    expect_values(fmt::format("level {}", level),
                  read_array(levels[level], kFormat, shape.at_level(level)), contents(level));
  }
}

void refuses_null(const MipmapCalls& calls) {
  const MipmappedArray mipmaps = allocate_mipmaps(kFormat, {4, 4}, 2);
  expect_error(calls.allocate(nullptr, kFormat, {4, 4}, 2), {hipErrorInvalidValue},
               calls.allocate_name);
  expect_error(calls.get_level(nullptr, mipmaps, 0), {hipErrorInvalidValue}, calls.get_level_name);
  expect_error(calls.get_level(unread_output<hipArray_t>(), nullptr, 0),
               {hipErrorInvalidValue, hipErrorInvalidHandle}, calls.get_level_name);
}

CONFORMANCE_TABLE(Mipmaps) {
  for (const MipmapCalls& calls : kStyles) {
    const std::string suite = test_name_for(calls.allocate_name);
    const Trait covered = covers(calls.allocate_name, calls.get_level_name, calls.free_name);
    const auto promise = [&](std::string_view sentence) {
      return promises(
          fmt::format("{} {}", calls.allocate_name, sentence),
          cuda_api("cudaMallocMipmappedArray") + cuda_api("cudaGetMipmappedArrayLevel"));
    };
    for (const auto& [name, shape] : array_shapes()) {
      add_test(
          suite, "HalvesEachLevelIn" + name,
          {covered,
           promise("makes each level half as long as the last, with the same layers and format.")},
          [&calls, shape = shape] {
            with_levels(calls, shape, {.requested = 4, .expected = 4}, expect_halved);
          });
      add_test(suite, "KeepsLevelsApartIn" + name,
               {covered, promise("makes levels that each keep their own texels.")},
               [&calls, shape = shape] {
                 with_levels(calls, shape, {.requested = 3, .expected = 3}, expect_separate);
               });
    }
    add_test(
        suite, "ClampsTheNumberOfLevels",
        {covered, promise("makes at least 1 level, and at most 1 + floor(log2(longest side)).")},
        [&calls] {
          with_levels(calls, {19, 11}, {.requested = 0, .expected = 1}, expect_halved);
          with_levels(calls, {19, 11}, {.requested = 9, .expected = 5}, expect_halved);
        });
    add_test(suite, "RefusesNull",
             {covers(calls.allocate_name, calls.get_level_name), from_level(Level::standard),
              promises(fmt::format("{} and {} refuse a null output or handle.", calls.allocate_name,
                                   calls.get_level_name),
                       hip_api("hipErrorInvalidValue"))},
             [&calls] { refuses_null(calls); });
  }
}

}  // namespace
}  // namespace hipcts
