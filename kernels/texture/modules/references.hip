#include "common/device/portability.h"

// CUDA 12 has no texture references.
#if HIPCTS_AMD
texture<float, hipTextureType2D, hipReadModeElementType> first_texture;
texture<float, hipTextureType2D, hipReadModeElementType> second_texture;
#endif
