#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hipcts {

// SplitMix64. Unlike <random>'s distributions, it gives the same values with every library.
class Random {
 public:
  // The sequence depends on the run's seed, the test's name and `stream`, so a test gets the same
  // inputs alone as in a full run. Give each thread or argument a stream of its own.
  explicit Random(std::uint64_t stream = 0);

  std::uint64_t bits();
  // In [0, bound).
  std::uint64_t below(std::uint64_t bound) { return bits() % bound; }
  // In [low, high).
  double between(double low, double high);

  template <typename T>
  const T& pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  void fill(void* bytes, std::size_t size);

 private:
  std::uint64_t state_;
};

// Values with random bits.
template <typename T>
std::vector<T> random_values(std::size_t count, std::uint64_t stream = 0) {
  std::vector<T> values(count);
  Random(stream).fill(values.data(), count * sizeof(T));
  return values;
}

}  // namespace hipcts
