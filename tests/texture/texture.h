#pragma once

#include <optional>

#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/images.h"
#include "common/reference/sampler.h"
#include "kernels/texture/images.h"

namespace hipcts {

using reference::Addressing;
using reference::Filter;
using reference::ReadMode;
using reference::Sampler;

constexpr TexelFormat kUchar4{.kind = ChannelKind::unsigned_integer, .bits = 8, .channels = 4};
constexpr ArrayShape kShape2D{.width = 19, .height = 11};

// What a kernel reads such channels as. Halves become floats.
kernels::ElementType element_type(TexelFormat format, int components);

// The row of array_shapes() that has this name.
const ArrayShape& array_shape_named(std::string_view name);

// In a grey texel all channels are the same.
enum class Colours { any, grey };

// The array or memory that a hipResourceDesc describes. A mipmapped array has kMipmapLevels levels.
class Resource {
 public:
  static constexpr unsigned kMipmapLevels = 4;

  Resource(hipResourceType type, const ArrayShape& shape, TexelFormat format = {});

  // Writes every level, and returns the texels as `read_as` and `mode` see them.
  std::vector<reference::Image> write_random_texels(TexelFormat read_as, ReadMode mode,
                                                    Colours colours = Colours::any) const;

  hipResourceDesc descriptor() const;
  HIP_RESOURCE_DESC driver_descriptor() const;

  const hipResourceType type;
  const ArrayShape shape;
  const TexelFormat format;

 private:
  Array array_;
  MipmappedArray mipmaps_;
  DeviceMemory memory_;
  std::size_t pitch_ = 0;
};

hipTextureDesc texture_descriptor(const Sampler& sampler);
HIP_TEXTURE_DESC driver_texture_descriptor(const Sampler& sampler);

// A view of all of a resource, as `format`.
template <typename View>
View whole_view(const ArrayShape& shape, decltype(View::format) format) {
  View view{};
  view.format = format;
  view.width = shape.width;
  view.height = shape.height;
  view.depth = shape.depth;
  view.lastLayer = shape.has_layers() ? shape.depth - 1 : 0;
  return view;
}

hipError_t destroy_texture(hipTextureObject_t texture);
hipError_t destroy_driver_texture(hipTextureObject_t texture);
hipError_t destroy_surface(hipSurfaceObject_t surface);
using Texture = Owned<hipTextureObject_t, destroy_texture>;
using DriverTexture = Owned<hipTextureObject_t, destroy_driver_texture>;
using Surface = Owned<hipSurfaceObject_t, destroy_surface>;

// These skip the test for a sampler that the device does not support.
Texture create_texture(const Resource& resource, const Sampler& sampler,
                       const hipResourceViewDesc* view = nullptr);
DriverTexture create_driver_texture(const Resource& resource, const Sampler& sampler,
                                    const HIP_RESOURCE_VIEW_DESC* view = nullptr);

}  // namespace hipcts
