#include "common/device/portability.h"
#include "kernels/texture/references.h"

#if HIPCTS_AMD
namespace hipcts::kernels {

texture<short2, hipTextureType1D, hipReadModeElementType> static_texture_in_1d;
texture<short2, hipTextureType2D, hipReadModeElementType> static_texture_in_2d;

const void* static_texture_symbol(int dimensions) {
  if (dimensions == 1) return &static_texture_in_1d;
  return &static_texture_in_2d;
}

}  // namespace hipcts::kernels
#endif
