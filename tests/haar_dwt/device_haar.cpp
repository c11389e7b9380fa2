#include "tests/haar_dwt/device_haar.h"

#include "kernels/haar_dwt/passes.h"

namespace hipcts {

unsigned DeviceHaar::most_levels_per_pass() {
  return std::bit_width(static_cast<unsigned>(device_properties().maxThreadsPerBlock));
}

Launch DeviceHaar::Pass::shape() const {
  const unsigned chunk = 1U << levels;
  return {length / chunk, std::max(chunk / 2, 1U), chunk * sizeof(float)};
}

DeviceHaar::DeviceHaar(const std::vector<float>& input, unsigned levels_per_pass, MemoryKind kind)
    : input_(input, kind), output_(input.size(), kind) {
  auto length = static_cast<unsigned>(input.size());
  do {
    passes_.push_back({length, std::min<unsigned>(levels_per_pass, std::countr_zero(length))});
    length >>= passes_.back().levels;
    if (length > 1) between_passes_.emplace_back(length, kind, std::source_location::current());
  } while (length > 1);
}

void DeviceHaar::decompose() const {
  const float* fine = input_.data();
  auto scale = static_cast<float>(1 / std::sqrt(input_.size()));
  for (std::size_t i = 0; i < passes_.size(); ++i) {
    float* averages = i < between_passes_.size() ? between_passes_[i].data() : output_.data();
    launch(kernels::haar_forward_pass, passes_[i].shape(), averages, output_.data(), fine,
           passes_[i].length, passes_[i].levels, std::exchange(scale, 1));
    fine = averages;
  }
}

void DeviceHaar::reconstruct() const {
  const float* averages = input_.data();
  for (std::size_t i = passes_.size(); i-- > 0;) {
    float* fine = i == 0 ? output_.data() : between_passes_[i - 1].data();
    const auto scale = static_cast<float>(i == 0 ? std::sqrt(input_.size()) : 1);
    launch(kernels::haar_inverse_pass, passes_[i].shape(), fine, averages, input_.data(),
           passes_[i].length, passes_[i].levels, scale);
    averages = fine;
  }
}

}  // namespace hipcts
