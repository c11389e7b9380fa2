// hipcc constant-size-is-one-short.hip -o constant-size-is-one-short && ./constant-size-is-one-short
// constSizeBytes is the constant memory that the user has allocated for the kernel.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

__global__ void nothing() {}

int main() {
  hipFuncAttributes attributes;
  check(hipFuncGetAttributes(&attributes, (void*)nothing));
  printf("constSizeBytes of an empty kernel: got %zu, want 0\n", attributes.constSizeBytes);
  return attributes.constSizeBytes != 0;
}
