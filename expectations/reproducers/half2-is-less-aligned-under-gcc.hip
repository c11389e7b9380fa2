// hipcc -x c++ -D__HIP_PLATFORM_AMD__ half2-is-less-aligned-under-gcc.hip -o half2-is-less-aligned-under-gcc && ./half2-is-less-aligned-under-gcc
//
// HIP's manual lets host code from another compiler link with kernels, so both must lay out a
// struct alike. This is built as plain C++, and gets the __half2 that g++ does. As HIP, the offset
// is 4.
#include <hip/hip_fp16.h>

#include <cstddef>
#include <cstdio>

struct Parameters {
  short count;
  __half2 scale;
};

int main() {
  const std::size_t got = offsetof(Parameters, scale);
  std::printf("offset of a __half2 after a short: got %zu, want 4\n", got);
  return got != 4;
}
