#include "common/hip/array.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/hip/buffer.h"
#include "common/hip/device.h"
#include "common/hip/images.h"
#include "common/hip/memory_capabilities.h"
#include "common/inputs/random.h"
#include "common/program/calls.h"

namespace hipcts {
namespace {

void copy_array(hipArray_t array, TexelFormat format, const ArrayShape& shape, void* host,
                hipMemcpyKind kind) {
  const auto [width, height, depth] = shape.elements();
  const bool inward = kind == hipMemcpyHostToDevice;
  hipMemcpy3DParms copy{};
  (inward ? copy.dstArray : copy.srcArray) = array;
  const hipPitchedPtr memory{host, width * format.size(), width, height};
  (inward ? copy.srcPtr : copy.dstPtr) = memory;
  copy.extent = {width, height, depth};
  copy.kind = kind;
  const HarnessCalls unnoted;
  REQUIRE_HIP(hipMemcpy3D(&copy));
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
}

}  // namespace

reference::Extent ArrayShape::elements() const {
  return {width, std::max<std::size_t>(height, 1), std::max<std::size_t>(depth, 1)};
}

ArrayShape ArrayShape::at_level(unsigned level) const {
  const auto shrink = [&](std::size_t size) {
    return size == 0 ? 0 : std::max<std::size_t>(size >> level, 1);
  };
  return {shrink(width), shrink(height), has_layers() ? depth : shrink(depth), flags};
}

const std::vector<NamedShape>& array_shapes() {
  static const std::vector<NamedShape> shapes{
      {"1D", {37}},
      {"2D", {19, 11}},
      {"3D", {13, 7, 5}},
      {"1DLayered", {37, 0, 5, hipArrayLayered}},
      {"2DLayered", {19, 11, 5, hipArrayLayered}},
      {"Cubemap", {11, 11, 6, hipArrayCubemap}},
      {"CubemapLayered", {11, 11, 18, hipArrayCubemap | hipArrayLayered}}};
  return shapes;
}

const std::vector<TexelFormat>& channel_types() {
  using enum ChannelKind;
  static const std::vector<TexelFormat> types{{unsigned_integer, 8, 1},
                                              {unsigned_integer, 16, 1},
                                              {unsigned_integer, 32, 1},
                                              {signed_integer, 8, 1},
                                              {signed_integer, 16, 1},
                                              {signed_integer, 32, 1},
                                              {real, 16, 1},
                                              {real, 32, 1}};
  return types;
}

std::vector<TexelFormat> texel_formats() {
  std::vector<TexelFormat> formats;
  for (const TexelFormat type : channel_types()) {
    for (const int channels : {1, 2, 4}) formats.push_back({type.kind, type.bits, channels});
  }
  return formats;
}

std::string channel_name(TexelFormat format) {
  constexpr std::array kKinds{"Unsigned", "Signed", "Float"};
  return kKinds.at(static_cast<int>(format.kind)) + std::to_string(format.bits);
}

hipChannelFormatDesc channel_descriptor(TexelFormat format) {
  constexpr std::array kKinds{hipChannelFormatKindUnsigned, hipChannelFormatKindSigned,
                              hipChannelFormatKindFloat};
  const auto bits = [&](int channel) { return channel < format.channels ? format.bits : 0; };
  return {bits(0), bits(1), bits(2), bits(3), kKinds.at(static_cast<int>(format.kind))};
}

hipArray_Format driver_format(TexelFormat format) {
  constexpr hipArray_Format kFormats[][3]{
      {HIP_AD_FORMAT_UNSIGNED_INT8, HIP_AD_FORMAT_UNSIGNED_INT16, HIP_AD_FORMAT_UNSIGNED_INT32},
      {HIP_AD_FORMAT_SIGNED_INT8, HIP_AD_FORMAT_SIGNED_INT16, HIP_AD_FORMAT_SIGNED_INT32},
      {{}, HIP_AD_FORMAT_HALF, HIP_AD_FORMAT_FLOAT}};
  return kFormats[static_cast<int>(format.kind)][format.bits / 16];
}

HIP_ARRAY3D_DESCRIPTOR driver_descriptor(TexelFormat format, const ArrayShape& shape) {
  return {shape.width,
          shape.height,
          shape.depth,
          driver_format(format),
          static_cast<unsigned>(format.channels),
          shape.flags};
}

std::string to_string(const hipChannelFormatDesc& descriptor) {
  return fmt::format("{}, {}, {}, {} bits of kind {}", descriptor.x, descriptor.y, descriptor.z,
                     descriptor.w, static_cast<int>(descriptor.f));
}

std::string to_string(const hipExtent& extent) {
  return fmt::format("{} x {} x {}", extent.width, extent.height, extent.depth);
}

hipError_t free_array(hipArray_t array) { return hipFreeArray(array); }
hipError_t free_mipmapped_array(hipMipmappedArray_t array) { return hipFreeMipmappedArray(array); }

void require_shape(const ArrayShape& shape) {
  require_arrays();
  require_capability(!shape.is_cubemap() || has_cubemaps(), "cubemap arrays");
}

// No attribute tells, but a runtime without them answers NotSupported.
void require_mipmaps() {
  require_arrays();
  const hipChannelFormatDesc channels = channel_descriptor({});
  MipmappedArray trial;
  const hipError_t result = hipMallocMipmappedArray(trial.out(), &channels, {2, 2, 0}, 2, 0);
  expect_error(result, {hipSuccess, hipErrorNotSupported}, "hipMallocMipmappedArray");
  require_capability(result != hipErrorNotSupported, "mipmapped arrays");
}

Array allocate_array(TexelFormat format, const ArrayShape& shape) {
  require_shape(shape);
  const hipChannelFormatDesc channels = channel_descriptor(format);
  const unsigned flags = shape.flags & ~unsupported_array_flags();
  Array array;
  REQUIRE_HIP(hipMalloc3DArray(array.out(), &channels, shape.extent(), flags));
  return array;
}

MipmappedArray allocate_mipmaps(TexelFormat format, const ArrayShape& shape, unsigned levels) {
  require_shape(shape);
  require_mipmaps();
  const hipChannelFormatDesc channels = channel_descriptor(format);
  MipmappedArray array;
  REQUIRE_HIP(hipMallocMipmappedArray(array.out(), &channels, shape.extent(), levels, shape.flags));
  return array;
}

hipArray_t level_of(hipMipmappedArray_t mipmaps, unsigned level) {
  hipArray_t array = nullptr;
  REQUIRE_HIP(hipGetMipmappedArrayLevel(&array, mipmaps, level));
  return array;
}

reference::Bytes random_texels(TexelFormat format, std::size_t count, std::uint64_t stream) {
  auto bytes = random_values<std::uint8_t>(count * format.size(), stream);
  if (format.kind != ChannelKind::real) return bytes;
  // The top byte keeps its sign, and gets an exponent just below that of 1.
  const std::size_t size = format.bits / 8;
  for (std::size_t top = size - 1; top < bytes.size(); top += size) {
    bytes[top] = size == 2 ? (bytes[top] & 0x8B) | 0x30 : (bytes[top] & 0x80) | 0x3E;
  }
  return bytes;
}

void write_array(hipArray_t array, TexelFormat format, const ArrayShape& shape,
                 reference::Bytes bytes) {
  copy_array(array, format, shape, bytes.data(), hipMemcpyHostToDevice);
}

reference::Bytes read_array(hipArray_t array, TexelFormat format, const ArrayShape& shape) {
  reference::Bytes bytes(shape.elements().size() * format.size(), kPoison);
  copy_array(array, format, shape, bytes.data(), hipMemcpyDeviceToHost);
  return bytes;
}

}  // namespace hipcts
