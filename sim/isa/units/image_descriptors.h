#pragma once

#include <array>

#include "sim/isa/instruction/image.h"
#include "sim/isa/semantics/texel_format.h"

// What descriptors say. Reading one stops the process at any setting that is not simulated.
namespace hipsim {

// A texel's format, and which of its channels each of an instruction's four is.
struct TexelView {
  enum Selector : u8 { kZero = 0, kOne = 1, kFirstChannel = 4 };

  TexelFormat format;
  std::array<u8, 4> selectors;
};

// The last is z, or the layer.
using TexelPlace = std::array<u32, 3>;

// It has one mipmap level.
struct Image {
  u64 address_of(const TexelPlace& place) const {
    return address +
           (place[0] + pitch * (place[1] + u64{extent[1]} * place[2])) * view.format.bytes();
  }

  u64 address;
  TexelView view;
  unsigned axes;
  bool has_layers;
  bool is_cube;
  TexelPlace extent;
  u64 pitch;  // in texels
};

struct TexelBuffer {
  u64 address;
  TexelView view;
  u32 stride;
  u32 records;
  bool bounds_offsets;  // by the stride
};

struct ImageSampler {
  enum class Edge : u8 {
    wrap = 0,
    mirror = 1,
    clamp = 2,
    mirror_once_then_clamp = 3,
    border = 6,
    mirror_once_then_border = 7,
  };

  std::array<Edge, 3> edges;
  bool unnormalised;
  bool linear;
  bool white_border;  // and not transparent black
};

Image read_image(const u32* words, ImageDescriptor layout);
TexelBuffer read_texel_buffer(const u32* words, ImageDescriptor layout);
ImageSampler read_sampler(const u32* words);

}  // namespace hipsim
