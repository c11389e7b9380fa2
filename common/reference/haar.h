#pragma once

#include <vector>

namespace hipcts::reference {

// The full normalised Haar decomposition of a signal whose length is a power of two: the final
// average, then the details from coarsest to finest.
std::vector<double> haar_decomposition(const std::vector<float>& signal);

double energy(const std::vector<float>& values);

}  // namespace hipcts::reference
