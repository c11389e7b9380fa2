#pragma once

#include <array>
#include <vector>

#include "common/reference/boxes.h"
#include "common/reference/texels.h"

// Texture fetches, by the formulas of HIP's "Texture fetching" and the CUDA programming guide's.
// Weights are exact here; hardware keeps eight bits of them.
namespace hipcts::reference {

enum class Addressing { wrap, clamp, mirror, border };
enum class Filter { point, linear };

struct Sampler {
  std::array<Addressing, 3> addressing{Addressing::clamp, Addressing::clamp, Addressing::clamp};
  Filter filter = Filter::point;
  ReadMode read_mode = ReadMode::element;
  bool normalized_coordinates = false;
  Texel border{};
  Filter level_filter = Filter::point;
  double level_bias = 0;
  double min_level = 0;
  double max_level = 0;
};

// In an image of one or two dimensions, the extent's depth counts layers.
struct Image {
  Extent extent;
  std::vector<Texel> texels;
};

struct Texture {
  int rank;
  std::vector<Image> levels;
  Sampler sampler;
};

using Vector = std::array<double, 3>;

struct TexturePoint {
  Vector coordinates;
  int layer = 0;
};

Texel sample(const Texture& texture, const TexturePoint& point, double level = 0);

// One channel of the four texels that a linear filter would blend, in the order of PTX's tld4.
Texel gather(const Texture& texture, const TexturePoint& point, int channel);

// Where a direction meets a cube, in normalized coordinates. Each face is a layer.
TexturePoint point_on_cube(const Vector& direction, int cube);

// The level at which the longer of two gradients, in normalized coordinates, spans one texel.
double level_for(const Texture& texture, const Vector& dx, const Vector& dy);

}  // namespace hipcts::reference
