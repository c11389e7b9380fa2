#pragma once

#include <hip/hip_runtime_api.h>

// Each kernel has a thread for each of `count` accesses.
namespace hipcts::kernels {

// Holds any channel's value exactly. Channels that a type lacks are zero.
struct Channels {
  double value[4];
};

// The arguments of every texture function; each takes those it needs.
struct Fetch {
  float x, y, z;
  int layer;
  float level;
  float dx[3], dy[3];
  int channel;
};

// Along x, surface functions count bytes. `slice` is z, the layer or the face; the layered
// cubemap functions take 6 * layer + face.
struct SurfaceAccess {
  int x, y, slice;
};

enum class TextureFunction {
  tex1Dfetch,
  tex1D,
  tex2D,
  tex3D,
  tex1DLayered,
  tex2DLayered,
  texCubemap,
  texCubemapLayered,
  tex2Dgather,
  tex1DLod,
  tex2DLod,
  tex3DLod,
  tex1DLayeredLod,
  tex2DLayeredLod,
  texCubemapLod,
  texCubemapLayeredLod,
  tex1DGrad,
  tex2DGrad,
  tex3DGrad,
  tex1DLayeredGrad,
  tex2DLayeredGrad,
  texCubemapGrad,
  texCubemapLayeredGrad
};

enum class SurfaceKind { in_1d, in_2d, in_3d, layered_1d, layered_2d, cubemap, layered_cubemap };

// `components` is 1, 2 or 4 for a vector type, and 0 for the scalar.
struct ElementType {
  enum Scalar { u8, u16, u32, s8, s16, s32, f32 } scalar;
  int components;
};

// Each function has an overload that returns its float4, and one that stores it through a pointer.
using FetchKernel = void(Channels* results, const Fetch* fetches, unsigned count,
                         hipTextureObject_t texture, TextureFunction function);
__global__ void fetch_by_value(Channels* results, const Fetch* fetches, unsigned count,
                               hipTextureObject_t texture, TextureFunction function);
// Without tex2DLayered and tex2Dgather, which are in isolated/overloads.hip.
__global__ void fetch_by_pointer(Channels* results, const Fetch* fetches, unsigned count,
                                 hipTextureObject_t texture, TextureFunction function);
// tex1Dfetch or tex2D.
__global__ void fetch_typed(Channels* results, const Fetch* fetches, unsigned count,
                            hipTextureObject_t texture, TextureFunction function, ElementType type);

// Without the layered cubemap functions, which are in isolated/overloads.hip.
using SurfaceKernel = void(float2* values, const SurfaceAccess* accesses, unsigned count,
                           hipSurfaceObject_t surface, SurfaceKind kind, bool write);
__global__ void access_surface(float2* values, const SurfaceAccess* accesses, unsigned count,
                               hipSurfaceObject_t surface, SurfaceKind kind, bool write);
// surf2Dread or surf2Dwrite.
__global__ void access_surface_typed(void* values, const SurfaceAccess* accesses, unsigned count,
                                     hipSurfaceObject_t surface, ElementType type, bool write);
// surf1Dread, the one function that takes a boundary mode in every release.
__global__ void read_surface_bounded(float2* values, const SurfaceAccess* accesses, unsigned count,
                                     hipSurfaceObject_t surface, hipSurfaceBoundaryMode mode);

}  // namespace hipcts::kernels
