#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/inputs/random.h"
#include "common/reference/microscaling.h"
#include "kernels/microscaling/options.h"

// Runs a row of kernels/microscaling/conversion.h on lanes of any width.
namespace hipcts::mx {

using Bits = std::vector<std::uint64_t>;

struct Conversion {
  std::string kernel;
  reference::Format from;
  reference::Format to;
  int lanes;

  bool narrows() const { return to.bits < from.bits; }
  const reference::Format& narrow() const { return narrows() ? to : from; }
  bool takes_scale() const { return has("scale"); }
  bool is_stochastic() const { return has("_sr") || has("seed"); }
  bool takes_two_vectors() const { return has("floatx16"); }

 private:
  bool has(const char* word) const { return kernel.find(word) != std::string::npos; }
};

struct Calls {
  Bits inputs;  // every lane of one call after another
  std::vector<kernels::MxOptions> options;

  // Adds calls with random seeds for `values`, whose first ones fill up the last call.
  void add(const Conversion& conversion, const Bits& values, int scale, Random& random);
};

// The result of each input.
Bits run(const Conversion& conversion, const Calls& calls);

}  // namespace hipcts::mx
