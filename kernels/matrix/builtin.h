#pragma once

#include <algorithm>
#include <string_view>

#include "common/reference/matrix_layout.h"

// What a row of the tables in this folder says about a builtin.
namespace hipcts::kernels::matrix {

// A set of generations of matrix cores.
using Generations = unsigned;
inline constexpr Generations kCdna1 = 1;
inline constexpr Generations kCdna2 = 2;
inline constexpr Generations kCdna3 = 4;
inline constexpr Generations kCdna4 = 8;
inline constexpr Generations kRdna3 = 16;
inline constexpr Generations kRdna4 = 32;
inline constexpr Generations kUpToCdna2 = kCdna1 | kCdna2;
inline constexpr Generations kFromCdna3 = kCdna3 | kCdna4;
inline constexpr Generations kFromCdna2 = kCdna2 | kFromCdna3;
inline constexpr Generations kCdna = kCdna1 | kFromCdna2;

struct Target {
  std::string_view name;
  Generations generations;
};

// Generic targets are spelled as the compiler's macro has them.
inline constexpr Target kTargets[] = {
    {"gfx908", kCdna1},
    {"gfx90a", kCdna2},
    {"gfx940", kCdna3},
    {"gfx941", kCdna3},
    {"gfx942", kCdna3},
    {"gfx950", kCdna4},
    {"gfx9_4_generic", kFromCdna3},
    {"gfx1100", kRdna3},
    {"gfx1101", kRdna3},
    {"gfx1102", kRdna3},
    {"gfx1103", kRdna3},
    {"gfx1150", kRdna3},
    {"gfx1151", kRdna3},
    {"gfx1152", kRdna3},
    {"gfx1153", kRdna3},
    {"gfx11_generic", kRdna3},
    {"gfx1200", kRdna4},
    {"gfx1201", kRdna4},
    {"gfx12_generic", kRdna4},
};

// Whether all that `target` runs on is among `generations`.
constexpr bool is_among(std::string_view target, Generations generations) {
  for (const Target& known : kTargets) {
    if (known.name == target) return (known.generations & ~generations) == 0;
  }
  return false;
}

// As in the builtins' names. A control chooses the format of f8f6f4, and whether iu8 and iu4 are
// signed.
enum Type { kF64, kF32, kXf32, kF16, kBf16, kFp8, kBf8, kF8f6f4, kI32, kI8, kIu8, kIu4 };

struct Builtin {
  std::string_view name;
  Generations generations;
  reference::MatrixShape shape;
  Type a;
  Type b;
  Type d;

  constexpr bool is_named(std::string_view part) const { return name.find(part) != name.npos; }
  constexpr bool is_cdna() const { return (generations & kCdna) != 0; }
  constexpr bool is_sparse() const { return is_named("_smfmac_") || is_named("_swmmac_"); }
  constexpr bool is_tied() const { return is_named("_tied_"); }
  constexpr bool is_scaled() const { return a == kF8f6f4; }
  constexpr bool takes_signedness() const { return a == kIu8 || a == kIu4; }
  constexpr bool takes_opsel() const { return generations == kRdna3 && (d == kF16 || d == kBf16); }
  constexpr int wave_size() const { return is_named("_w32") ? 32 : 64; }

  // A lane has two bits for each value that it stores of a sparse A, and of those it has a whole
  // register at least. The register of indices holds as many such sets as fit.
  constexpr int bits_of_index_set() const {
    return std::max(shape.m * shape.k / wave_size(), a == kIu4 ? 16 : 0);
  }
  constexpr int index_sets() const { return 32 / bits_of_index_set(); }
};

}  // namespace hipcts::kernels::matrix
