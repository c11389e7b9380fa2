#include "tests/texture/texture.h"

namespace hipcts {
namespace {

using kernels::SurfaceAccess;
using kernels::SurfaceKind;
using reference::Bytes;

constexpr TexelFormat kFloat2{.kind = ChannelKind::real, .bits = 32, .channels = 2};

enum class Direction { read, write };

struct SurfaceFunction {
  RowName name;
  Direction direction;
  SurfaceKind kind;
  const char* shape;  // in array_shapes()
};

// The calls are in kernels/texture/images.hip, and the layered cubemap's in isolated/overloads.hip.
const SurfaceFunction kSurfaceFunctions[]{
    {"surf1Dread", Direction::read, SurfaceKind::in_1d, "1D"},
    {"surf2Dread", Direction::read, SurfaceKind::in_2d, "2D"},
    {"surf3Dread", Direction::read, SurfaceKind::in_3d, "3D"},
    {"surf1DLayeredread", Direction::read, SurfaceKind::layered_1d, "1DLayered"},
    {"surf2DLayeredread", Direction::read, SurfaceKind::layered_2d, "2DLayered"},
    {"surfCubemapread", Direction::read, SurfaceKind::cubemap, "Cubemap"},
    {"surfCubemapLayeredread", Direction::read, SurfaceKind::layered_cubemap, "CubemapLayered"},
    {"surf1Dwrite", Direction::write, SurfaceKind::in_1d, "1D"},
    {"surf2Dwrite", Direction::write, SurfaceKind::in_2d, "2D"},
    {"surf3Dwrite", Direction::write, SurfaceKind::in_3d, "3D"},
    {"surf1DLayeredwrite", Direction::write, SurfaceKind::layered_1d, "1DLayered"},
    {"surf2DLayeredwrite", Direction::write, SurfaceKind::layered_2d, "2DLayered"},
    {"surfCubemapwrite", Direction::write, SurfaceKind::cubemap, "Cubemap"},
    {"surfCubemapLayeredwrite", Direction::write, SurfaceKind::layered_cubemap, "CubemapLayered"}};

ArrayShape for_surfaces(ArrayShape shape) {
  shape.flags |= hipArraySurfaceLoadStore;
  return shape;
}

// An array of random texels, with a surface object for it.
struct RandomSurface {
  RandomSurface(const ArrayShape& shape, TexelFormat format)
      : resource(hipResourceTypeArray, for_surfaces(shape), format),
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

using LaunchAccesses =
    std::function<void(void* values, const SurfaceAccess*, unsigned count, hipSurfaceObject_t)>;

enum class Slices { all, first };

// A random half of the elements of those slices are read or written; the others must keep their
// values.
void expect_accesses(const SurfaceFunction& function, const ArrayShape& shape, TexelFormat format,
                     Slices slices, const LaunchAccesses& launch_accesses) {
  const bool write = function.direction == Direction::write;
  const RandomSurface image(shape, format);
  const std::size_t size = format.size();
  const auto [width, height, depth] = shape.elements();
  std::vector<SurfaceAccess> accesses;
  std::vector<std::size_t> offsets;
  Random random(1);
  for (std::size_t i = 0; i < width * height * (slices == Slices::all ? depth : 1); ++i) {
    if (random.below(2) == 0) continue;
    offsets.push_back(i * size);
    accesses.push_back({static_cast<int>(i % width * size), static_cast<int>(i / width % height),
                        static_cast<int>(i / width / height)});
  }
  Bytes want_values = random_texels(format, accesses.size(), 2);
  const Buffer<std::uint8_t> values(write ? want_values : Bytes(want_values.size(), kPoison));
  const Buffer<SurfaceAccess> coordinates(accesses);
  launch_accesses(values.data(), coordinates.data(), accesses.size(), image.surface);

  Bytes want_array = image.bytes;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    std::uint8_t* const in_array = &want_array[offsets[i]];
    std::uint8_t* const value = &want_values[i * size];
    std::memcpy(write ? in_array : value, write ? value : in_array, size);
  }
  expect_values(function.name + ", the values' bytes", values.read(), want_values);
  const Bytes got_array = read_array(image.array, format, shape);
  // An array cannot start poisoned, since its other elements are checked too.
  if (got_array == image.bytes && want_array != image.bytes) {
    throw Failure(function.name + ": the array's elements were never written");
  }
  expect_values(function.name + ", the array's bytes", got_array, want_array);
}

void expect_accesses_shape(const SurfaceFunction& function, Slices slices) {
  const ArrayShape& shape = array_shape_named(function.shape);
  require_shape(shape);
  kernels::SurfaceKernel* const kernel =
      function.kind == SurfaceKind::layered_cubemap
          ? load_isolated("texture/overloads")
                .find<kernels::SurfaceKernel>("access_layered_cubemap")
          : kernels::access_surface;
  expect_accesses(function, shape, kFloat2, slices,
                  [&](void* values, const SurfaceAccess* coordinates, unsigned count,
                      hipSurfaceObject_t surface) {
                    launch(kernel, covering(count), static_cast<float2*>(values), coordinates,
                           count, surface, function.kind, function.direction == Direction::write);
                  });
}

void expect_accesses_type(const SurfaceFunction& function, TexelFormat type) {
  for (const int components : {0, 1, 2, 4}) {
    SCOPED_TRACE(components == 0 ? "as a scalar" : fmt::format("as a vector of {}", components));
    expect_accesses(
        function, kShape2D, {type.kind, type.bits, std::max(components, 1)}, Slices::all,
        [&](void* values, const SurfaceAccess* coordinates, unsigned count,
            hipSurfaceObject_t surface) {
          launch(kernels::access_surface_typed, covering(count), values, coordinates, count,
                 surface, element_type(type, components), function.direction == Direction::write);
        });
  }
}

const Citation kSurfaceGuide = cuda_guide("Surface Functions");

CONFORMANCE_TABLE(Surfaces) {
  for (const SurfaceFunction& function : kSurfaceFunctions) {
    const bool write = function.direction == Direction::write;
    const std::string verb = write ? "Writes" : "Reads";
    const char* const does = write ? "changes only" : "gives";
    add_test("SurfaceAccess", fmt::format("{}In{}", verb, function.shape),
             {covers(function.name, "hipCreateSurfaceObject"), from_row(function.name),
              promises(fmt::format("{} {} the element at its coordinates, with x in bytes.",
                                   function.name, does),
                       kSurfaceGuide)},
             [&function] { expect_accesses_shape(function, Slices::all); });
    if (function.kind == SurfaceKind::layered_1d || function.kind == SurfaceKind::layered_2d) {
      add_test("SurfaceAccess", fmt::format("{}TheFirstLayerIn{}", verb, function.shape),
               {covers(function.name), from_row(function.name),
                promises(fmt::format("In layer 0, {} {} the element at its coordinates.",
                                     function.name, does),
                         kSurfaceGuide)},
               [&function] { expect_accesses_shape(function, Slices::first); });
    }
    if (function.kind != SurfaceKind::in_2d) continue;
    for (const TexelFormat type : channel_types()) {
      if (type.kind == ChannelKind::real && type.bits == 16) continue;
      add_test("SurfaceAccess", verb + channel_name(type),
               {covers(function.name),
                promises(fmt::format("{} {} the addressed element, for {} scalars and vectors.",
                                     function.name, does, channel_name(type)),
                         kSurfaceGuide)},
               [&function, type] { expect_accesses_type(function, type); });
    }
  }
}

void expect_boundary_mode(hipSurfaceBoundaryMode mode) {
  constexpr int kWidth = 37;
  constexpr int kSize = sizeof(float2);
  const RandomSurface image({.width = kWidth}, kFloat2);
  std::vector<SurfaceAccess> accesses;
  Bytes want;
  for (const int x : {-100, -1, 0, 5, kWidth - 1, kWidth, 1000}) {
    accesses.push_back({x * kSize, 0, 0});
    const int nearest = std::clamp(x, 0, kWidth - 1);
    for (int i = 0; i < kSize; ++i) {
      want.push_back(
          x != nearest && mode == hipBoundaryModeZero ? 0 : image.bytes[nearest * kSize + i]);
    }
  }
  const Buffer<SurfaceAccess> coordinates(accesses);
  const Buffer<std::uint8_t> values(want.size());
  launch(kernels::read_surface_bounded, covering(accesses.size()),
         reinterpret_cast<float2*>(values.data()), coordinates.data(), accesses.size(),
         image.surface, mode);
  expect_values("surf1Dread, the values' bytes", values.read(), want);
}

CONFORMANCE_TEST(SurfaceAccess, ReadsZeroOutside, covers("surf1Dread"),
                 promises("With hipBoundaryModeZero, surf1Dread gives zero beyond either end.",
                          kSurfaceGuide)) {
  expect_boundary_mode(hipBoundaryModeZero);
}

CONFORMANCE_TEST(
    SurfaceAccess, ClampsOutside, covers("surf1Dread"),
    promises("With hipBoundaryModeClamp, surf1Dread gives the nearest element beyond either end.",
             kSurfaceGuide)) {
  expect_boundary_mode(hipBoundaryModeClamp);
}

}  // namespace
}  // namespace hipcts
