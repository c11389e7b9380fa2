// A product of two 256 by 256 matrices, in tiles: shared memory, barriers and multiply-adds.

#include <cmath>
#include <random>

#include "bench/comparison.h"

namespace {

constexpr unsigned kSize = 256;
constexpr unsigned kTile = 16;

__global__ void multiply_on_device(float* product, const float* a, const float* b, unsigned size) {
  __shared__ float tile_of_a[kTile][kTile];
  __shared__ float tile_of_b[kTile][kTile];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const unsigned row = blockIdx.y * kTile + y;
  const unsigned column = blockIdx.x * kTile + x;
  float sum = 0;
  for (unsigned first = 0; first < size; first += kTile) {
    tile_of_a[y][x] = a[row * size + first + x];
    tile_of_b[y][x] = b[(first + y) * size + column];
    __syncthreads();
    for (unsigned k = 0; k < kTile; ++k) sum += tile_of_a[y][k] * tile_of_b[k][x];
    __syncthreads();
  }
  product[row * size + column] = sum;
}

// Along rows, the order that suits the host: no cache misses, and no sum waits for the last.
__attribute__((noinline)) void multiply_on_host(float* product, const float* a, const float* b) {
  std::fill_n(product, kSize * kSize, 0);
  for (std::size_t row = 0; row < kSize; ++row) {
    for (std::size_t k = 0; k < kSize; ++k) {
      const float factor = a[row * kSize + k];
      SCALAR_LOOP
      for (std::size_t column = 0; column < kSize; ++column) {
        product[row * kSize + column] += factor * b[k * kSize + column];
      }
    }
  }
}

// Of small integers, so that every sum is exact.
std::vector<float> random_matrix(unsigned seed) {
  std::minstd_rand random(seed);
  std::vector<float> matrix(kSize * kSize);
  for (float& element : matrix) element = static_cast<float>(random() % 201) - 100;
  return matrix;
}

}  // namespace

int main() {
  const std::vector<float> a = random_matrix(1);
  const std::vector<float> b = random_matrix(2);
  std::vector<float> want(kSize * kSize, NAN);
  const bench::DeviceArray device_a(a);
  const bench::DeviceArray device_b(b);
  const bench::DeviceArray product(want);

  bench::compare(
      "matrix product", 11, [&] { multiply_on_host(want.data(), a.data(), b.data()); },
      [&] {
        multiply_on_device<<<dim3(kSize / kTile, kSize / kTile), dim3(kTile, kTile)>>>(
            product.data(), device_a.data(), device_b.data(), kSize);
      });
  return bench::verdict(product.read() == want);
}
