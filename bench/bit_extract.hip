// The 1,000,000-word bit extraction: a load, a store and the arithmetic of their addresses.

#include <numeric>

#include "bench/comparison.h"

namespace {

constexpr std::size_t kWords = 1'000'000;

__global__ void extract_on_device(unsigned* results, const unsigned* words, std::size_t count) {
  const std::size_t stride = blockDim.x * gridDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
    results[i] = __bitextract_u32(words[i], 8, 4);
  }
}

__attribute__((noinline)) void extract_on_host(unsigned* results, const unsigned* words) {
  SCALAR_LOOP
  for (std::size_t i = 0; i < kWords; ++i) results[i] = words[i] >> 8 & 0xf;
}

}  // namespace

int main() {
  std::vector<unsigned> words(kWords);
  std::iota(words.begin(), words.end(), 0);
  std::vector<unsigned> want(kWords, ~0U);
  const bench::DeviceArray input(words);
  const bench::DeviceArray output(want);

  bench::compare(
      "bit extraction", 51, [&] { extract_on_host(want.data(), words.data()); },
      [&] { extract_on_device<<<512, 256>>>(output.data(), input.data(), kWords); });
  return bench::verdict(output.read() == want);
}
