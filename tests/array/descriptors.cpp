#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/images.h"

namespace hipcts {
namespace {

void expect_describes(const char* subject, const hipChannelFormatDesc& got, TexelFormat want) {
  EXPECT_EQ(to_string(got), to_string(channel_descriptor(want))) << subject;
}

CONFORMANCE_TEST(
    ChannelDescriptor, HoldsItsArguments, covers("hipCreateChannelDesc"),
    promises(
        "hipCreateChannelDesc puts its four sizes and its kind in the fields x, y, z, w and f.",
        cuda_api("cudaCreateChannelDesc"))) {
  for (const auto kind : {hipChannelFormatKindSigned, hipChannelFormatKindUnsigned,
                          hipChannelFormatKindFloat, hipChannelFormatKindNone}) {
    EXPECT_EQ(to_string(hipCreateChannelDesc(8, 16, 32, 2, kind)),
              to_string(hipChannelFormatDesc{8, 16, 32, 2, kind}));
  }
}

template <typename Scalar, typename Vector1, typename Vector2, typename Vector4>
void expect_family(const char* name, ChannelKind kind) {
  constexpr int kBits = 8 * sizeof(Scalar);
  expect_describes(name, hipCreateChannelDesc<Scalar>(), {kind, kBits, 1});
  expect_describes(name, hipCreateChannelDesc<Vector1>(), {kind, kBits, 1});
  expect_describes(name, hipCreateChannelDesc<Vector2>(), {kind, kBits, 2});
  expect_describes(name, hipCreateChannelDesc<Vector4>(), {kind, kBits, 4});
}

CONFORMANCE_TEST(
    ChannelDescriptor, DescribesEachElementType, covers("hipCreateChannelDesc"),
    promises("hipCreateChannelDesc<T> gives the kind, size and number of T's components.",
             cuda_api("cudaCreateChannelDesc"))) {
  using enum ChannelKind;
  expect_family<signed char, char1, char2, char4>("char", signed_integer);
  expect_family<short, short1, short2, short4>("short", signed_integer);
  expect_family<int, int1, int2, int4>("int", signed_integer);
  expect_family<unsigned char, uchar1, uchar2, uchar4>("uchar", unsigned_integer);
  expect_family<unsigned short, ushort1, ushort2, ushort4>("ushort", unsigned_integer);
  expect_family<unsigned, uint1, uint2, uint4>("uint", unsigned_integer);
  expect_family<float, float1, float2, float4>("float", real);
}

struct HalfDescriptor {
  RowName function;
  int channels;
  hipChannelFormatDesc (*create)();
};

CONFORMANCE_TABLE(HalfDescriptors) {
  const HalfDescriptor rows[]{
      {.function = "hipCreateChannelDescHalf", .channels = 1, .create = hipCreateChannelDescHalf},
      {.function = "hipCreateChannelDescHalf1", .channels = 1, .create = hipCreateChannelDescHalf1},
      {.function = "hipCreateChannelDescHalf2", .channels = 2, .create = hipCreateChannelDescHalf2},
      {.function = "hipCreateChannelDescHalf4", .channels = 4, .create = [] {
         return hipCreateChannelDescHalf4();
       }}};
  for (const HalfDescriptor& row : rows) {
    const std::string& function = row.function;
    add_test("ChannelDescriptor", test_name_for(function) + "DescribesHalves",
             {covers(function), from_row(row.function),
              promises(fmt::format("{} describes 16-bit floats, {} to an element.", function,
                                   row.channels),
                       document("CUDA's channel_descriptor.h"))},
             [row] {
               expect_describes(row.function.c_str(), row.create(),
                                {ChannelKind::real, 16, row.channels});
             });
  }
}

// Each shape that the device has, and then each format.
void for_each_array(void (*check)(hipArray_t, TexelFormat, const ArrayShape&)) {
  const auto check_one = [&](TexelFormat format, const ArrayShape& shape) {
    SCOPED_TRACE(fmt::format("{} of {}, flags {}", to_string(shape.extent()),
                             to_string(channel_descriptor(format)), shape.flags));
    check(allocate_array(format, shape), format, shape);
  };
  for (const auto& [name, shape] : array_shapes()) {
    if (!shape.is_cubemap() || has_cubemaps()) check_one({}, shape);
  }
  check_one({}, {5, 3, 0, hipArraySurfaceLoadStore});
  for (const TexelFormat format : texel_formats()) check_one(format, {5, 3});
}

CONFORMANCE_TEST(
    ArrayGetInfo, GivesFormatExtentAndFlags, covers("hipArrayGetInfo"),
    promises("hipArrayGetInfo returns what an array of any shape or format was allocated with.",
             hip_api("hipArrayGetInfo"))) {
  for_each_array([](hipArray_t array, TexelFormat format, const ArrayShape& shape) {
    auto channels = poisoned<hipChannelFormatDesc>();
    auto extent = poisoned<hipExtent>();
    auto flags = poisoned<unsigned>();
    REQUIRE_HIP(hipArrayGetInfo(&channels, &extent, &flags, array));
    expect_describes("channels", channels, format);
    EXPECT_EQ(to_string(extent), to_string(shape.extent()));
    EXPECT_EQ(flags, shape.flags);
  });
}

CONFORMANCE_TEST(ArrayGetInfo, GivesEachOutputAlone, covers("hipArrayGetInfo"),
                 promises("hipArrayGetInfo skips the outputs that are null, and writes the other.",
                          cuda_api("cudaArrayGetInfo"))) {
  const ArrayShape shape{5, 3, 2, hipArrayLayered};
  const Array array = allocate_array({}, shape);
  auto channels = poisoned<hipChannelFormatDesc>();
  auto extent = poisoned<hipExtent>();
  auto flags = poisoned<unsigned>();
  REQUIRE_HIP(hipArrayGetInfo(&channels, nullptr, nullptr, array.get()));
  REQUIRE_HIP(hipArrayGetInfo(nullptr, &extent, nullptr, array.get()));
  REQUIRE_HIP(hipArrayGetInfo(nullptr, nullptr, &flags, array.get()));
  expect_describes("channels", channels, {});
  EXPECT_EQ(to_string(extent), to_string(shape.extent()));
  EXPECT_EQ(flags, shape.flags);
}

using Fields = std::vector<std::size_t>;

template <typename Descriptor>
Fields fields_in_2d(const Descriptor& d) {
  return {d.Width, d.Height, static_cast<std::size_t>(d.Format), d.NumChannels};
}

CONFORMANCE_TEST(ArrayGetDescriptor, GivesSizeAndFormat, covers("hipArrayGetDescriptor"),
                 promises("hipArrayGetDescriptor returns what a 1D or 2D array was allocated with.",
                          hip_api("hipArrayGetDescriptor"))) {
  for_each_array([](hipArray_t array, TexelFormat format, const ArrayShape& shape) {
    if (shape.depth != 0) return;
    auto got = poisoned<HIP_ARRAY_DESCRIPTOR>();
    REQUIRE_HIP(hipArrayGetDescriptor(&got, array));
    expect_values("width, height, format and channels", fields_in_2d(got),
                  fields_in_2d(driver_descriptor(format, shape)));
  });
}

CONFORMANCE_TEST(
    Array3DGetDescriptor, GivesSizeFormatAndFlags, covers("hipArray3DGetDescriptor"),
    promises("hipArray3DGetDescriptor returns what an array of any shape was allocated with.",
             hip_api("hipArray3DGetDescriptor") + cuda_api("cuArray3DGetDescriptor"))) {
  for_each_array([](hipArray_t array, TexelFormat format, const ArrayShape& shape) {
    auto got = poisoned<HIP_ARRAY3D_DESCRIPTOR>();
    REQUIRE_HIP(hipArray3DGetDescriptor(&got, array));
    expect_values("width, height, format and channels", fields_in_2d(got),
                  fields_in_2d(driver_descriptor(format, shape)));
    expect_values<std::size_t>("depth and flags", {got.Depth, got.Flags},
                               {shape.depth, shape.flags});
  });
}

// Freeing it any sooner would wipe the last error of the call that is given it.
hipArray_t lasting_array() {
  static hipArray_t const array = allocate_array({}, {4, 4}).release();
  return array;
}

CONFORMANCE_TABLE(ArrayQueries) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_array{hipErrorInvalidValue, hipErrorInvalidHandle};
  add_bad_image_calls(
      "ArrayQueries",
      {
          {"hipGetChannelDesc", "NullOutput", invalid,
           [] { return hipGetChannelDesc(nullptr, lasting_array()); }},
          {"hipArrayGetDescriptor", "NullOutput", invalid,
           [] { return hipArrayGetDescriptor(nullptr, lasting_array()); }},
          {"hipArray3DGetDescriptor", "NullOutput", invalid,
           [] { return hipArray3DGetDescriptor(nullptr, lasting_array()); }},
          {"hipGetChannelDesc", "NullArray", no_array,
           [] { return hipGetChannelDesc(unread_output<hipChannelFormatDesc>(), nullptr); }},
          {"hipArrayGetInfo", "NullArray", no_array,
           [] { return hipArrayGetInfo(nullptr, unread_output<hipExtent>(), nullptr, nullptr); }},
          {"hipArrayGetDescriptor", "NullArray", no_array,
           [] { return hipArrayGetDescriptor(unread_output<HIP_ARRAY_DESCRIPTOR>(), nullptr); }},
          {"hipArray3DGetDescriptor", "NullArray", no_array,
           [] {
             return hipArray3DGetDescriptor(unread_output<HIP_ARRAY3D_DESCRIPTOR>(), nullptr);
           }},
      });
}

}  // namespace
}  // namespace hipcts
