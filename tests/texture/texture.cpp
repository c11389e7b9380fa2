#include "tests/texture/texture.h"

#include "common/hip/memory_capabilities.h"

namespace hipcts {
namespace {

// What the two styles of descriptor have in common. The arrays are in the order of the enums.
template <typename Descriptor, typename AddressMode, typename FilterMode>
Descriptor common_members(const Sampler& sampler, const std::array<AddressMode, 4>& address_modes,
                          const std::array<FilterMode, 2>& filters) {
  Descriptor descriptor{};
  for (int axis = 0; axis < 3; ++axis) {
    descriptor.addressMode[axis] = address_modes.at(static_cast<int>(sampler.addressing.at(axis)));
  }
  descriptor.filterMode = filters.at(static_cast<int>(sampler.filter));
  descriptor.mipmapFilterMode = filters.at(static_cast<int>(sampler.level_filter));
  std::ranges::copy(sampler.border, descriptor.borderColor);
  descriptor.mipmapLevelBias = static_cast<float>(sampler.level_bias);
  descriptor.minMipmapLevelClamp = static_cast<float>(sampler.min_level);
  descriptor.maxMipmapLevelClamp = static_cast<float>(sampler.max_level);
  return descriptor;
}

void require_sampler(const Resource& resource, const Sampler& sampler) {
  require_capability(
      resource.shape.depth == 0 || sampler.filter == Filter::point || filters_slices_linearly(),
      "linear filtering of 3D and layered textures");
}

// hip_runtime_api.h lists NotSupported, which a runtime without mipmaps may give for their
// settings.
void require_created(hipError_t result, const Sampler& sampler, std::string_view call) {
  if (result == hipErrorNotSupported && (sampler.level_bias != 0 || sampler.max_level != 0)) {
    expect_error(result, {hipErrorNotSupported}, call);
    require_capability(false, "a bias or clamps for mipmap levels");
  }
  require_success(result, call);
}

// The view formats come in threes, for one, two and four channels of each type.
void create_and_destroy_a_view(const Resource& resource) {
  const auto [kind, bits, channels] = resource.format;
  const int type = kind == ChannelKind::real
                       ? 5 + bits / 16
                       : 2 * (bits / 16) + (kind == ChannelKind::signed_integer ? 1 : 0);
  const auto format =
      static_cast<hipResourceViewFormat>(hipResViewFormatUnsignedChar1 + 3 * type + channels / 2);
  const auto view = whole_view<hipResourceViewDesc>(resource.shape, format);
  create_texture(resource, {}, &view);
}

void make_grey(reference::Bytes& bytes, TexelFormat format) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = bytes[i - i % format.size() + i % (format.bits / 8)];
  }
}

}  // namespace

kernels::ElementType element_type(TexelFormat format, int components) {
  using Type = kernels::ElementType;
  if (format.kind == ChannelKind::real) return {Type::f32, components};
  const int narrowest = format.kind == ChannelKind::signed_integer ? Type::s8 : Type::u8;
  return {static_cast<Type::Scalar>(narrowest + format.bits / 16), components};
}

const ArrayShape& array_shape_named(std::string_view name) {
  return std::ranges::find(array_shapes(), name, &NamedShape::name)->shape;
}

Resource::Resource(hipResourceType type, const ArrayShape& shape, TexelFormat format)
    : type(type), shape(shape), format(format) {
  require_arrays();
  if (type == hipResourceTypeArray) {
    array_ = allocate_array(format, shape);
    // That defect has a test of its own, and must not damage the heap in all the others.
    if (textures_free_unviewed_arrays()) create_and_destroy_a_view(*this);
  } else if (type == hipResourceTypeMipmappedArray) {
    mipmaps_ = allocate_mipmaps(format, shape, kMipmapLevels);
  } else {
    // More than the smallest pitch that would do, so that a runtime cannot just work it out.
    const std::size_t alignment = device_properties().texturePitchAlignment;
    pitch_ = (shape.width * format.size() / alignment + 2) * alignment;
    memory_ = allocate_device_memory(pitch_ * shape.elements().height);
  }
}

std::vector<reference::Image> Resource::write_random_texels(TexelFormat read_as, ReadMode mode,
                                                            Colours colours) const {
  std::vector<reference::Image> levels;
  for (unsigned level = 0; level < (type == hipResourceTypeMipmappedArray ? kMipmapLevels : 1);
       ++level) {
    const ArrayShape part = shape.at_level(level);
    reference::Bytes bytes = random_texels(format, part.elements().size(), level);
    if (colours == Colours::grey) make_grey(bytes, format);
    if (memory_ != nullptr) {
      const std::size_t row = shape.width * format.size();
      REQUIRE_HIP(hipMemcpy2D(memory_, pitch_, bytes.data(), row, row, part.elements().height,
                              hipMemcpyHostToDevice));
    } else {
      write_array(array_ != nullptr ? array_.get() : level_of(mipmaps_, level), format, part,
                  bytes);
    }
    levels.push_back({part.elements(), {}});
    for (std::size_t i = 0; i < bytes.size(); i += format.size()) {
      levels.back().texels.push_back(reference::decode(&bytes[i], read_as, mode));
    }
  }
  return levels;
}

