// hipcc -O0 dynamic-shared-base-is-zero-at-O0.hip -o dynamic-shared-base-is-zero-at-O0 && ./dynamic-shared-base-is-zero-at-O0
//
// Dynamic shared memory comes after the static, and __get_dynamicgroupbaseptr points there when
// this is built with optimisation.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void find_base(int* got) {
  __shared__ char fixed[256];
  *got = static_cast<char*>(__get_dynamicgroupbaseptr()) - fixed;
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  int* got;
  check(hipHostMalloc(&got, sizeof *got));
  find_base<<<1, 1, 64>>>(got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("offset of __get_dynamicgroupbaseptr(): got %d, want 256\n", *got);
  return *got != 256;
}
