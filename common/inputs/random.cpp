#include "common/inputs/random.h"

#include <algorithm>
#include <cstring>

#include "common/program/registry.h"
#include "common/program/settings.h"

namespace hipcts {

Random::Random(std::uint64_t stream) : state_(settings().seed) {
  for (const char letter : current_test_name())
    state_ = bits() ^ static_cast<unsigned char>(letter);
  state_ = bits() ^ stream;
  state_ = bits();
}

std::uint64_t Random::bits() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

double Random::between(double low, double high) {
  return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
}

void Random::fill(void* bytes, std::size_t size) {
  for (std::size_t done = 0; done < size; done += sizeof(std::uint64_t)) {
    const std::uint64_t word = bits();
    std::memcpy(static_cast<std::byte*>(bytes) + done, &word, std::min(sizeof word, size - done));
  }
}

}  // namespace hipcts
