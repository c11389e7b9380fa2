#include "tests/texture/texture.h"

namespace hipcts {
namespace {

using kernels::SurfaceAccess;
using reference::Bytes;

constexpr TexelFormat kFloat2{ChannelKind::real, 32, 2};

ArrayShape for_surfaces(ArrayShape shape) {
  shape.flags |= hipArraySurfaceLoadStore;
  return shape;
}

// An array of random texels, with a surface object for it.
struct FilledSurface {
  FilledSurface(const ArrayShape& shape, TexelFormat format)
      : resource(Storage::array, for_surfaces(shape), format),
        bytes(random_texels(format, shape.elements().size())) {
    const hipResourceDesc source = resource.descriptor();
    array = source.res.array.array;
    write_array(array, format, shape, bytes);
    REQUIRE_HIP(hipCreateSurfaceObject(surface.out(), &source));
  }

  Resource resource;
  Bytes bytes;
  hipArray_t array;
  Surface surface;
};

using Access =
    std::function<void(void* values, const SurfaceAccess*, unsigned count, hipSurfaceObject_t)>;

// A random half of the elements are read or written; the others must keep their values.
void expect_accesses(const std::string& function, const ArrayShape& shape, TexelFormat format,
                     bool write, const Access& access) {
  const FilledSurface filled(shape, format);
  const std::size_t size = format.size();
  const auto [width, height, depth] = shape.elements();
  std::vector<SurfaceAccess> accesses;
  std::vector<std::size_t> offsets;
  Random random(1);
  for (std::size_t i = 0; i < width * height * depth; ++i) {
    if (random.below(2) == 0) continue;
    offsets.push_back(i * size);
    accesses.push_back({static_cast<int>(i % width * size), static_cast<int>(i / width % height),
                        static_cast<int>(i / width / height)});
  }
  Bytes want_values = random_texels(format, accesses.size(), 2);
  const Buffer<std::uint8_t> values(want_values);
  const Buffer<SurfaceAccess> places(accesses);
  access(values.data(), places.data(), accesses.size(), filled.surface);

  Bytes want_array = filled.bytes;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    std::uint8_t* const in_array = &want_array[offsets[i]];
    std::uint8_t* const value = &want_values[i * size];
    std::memcpy(write ? in_array : value, write ? value : in_array, size);
  }
  expect_values(function + ", the values' bytes", values.read(), want_values);
  expect_values(function + ", the array's bytes", read_array(filled.array, format, shape),
                want_array);
}

void accesses_shape(const std::string& function, std::size_t index, bool write) {
  const auto kind = static_cast<kernels::SurfaceKind>(index);
  const ArrayShape& shape = array_shapes().at(index).shape;
  require_shape(shape);
  kernels::SurfaceKernel* const kernel =
      kind == kernels::SurfaceKind::layered_cubemap
          ? load_isolated("texture/overloads")
                .find<kernels::SurfaceKernel>("access_layered_cubemap")
          : kernels::access_surface;
  expect_accesses(
      function, shape, kFloat2, write,
      [&](void* values, const SurfaceAccess* places, unsigned count, hipSurfaceObject_t surface) {
        launch(kernel, covering(count), static_cast<float2*>(values), places, count, surface, kind,
               write);
      });
}

void accesses_type(const std::string& function, TexelFormat type, bool write) {
  for (const int lanes : {0, 1, 2, 4}) {
    SCOPED_TRACE(lanes == 0 ? "as a scalar" : fmt::format("as a vector of {}", lanes));
    expect_accesses(
        function, {19, 11}, {type.kind, type.bits, std::max(lanes, 1)}, write,
        [&](void* values, const SurfaceAccess* places, unsigned count, hipSurfaceObject_t surface) {
          launch(kernels::access_surface_typed, covering(count), values, places, count, surface,
                 element_type(type, lanes), write);
        });
  }
}

CONFORMANCE_TABLE(Surfaces) {
  for (const bool write : {false, true}) {
    const std::string verb = write ? "Writes" : "Reads";
    const std::string ending = write ? "write" : "read";
    for (std::size_t index = 0; index < array_shapes().size(); ++index) {
      const std::string& name = array_shapes()[index].name;
      const std::string function = fmt::format("surf{}{}", name, ending);
      add_test("SurfaceAccess", fmt::format("{}In{}", verb, name),
               {covers(function, "hipCreateSurfaceObject")},
               [=] { accesses_shape(function, index, write); });
    }
    for (const TexelFormat type : channel_types()) {
      if (type.kind == ChannelKind::real && type.bits == 16) continue;
      const std::string function = "surf2D" + ending;
      add_test("SurfaceAccess", verb + channel_name(type), {covers(function)},
               [=] { accesses_type(function, type, write); });
    }
  }
}

void reads_past_both_ends(hipSurfaceBoundaryMode mode) {
  constexpr int kWidth = 37;
  constexpr int kSize = sizeof(float2);
  const FilledSurface filled({kWidth}, kFloat2);
  std::vector<SurfaceAccess> accesses;
  Bytes want;
  for (const int x : {-100, -1, 0, 5, kWidth - 1, kWidth, 1000}) {
    accesses.push_back({x * kSize, 0, 0});
    const int nearest = std::clamp(x, 0, kWidth - 1);
    for (int i = 0; i < kSize; ++i) {
      want.push_back(
          x != nearest && mode == hipBoundaryModeZero ? 0 : filled.bytes[nearest * kSize + i]);
    }
  }
  const Buffer<SurfaceAccess> places(accesses);
  const Buffer<std::uint8_t> values(want.size());
  launch(kernels::read_surface_bounded, covering(accesses.size()),
         reinterpret_cast<float2*>(values.data()), places.data(), accesses.size(), filled.surface,
         mode);
  expect_values("surf1Dread, the values' bytes", values.read(), want);
}

CONFORMANCE_TEST(SurfaceAccess, ReadsZeroOutside, covers("surf1Dread")) {
  reads_past_both_ends(hipBoundaryModeZero);
}

CONFORMANCE_TEST(SurfaceAccess, ClampsOutside, covers("surf1Dread")) {
  reads_past_both_ends(hipBoundaryModeClamp);
}

}  // namespace
}  // namespace hipcts