hipResourceDesc Resource::descriptor() const {
  const hipChannelFormatDesc channels = channel_descriptor(format);
  hipResourceDesc d;
  std::memset(&d, 0, sizeof d);
  d.resType = type;
  if (type == hipResourceTypeArray) d.res.array = {array_};
  if (type == hipResourceTypeMipmappedArray) d.res.mipmap = {mipmaps_};
  if (type == hipResourceTypeLinear)
    d.res.linear = {memory_, channels, shape.width * format.size()};
  if (type == hipResourceTypePitch2D)
    d.res.pitch2D = {memory_, channels, shape.width, shape.height, pitch_};
  return d;
}

HIP_RESOURCE_DESC Resource::driver_descriptor() const {
  // In the order of hipResourceType.
  constexpr std::array kTypes{HIP_RESOURCE_TYPE_ARRAY, HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY,
                              HIP_RESOURCE_TYPE_LINEAR, HIP_RESOURCE_TYPE_PITCH2D};
  const hipDeviceptr_t address = to_deviceptr(memory_);
  const hipArray_Format array_format = driver_format(format);
  const auto channels = static_cast<unsigned>(format.channels);
  HIP_RESOURCE_DESC d;
  std::memset(&d, 0, sizeof d);
  d.resType = kTypes.at(static_cast<int>(type));
  if (type == hipResourceTypeArray) d.res.array = {reinterpret_cast<DriverArray>(array_.get())};
  if (type == hipResourceTypeMipmappedArray)
    d.res.mipmap = {reinterpret_cast<DriverMipmaps>(mipmaps_.get())};
  if (type == hipResourceTypeLinear)
    d.res.linear = {address, array_format, channels, shape.width * format.size()};
  if (type == hipResourceTypePitch2D)
    d.res.pitch2D = {address, array_format, channels, shape.width, shape.height, pitch_};
  return d;
}

hipTextureDesc texture_descriptor(const Sampler& sampler) {
  auto descriptor =
      common_members<hipTextureDesc>(sampler,
                                     std::array{hipAddressModeWrap, hipAddressModeClamp,
                                                hipAddressModeMirror, hipAddressModeBorder},
                                     std::array{hipFilterModePoint, hipFilterModeLinear});
  descriptor.readMode =
      sampler.read_mode == ReadMode::element ? hipReadModeElementType : hipReadModeNormalizedFloat;
  descriptor.sRGB = sampler.read_mode == ReadMode::srgb ? 1 : 0;
  descriptor.normalizedCoords = sampler.normalized_coordinates ? 1 : 0;
  return descriptor;
}

HIP_TEXTURE_DESC driver_texture_descriptor(const Sampler& sampler) {
  auto descriptor = common_members<HIP_TEXTURE_DESC>(
      sampler,
      std::array{HIP_TR_ADDRESS_MODE_WRAP, HIP_TR_ADDRESS_MODE_CLAMP, HIP_TR_ADDRESS_MODE_MIRROR,
                 HIP_TR_ADDRESS_MODE_BORDER},
      std::array{HIP_TR_FILTER_MODE_POINT, HIP_TR_FILTER_MODE_LINEAR});
  if (sampler.read_mode == ReadMode::element) descriptor.flags |= HIP_TRSF_READ_AS_INTEGER;
  if (sampler.read_mode == ReadMode::srgb) descriptor.flags |= HIP_TRSF_SRGB;
  if (sampler.normalized_coordinates) descriptor.flags |= HIP_TRSF_NORMALIZED_COORDINATES;
  return descriptor;
}

hipError_t destroy_texture(hipTextureObject_t texture) { return hipDestroyTextureObject(texture); }
hipError_t destroy_driver_texture(hipTextureObject_t texture) {
  return hipTexObjectDestroy(texture);
}
hipError_t destroy_surface(hipSurfaceObject_t surface) { return hipDestroySurfaceObject(surface); }

Texture create_texture(const Resource& resource, const Sampler& sampler,
                       const hipResourceViewDesc* view) {
  require_sampler(resource, sampler);
  const hipResourceDesc source = resource.descriptor();
  const hipTextureDesc sampling = texture_descriptor(sampler);
  Texture texture;
  require_created(hipCreateTextureObject(texture.out(), &source, &sampling, view), sampler,
                  "hipCreateTextureObject");
  return texture;
}

DriverTexture create_driver_texture(const Resource& resource, const Sampler& sampler,
                                    const HIP_RESOURCE_VIEW_DESC* view) {
  require_sampler(resource, sampler);
  const HIP_RESOURCE_DESC source = resource.driver_descriptor();
  const HIP_TEXTURE_DESC sampling = driver_texture_descriptor(sampler);
  DriverTexture texture;
  require_created(hipTexObjectCreate(texture.out(), &source, &sampling, view), sampler,
                  "hipTexObjectCreate");
  return texture;
}

}  // namespace hipcts
