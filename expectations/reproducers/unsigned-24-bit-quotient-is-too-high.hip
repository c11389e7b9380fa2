// hipcc unsigned-24-bit-quotient-is-too-high.hip -o unsigned-24-bit-quotient-is-too-high && ./unsigned-24-bit-quotient-is-too-high
//
// Integer division is exact, also where the compiler knows that the operands have 24 bits. Which
// divisors go wrong depends on the last bit of the GPU's reciprocal, so this tries many, each with
// a dividend just below a multiple.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Division {
  unsigned long long x, y, got;
};

__global__ void divide(Division* all) {
  Division& d = all[blockIdx.x * blockDim.x + threadIdx.x];
  d.got = (d.x >> 40) / (d.y >> 40);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  constexpr unsigned kCount = 256;
  Division* all;
  check(hipHostMalloc(&all, kCount * sizeof *all));
  for (unsigned long long y = 63; y < 63 + kCount; ++y)
    all[y - 63] = {(0xffffff / y * y - 1) << 40, y << 40, 0};
  divide<<<kCount / 64, 64>>>(all);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  const Division* d = all;
  const auto want = [&] { return (d->x >> 40) / (d->y >> 40); };
  while (d->got == want() && d < all + kCount - 1) ++d;
  std::printf("%#llx / %#llx: got %#llx, want %#llx\n", d->x >> 40, d->y >> 40, d->got, want());
  return d->got != want();
}
