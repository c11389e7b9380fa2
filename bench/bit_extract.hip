// How much longer the 1,000,000-word bit extraction takes on the device than in a scalar host loop.

#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace {

constexpr std::size_t kWords = 1'000'000;
constexpr std::size_t kBytes = kWords * sizeof(unsigned);

__global__ void extract_on_device(unsigned* results, const unsigned* words, std::size_t count) {
  const std::size_t stride = blockDim.x * gridDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
    results[i] = __bitextract_u32(words[i], 8, 4);
  }
}

__attribute__((noinline)) void extract_on_host(unsigned* results, const unsigned* words) {
#pragma clang loop vectorize(disable) interleave(disable) unroll(disable)
  for (std::size_t i = 0; i < kWords; ++i) results[i] = words[i] >> 8 & 0xf;
}

void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("%s\n", hipGetErrorName(status));
  std::exit(2);
}

template <typename Work>
double median_milliseconds(const Work& work) {
  std::vector<double> times;
  for (int round = 0; round < 51; ++round) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto time = std::chrono::steady_clock::now() - start;
    times.push_back(std::chrono::duration<double, std::milli>(time).count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace

int main() {
  std::vector<unsigned> words(kWords);
  std::iota(words.begin(), words.end(), 0);
  unsigned* input = nullptr;
  unsigned* output = nullptr;
  check(hipMalloc(&input, kBytes));
  check(hipMalloc(&output, kBytes));
  check(hipMemcpy(input, words.data(), kBytes, hipMemcpyHostToDevice));

  std::vector<unsigned> want(kWords);
  const double host = median_milliseconds([&] { extract_on_host(want.data(), words.data()); });
  const double device = median_milliseconds([&] {
    extract_on_device<<<512, 256>>>(output, input, kWords);
    check(hipDeviceSynchronize());
  });

  std::vector<unsigned> got(kWords);
  check(hipMemcpy(got.data(), output, kBytes, hipMemcpyDeviceToHost));
  std::printf("bit extraction: device %.2f ms, host loop %.2f ms, ratio %.1f\n", device, host,
              device / host);
  if (got != want) std::printf("the results differ\n");
  return got == want ? 0 : 1;
}
