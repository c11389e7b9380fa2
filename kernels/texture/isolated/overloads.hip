// The overloads that AMD's headers declare, and that do not compile when they are used as CUDA's.
#include "kernels/texture/images.h"
#include "kernels/texture/platform.h"

using namespace hipcts::kernels;

extern "C" __global__ void fetch_rest_by_pointer(Channels* results, const Fetch* fetches,
                                                 unsigned count, hipTextureObject_t texture,
                                                 TextureFunction function) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  const Fetch f = fetches[global_index()];
  float4 v{};
  if (function == TextureFunction::tex2DLayered) tex2DLayered(&v, texture, f.x, f.y, f.layer);
#if HIPCTS_EXTENDED_SAMPLING
  if (function == TextureFunction::tex2Dgather) tex2Dgather(&v, texture, f.x, f.y, f.channel);
#endif
  results[global_index()] = {{v.x, v.y, v.z, v.w}};
#endif
}

extern "C" __global__ void access_layered_cubemap(float2* values, const SurfaceAccess* accesses,
                                                  unsigned count, hipSurfaceObject_t surface,
                                                  SurfaceKind, bool write) {
#if HIPCTS_IMAGES
  if (global_index() >= count) return;
  const auto [x, y, slice] = accesses[global_index()];
  float2& value = values[global_index()];
  if (write) surfCubemapLayeredwrite(value, surface, x, y, HIPCTS_LAYER_AND_FACE(slice));
  if (!write) surfCubemapLayeredread(&value, surface, x, y, HIPCTS_LAYER_AND_FACE(slice));
#endif
}
