#pragma once

#include <cstdint>

// What the kernels of the module "module/samples" take and give.
namespace hipcts::kernels {

struct Padded {
  char letter;
  double real;
  short small;
};

struct alignas(16) Aligned {
  int words[3];
};

struct Large {
  std::uint32_t words[250];
};

// store_mixed(MixedArguments*, char, double, short, Padded, unsigned char, Aligned, float,
// std::int64_t, char) stores each argument here.
struct MixedArguments {
  char first;
  double real;
  short small;
  Padded padded;
  unsigned char byte;
  Aligned aligned;
  float single;
  std::int64_t wide;
  char last;
};

// store_places(Place*) stores one for each thread, x fastest, threads within blocks.
struct Place {
  unsigned thread[3];
  unsigned block[3];
  unsigned block_size[3];
  unsigned grid_size[3];
};

inline constexpr int kInitialCounter = 1234;
inline constexpr int kTableSize = 5;

}  // namespace hipcts::kernels
