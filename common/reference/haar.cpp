#include "common/reference/haar.h"

#include <cmath>
#include <cstddef>

namespace hipcts::reference {

std::vector<double> haar_decomposition(const std::vector<float>& signal) {
  std::vector<double> averages(signal.begin(), signal.end());
  for (double& value : averages) value /= std::sqrt(static_cast<double>(signal.size()));

  std::vector<double> output(signal.size());
  for (std::size_t half = signal.size() / 2; half >= 1; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) {
      const double a = averages[2 * i];
      const double b = averages[2 * i + 1];
      averages[i] = (a + b) / std::sqrt(2.0);
      output[half + i] = (a - b) / std::sqrt(2.0);
    }
  }
  output[0] = averages[0];
  return output;
}

double energy(const std::vector<float>& values) {
  long double sum = 0;
  for (const double value : values) sum += value * value;
  return static_cast<double>(sum);
}

}  // namespace hipcts::reference
