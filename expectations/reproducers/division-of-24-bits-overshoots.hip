// hipcc division-of-24-bits-overshoots.hip -o division-of-24-bits-overshoots && ./division-of-24-bits-overshoots
//
// A remainder is less than its divisor, also where the compiler knows that the dividend has 24
// bits. Which divisors go wrong depends on the last bit of the GPU's reciprocal, so this tries
// many, each with a dividend just below a multiple.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Division {
  unsigned x;
  unsigned char y;
  unsigned got;
};

__global__ void divide(Division* all) {
  Division& d = all[blockIdx.x * blockDim.x + threadIdx.x];
  d.got = (d.x & 0xffffff) % d.y;
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  constexpr unsigned kCount = 192;
  Division* all;
  check(hipHostMalloc(&all, kCount * sizeof *all));
  for (unsigned char y = 23; y < 23 + kCount; ++y) all[y - 23] = {0xf8cc4du / y * y - 1, y, 0};
  divide<<<kCount / 64, 64>>>(all);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  const Division* d = all;
  const auto want = [&] { return (d->x & 0xffffff) % d->y; };
  while (d->got == want() && d < all + kCount - 1) ++d;
  std::printf("%#x %% %#x: got %#x, want %#x\n", d->x, d->y, d->got, want());
  return d->got != want();
}
