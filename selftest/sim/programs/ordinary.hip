// Runs the same C++ on the device and on the host, and compares the results.

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

namespace {

using Value = unsigned long long;

constexpr unsigned kGroups = 3;
constexpr unsigned kGroupSize = 160;
constexpr unsigned kCount = kGroups * kGroupSize;

__host__ __device__ __attribute__((noinline)) Value euclid(Value a, Value b) {
  return b == 0 ? a : euclid(b, a % b) + 1;
}

// The array is indexed by data, so it lives in private memory.
__host__ __device__ __attribute__((noinline)) Value shuffle(Value seed) {
  short cards[37];
  for (int i = 0; i < 37; ++i) cards[i] = static_cast<short>(i * i - 300);
  Value sum = 0;
  for (unsigned round = 0; round < 5 + seed % 20; ++round) {
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    cards[(seed >> 41) % 37] ^= static_cast<short>(seed);
    sum += cards[(seed >> 45) % 37] / 7;
  }
  return sum;
}

// Only operations that IEEE 754 rounds correctly, and no sum of products to contract.
__host__ __device__ Value divide(Value seed) {
  const float single = static_cast<float>(seed % 100003) / static_cast<float>(seed % 977 + 1);
  const double wide = static_cast<double>(seed) / (single + 0.125);
  return static_cast<Value>(wide / 16) ^ static_cast<Value>(single * 4096);
}

__host__ __device__ Value work(unsigned index) {
  const Value seed = (index + 1) * 0x9e3779b97f4a7c15ULL;
  return index % 3 == 0 ? euclid(seed >> 40, index + 1) : shuffle(seed) ^ divide(seed);
}

struct Results {
  Value mirrored[kCount];
  Value sum;
};

__global__ void run(Results* results) {
  __shared__ Value shared[kGroupSize];
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  shared[threadIdx.x] = work(index);
  __syncthreads();
  results->mirrored[index] = shared[kGroupSize - 1 - threadIdx.x];
  atomicAdd(&results->sum, shared[threadIdx.x]);
}

void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("%s\n", hipGetErrorName(status));
  std::exit(1);
}

}  // namespace

int main() {
  Results* on_device = nullptr;
  check(hipMalloc(&on_device, sizeof(Results)));
  check(hipMemset(on_device, 0, sizeof(Results)));
  run<<<kGroups, kGroupSize>>>(on_device);
  Results got{};
  check(hipMemcpy(&got, on_device, sizeof got, hipMemcpyDeviceToHost));

  int wrong = 0;
  for (unsigned i = 0; i < kCount; ++i) {
    const Value want = work(i / kGroupSize * kGroupSize + kGroupSize - 1 - i % kGroupSize);
    got.sum -= want;
    if (got.mirrored[i] != want && ++wrong < 10) {
      std::printf("[%u] got %#llx, want %#llx\n", i, got.mirrored[i], want);
    }
  }
  if (got.sum != 0) std::printf("the sum is off by %#llx\n", got.sum);
  return wrong == 0 && got.sum == 0 ? 0 : 1;
}
