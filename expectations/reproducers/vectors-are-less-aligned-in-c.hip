// hipcc -x c -D__HIP_PLATFORM_AMD__ vectors-are-less-aligned-in-c.hip -o vectors-are-less-aligned-in-c && ./vectors-are-less-aligned-in-c
//
// HIP's manual lets host code from another compiler link with kernels, so both must lay out a
// struct alike. This is built as C. As HIP, the offset is 16.
#include <hip/hip_runtime.h>
#include <stddef.h>
#include <stdio.h>

struct Parameters {
  int count;
  float4 scale;
};

int main(void) {
  const size_t got = offsetof(struct Parameters, scale);
  printf("offset of a float4 after an int: got %zu, want 16\n", got);
  return got != 16;
}
