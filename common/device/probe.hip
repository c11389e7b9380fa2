#include <hip/hip_runtime.h>

#include "common/device/probe.h"

#define TEXT(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

namespace hipcts::kernels {

__global__ void probe(int* answer, int question) { *answer = question + 1; }

const char* device_compiler() {
#ifdef __NVCC__
  return "nvcc " VERSION_TEXT(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__);
#else
  return "clang " VERSION_TEXT(__clang_major__, __clang_minor__, __clang_patchlevel__);
#endif
}

}  // namespace hipcts::kernels
