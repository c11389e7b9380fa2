#pragma once

namespace hipcts::kernels {

// The arguments of a conversion after its value. Each takes the ones that it has parameters for.
struct MxOptions {
  unsigned seed;
  signed char scale;
  unsigned char fraction_bits;  // of the narrow format, which tells its interpretation
};

}  // namespace hipcts::kernels
