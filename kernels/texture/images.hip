#include "kernels/texture/images.h"
#include "kernels/texture/platform.h"

// Without image instructions the kernels are empty.
#pragma clang diagnostic ignored "-Wunused-parameter"

namespace hipcts::kernels {
#if HIPCTS_IMAGES
namespace {

#define TEXTURE_FUNCTIONS(ROW)                   \
  ROW(tex1Dfetch, static_cast<int>(f.x))         \
  ROW(tex1D, f.x)                                \
  ROW(tex2D, f.x, f.y)                           \
  ROW(tex3D, f.x, f.y, f.z)                      \
  ROW(tex1DLayered, f.x, f.layer)                \
  ROW(texCubemap, f.x, f.y, f.z)                 \
  ROW(texCubemapLayered, f.x, f.y, f.z, f.layer) \
  EXTENDED_FUNCTIONS(ROW)

#if HIPCTS_EXTENDED_SAMPLING
#define IN_2D make_float2(f.dx[0], f.dx[1]), make_float2(f.dy[0], f.dy[1])
#define IN_3D make_float4(f.dx[0], f.dx[1], f.dx[2], 0), make_float4(f.dy[0], f.dy[1], f.dy[2], 0)
#define EXTENDED_FUNCTIONS(ROW)                              \
  ROW(tex1DLod, f.x, f.level)                                \
  ROW(tex2DLod, f.x, f.y, f.level)                           \
  ROW(tex3DLod, f.x, f.y, f.z, f.level)                      \
  ROW(tex1DLayeredLod, f.x, f.layer, f.level)                \
  ROW(tex2DLayeredLod, f.x, f.y, f.layer, f.level)           \
  ROW(texCubemapLod, f.x, f.y, f.z, f.level)                 \
  ROW(texCubemapLayeredLod, f.x, f.y, f.z, f.layer, f.level) \
  ROW(tex1DGrad, f.x, f.dx[0], f.dy[0])                      \
  ROW(tex2DGrad, f.x, f.y, IN_2D)                            \
  ROW(tex3DGrad, f.x, f.y, f.z, IN_3D)                       \
  ROW(tex1DLayeredGrad, f.x, f.layer, f.dx[0], f.dy[0])      \
  ROW(tex2DLayeredGrad, f.x, f.y, f.layer, IN_2D)            \
  ROW(texCubemapGrad, f.x, f.y, f.z, IN_3D)                  \
  ROW(texCubemapLayeredGrad, f.x, f.y, f.z, f.layer, IN_3D)
#else
#define EXTENDED_FUNCTIONS(ROW)
#endif

#define BY_VALUE(name, ...) \
  if (function == TextureFunction::name) v = name<float4>(texture, __VA_ARGS__);
#define BY_POINTER(name, ...) \
  if (function == TextureFunction::name) name(&v, texture, __VA_ARGS__);

// Calls `use` with a value of the type, and with the type of its channels.
template <typename Scalar, typename Vector1, typename Vector2, typename Vector4, typename Use>
__device__ void with_components(int components, const Use& use) {
  if (components == 0) use(Scalar{}, Scalar{});
  if (components == 1) use(Vector1{}, Scalar{});
  if (components == 2) use(Vector2{}, Scalar{});
  if (components == 4) use(Vector4{}, Scalar{});
}

template <typename Use>
__device__ void with_type(ElementType type, const Use& use) {
  const auto [scalar, components] = type;
  if (scalar == type.u8) with_components<unsigned char, uchar1, uchar2, uchar4>(components, use);
  if (scalar == type.u16)
    with_components<unsigned short, ushort1, ushort2, ushort4>(components, use);
  if (scalar == type.u32) with_components<unsigned, uint1, uint2, uint4>(components, use);
  if (scalar == type.s8) with_components<char, char1, char2, char4>(components, use);
  if (scalar == type.s16) with_components<short, short1, short2, short4>(components, use);
  if (scalar == type.s32) with_components<int, int1, int2, int4>(components, use);
  if (scalar == type.f32) with_components<float, float1, float2, float4>(components, use);
}

}  // namespace
#endif

__global__ void fetch_by_value(Channels* results, const Fetch* fetches, unsigned count,
                               hipTextureObject_t texture, TextureFunction function) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  const Fetch f = fetches[global_index()];
  float4 v{};
  TEXTURE_FUNCTIONS(BY_VALUE)
  BY_VALUE(tex2DLayered, f.x, f.y, f.layer)
#if HIPCTS_EXTENDED_SAMPLING
  BY_VALUE(tex2Dgather, f.x, f.y, f.channel)
#endif
  results[global_index()] = {{v.x, v.y, v.z, v.w}};
#endif
}

