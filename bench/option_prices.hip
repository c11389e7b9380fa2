// The Black-Scholes prices of 100,000 options: log, exp, erfc, sqrt and division.

#include <cmath>
#include <limits>
#include <random>

#include "bench/comparison.h"

namespace {

constexpr unsigned kOptions = 100'000;
constexpr unsigned kBlockSize = 256;
constexpr unsigned kHighestPrice = 100;

template <class T>
struct Option {
  T spot;
  T strike;
  T years;
};

template <class T>
__host__ __device__ T normal_distribution(T x) {
  return std::erfc(x * static_cast<T>(-M_SQRT1_2)) / 2;
}

template <class T>
__host__ __device__ T price_of(const Option<T>& option) {
  constexpr T kInterest = 0.02;
  constexpr T kVolatility = 0.3;
  const T deviation = kVolatility * std::sqrt(option.years);
  const T discounted = option.strike * std::exp(-kInterest * option.years);
  const T distance = std::log(option.spot / discounted) / deviation;
  return option.spot * normal_distribution(distance + deviation / 2) -
         discounted * normal_distribution(distance - deviation / 2);
}

template <class T>
__global__ void price_on_device(T* prices, const Option<T>* options, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) prices[i] = price_of(options[i]);
}

template <class T>
__attribute__((noinline)) void price_on_host(T* prices, const Option<T>* options) {
  SCALAR_LOOP
  for (std::size_t i = 0; i < kOptions; ++i) prices[i] = price_of(options[i]);
}

template <class T>
bool compare_prices(const char* name) {
  std::minstd_rand random(1);
  const auto between = [&](T low, T high) {
    return low + (high - low) * (random() % 10'000) / 10'000;
  };
  std::vector<Option<T>> options(kOptions);
  for (Option<T>& option : options) {
    option = {between(25, kHighestPrice), between(25, kHighestPrice), between(0.25, 10)};
  }
  std::vector<T> want(kOptions, NAN);
  const bench::DeviceArray input(options);
  const bench::DeviceArray prices(want);

  bench::compare(
      name, 11, [&] { price_on_host(want.data(), options.data()); },
      [&] {
        price_on_device<<<(kOptions - 1) / kBlockSize + 1, kBlockSize>>>(prices.data(),
                                                                         input.data(), kOptions);
      });
  // A price is the difference of two terms of up to kHighestPrice, each a few ULP from the truth.
  constexpr T kTolerance = 16 * kHighestPrice * std::numeric_limits<T>::epsilon();
  const std::vector<T> got = prices.read();
  return std::equal(got.begin(), got.end(), want.begin(),
                    [](T a, T b) { return std::fabs(a - b) <= kTolerance; });
}

}  // namespace

int main() {
  const bool floats_agree = compare_prices<float>("option prices in float");
  const bool doubles_agree = compare_prices<double>("option prices in double");
  return bench::verdict(floats_agree && doubles_agree);
}
