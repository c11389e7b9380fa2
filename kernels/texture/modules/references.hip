#include "common/device/portability.h"

// CUDA 12 has no texture references.
#if HIPCTS_AMD
texture<short2, hipTextureType1D, hipReadModeElementType> texture_in_1d;
texture<short2, hipTextureType2D, hipReadModeElementType> texture_in_2d;
#endif