__global__ void fetch_by_pointer(Channels* results, const Fetch* fetches, unsigned count,
                                 hipTextureObject_t texture, TextureFunction function) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  const Fetch f = fetches[global_index()];
  float4 v{};
  TEXTURE_FUNCTIONS(BY_POINTER)
  results[global_index()] = {{v.x, v.y, v.z, v.w}};
#endif
}

__global__ void fetch_typed(Channels* results, const Fetch* fetches, unsigned count,
                            hipTextureObject_t texture, TextureFunction function,
                            ElementType type) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  const Fetch f = fetches[global_index()];
  with_type(type, [&](auto element, auto scalar) {
    using Element = decltype(element);
    element = function == TextureFunction::tex2D
                  ? tex2D<Element>(texture, f.x, f.y)
                  : tex1Dfetch<Element>(texture, static_cast<int>(f.x));
    decltype(scalar) parts[4]{};
    __builtin_memcpy(parts, &element, sizeof element);
    for (int i = 0; i < 4; ++i) results[global_index()].value[i] = parts[i];
  });
#endif
}

__global__ void access_surface(float2* values, const SurfaceAccess* accesses, unsigned count,
                               hipSurfaceObject_t surface, SurfaceKind kind, bool write) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  const auto [x, y, slice] = accesses[global_index()];
  float2& value = values[global_index()];
#define ACCESS(of_kind, read_function, write_function, ...)                               \
  if (kind == SurfaceKind::of_kind && write) write_function(value, surface, __VA_ARGS__); \
  if (kind == SurfaceKind::of_kind && !write) read_function(&value, surface, __VA_ARGS__)
  ACCESS(in_1d, surf1Dread, surf1Dwrite, x);
  ACCESS(in_2d, surf2Dread, surf2Dwrite, x, y);
  ACCESS(in_3d, surf3Dread, surf3Dwrite, x, y, slice);
  ACCESS(layered_1d, surf1DLayeredread, surf1DLayeredwrite, x, slice);
  ACCESS(layered_2d, surf2DLayeredread, surf2DLayeredwrite, x, y, slice);
  ACCESS(cubemap, surfCubemapread, surfCubemapwrite, x, y, slice);
#endif
}

__global__ void access_surface_typed(void* values, const SurfaceAccess* accesses, unsigned count,
                                     hipSurfaceObject_t surface, ElementType type, bool write) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  const SurfaceAccess at = accesses[global_index()];
  with_type(type, [&](auto element, auto) {
    auto* const value = static_cast<decltype(element)*>(values) + global_index();
    if (write) surf2Dwrite(*value, surface, at.x, at.y);
    if (!write) surf2Dread(value, surface, at.x, at.y);
  });
#endif
}

__global__ void read_surface_bounded(float2* values, const SurfaceAccess* accesses, unsigned count,
                                     hipSurfaceObject_t surface, hipSurfaceBoundaryMode mode) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  float2* const value = values + global_index();
  const int x = accesses[global_index()].x;
  if (mode == hipBoundaryModeZero) surf1Dread(value, surface, x, hipBoundaryModeZero);
  if (mode == hipBoundaryModeClamp) surf1Dread(value, surface, x, hipBoundaryModeClamp);
#endif
}

}  // namespace hipcts::kernels
