#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/images.h"

namespace hipcts {
namespace {

// The three calls of the runtime's style or of the driver's.
struct MipmapCalls {
  std::array<const char*, 3> functions;
  hipError_t (*allocate)(hipMipmappedArray_t*, TexelFormat, const ArrayShape&, unsigned levels);
  hipError_t (*get_level)(hipArray_t*, hipMipmappedArray_t, unsigned level);
  hipError_t (*free)(hipMipmappedArray_t);
};

const MipmapCalls kStyles[]{
    {{"hipMallocMipmappedArray", "hipGetMipmappedArrayLevel", "hipFreeMipmappedArray"},
     [](hipMipmappedArray_t* mipmaps, TexelFormat format, const ArrayShape& shape,
        unsigned levels) {
       const hipChannelFormatDesc channels = channel_descriptor(format);
       return hipMallocMipmappedArray(mipmaps, &channels, shape.extent(), levels, shape.flags);
     },
     [](hipArray_t* array, hipMipmappedArray_t mipmaps, unsigned level) {
       return hipGetMipmappedArrayLevel(array, mipmaps, level);
     },
     free_mipmapped_array},
    {{"hipMipmappedArrayCreate", "hipMipmappedArrayGetLevel", "hipMipmappedArrayDestroy"},
     [](hipMipmappedArray_t* mipmaps, TexelFormat format, const ArrayShape& shape,
        unsigned levels) {
       HIP_ARRAY3D_DESCRIPTOR descriptor = driver_descriptor(format, shape);
       return hipMipmappedArrayCreate(reinterpret_cast<DriverMipmaps*>(mipmaps), &descriptor,
                                      levels);
     },
     [](hipArray_t* array, hipMipmappedArray_t mipmaps, unsigned level) {
       return hipMipmappedArrayGetLevel(reinterpret_cast<DriverArray*>(array),
                                        reinterpret_cast<DriverMipmaps>(mipmaps), level);
     },
     [](hipMipmappedArray_t mipmaps) {
       return hipMipmappedArrayDestroy(reinterpret_cast<DriverMipmaps>(mipmaps));
     }}};

constexpr TexelFormat kFormat{ChannelKind::signed_integer, 16, 2};

// Gives `check` the first `levels` levels, and expects that there is no other.
void with_levels(const MipmapCalls& calls, const ArrayShape& shape, unsigned requested,
                 unsigned levels,
                 void (*check)(const std::vector<hipArray_t>&, const ArrayShape&)) {
  require_shape(shape);
  require_mipmaps();
  hipMipmappedArray_t mipmaps = nullptr;
  require_success(calls.allocate(&mipmaps, kFormat, shape, requested), calls.functions[0]);
  std::vector<hipArray_t> arrays(levels);
  for (unsigned level = 0; level < levels; ++level) {
    require_success(calls.get_level(&arrays[level], mipmaps, level), calls.functions[1]);
  }
  check(arrays, shape);
  expect_error(calls.get_level(unread_output<hipArray_t>(), mipmaps, levels),
               {hipErrorInvalidValue}, fmt::format("{} past the last level", calls.functions[1]));
  expect_success(calls.free(mipmaps), calls.functions[2]);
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
               calls.functions[0]);
  expect_error(calls.get_level(nullptr, mipmaps, 0), {hipErrorInvalidValue}, calls.functions[1]);
  expect_error(calls.get_level(unread_output<hipArray_t>(), nullptr, 0),
               {hipErrorInvalidValue, hipErrorInvalidHandle}, calls.functions[1]);
}

CONFORMANCE_TABLE(Mipmaps) {
  for (const MipmapCalls& calls : kStyles) {
    const std::string suite = test_name_for(calls.functions[0]);
    const Trait covered = covers(calls.functions[0], calls.functions[1], calls.functions[2]);
    for (const auto& [name, shape] : array_shapes()) {
      add_test(suite, "HalvesEachLevelIn" + name, {covered},
               [&calls, shape = shape] { with_levels(calls, shape, 4, 4, expect_halved); });
      add_test(suite, "KeepsLevelsApartIn" + name, {covered},
               [&calls, shape = shape] { with_levels(calls, shape, 3, 3, expect_separate); });
    }
    // CUDA: the number "is clamped to the range [1, 1 + floor(log2(max(width, height, depth)))]".
    add_test(suite, "ClampsTheNumberOfLevels", {covered}, [&calls] {
      with_levels(calls, {19, 11}, 0, 1, expect_halved);
      with_levels(calls, {19, 11}, 9, 5, expect_halved);
    });
    add_test(suite, "RefusesNull",
             {covers(calls.functions[0], calls.functions[1]), from_level(Level::standard)},
             [&calls] { refuses_null(calls); });
  }
}

}  // namespace
}  // namespace hipcts
