#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <source_location>
#include <string>
#include <vector>

#include "common/hip/handles.h"
#include "common/reference/boxes.h"
#include "common/reference/texels.h"

// Arrays, for their own tests and for those of textures and surfaces.
namespace hipcts {

using reference::ChannelKind;
using reference::TexelFormat;

// As hipMalloc3DArray takes it: a dimension that the array lacks is 0, and depth counts layers.
struct ArrayShape {
  std::size_t width;
  std::size_t height = 0;
  std::size_t depth = 0;
  unsigned flags = hipArrayDefault;

  bool is_cubemap() const { return (flags & hipArrayCubemap) != 0; }
  bool has_layers() const { return (flags & (hipArrayLayered | hipArrayCubemap)) != 0; }
  int rank() const { return height == 0 ? 1 : depth == 0 || has_layers() ? 2 : 3; }
  hipExtent extent() const { return {width, height, depth}; }
  // With 1 for a dimension that the array lacks.
  reference::Extent elements() const;
  ArrayShape at_level(unsigned level) const;
};

struct NamedShape {
  std::string name;  // "2DLayered"
  ArrayShape shape;
};

// One of each kind, with sizes that are no powers of two.
const std::vector<NamedShape>& array_shapes();

// Each type of channel, with one channel.
const std::vector<TexelFormat>& channel_types();
// Each of them with one, two and four channels.
std::vector<TexelFormat> texel_formats();
// "Unsigned8"
std::string channel_name(TexelFormat format);

hipChannelFormatDesc channel_descriptor(TexelFormat format);
hipArray_Format driver_format(TexelFormat format);
HIP_ARRAY3D_DESCRIPTOR driver_descriptor(TexelFormat format, const ArrayShape& shape);

// For comparisons whose failures can be read: "8, 8, 0, 0 bits of kind 1" and "5 x 3 x 0".
std::string to_string(const hipChannelFormatDesc& descriptor);
std::string to_string(const hipExtent& extent);

hipError_t free_array(hipArray_t array);
hipError_t free_mipmapped_array(hipMipmappedArray_t array);
using Array = Owned<hipArray_t, free_array>;
using MipmappedArray = Owned<hipMipmappedArray_t, free_mipmapped_array>;

// These skip the test if the device has no such arrays.
void require_shape(const ArrayShape& shape);
void require_mipmaps();
Array allocate_array(TexelFormat format, const ArrayShape& shape);
MipmappedArray allocate_mipmaps(TexelFormat format, const ArrayShape& shape, unsigned levels);

hipArray_t level_of(hipMipmappedArray_t mipmaps, unsigned level);

// Any integers, or finite reals between -1 and 1.
reference::Bytes random_texels(TexelFormat format, std::size_t count, std::uint64_t stream = 0);

// All of an array's elements, tightly packed.
void write_array(hipArray_t array, TexelFormat format, const ArrayShape& shape,
                 reference::Bytes bytes);
reference::Bytes read_array(hipArray_t array, TexelFormat format, const ArrayShape& shape);

}  // namespace hipcts
