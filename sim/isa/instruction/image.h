#pragma once

#include <bit>
#include <vector>

#include "sim/isa/instruction/operand.h"

namespace hipsim {

// Where the fields of image, buffer and sampler descriptors lie, and how they number formats.
enum class ImageDescriptor : u8 { gcn, rdna2, rdna3, rdna4 };

// What all instructions on texels have.
struct TexelTransfer {
  bool stores = false;
  u16 data = 0;
  u32 channels = 0;  // a bit for each that has a register
  u16 resource = 0;
  ImageDescriptor layout = ImageDescriptor::gcn;
  CachePolicy policy;
};

struct ImageAccess {
  enum class Kind : u8 { texel, sample, gather };

  // A gather gives one channel of four texels.
  unsigned data_rows() const { return kind == Kind::gather ? 4 : std::popcount(transfer.channels); }

  Kind kind = Kind::texel;
  TexelTransfer transfer;
  u16 sampler = 0;

  std::vector<u16> gradients;
  // One for each axis, then the layer, then the level.
  std::vector<u16> coordinates;
  unsigned axes = 0;            // before RDNA it is 0, and the descriptor tells
  bool gradients_lead = false;  // then the coordinates start with two gradients for each axis
  bool has_layer = false;
  bool has_level = false;
  bool is_cube = false;
  bool unnormalised = false;
};

// A load or store of one element of a buffer, in the format that its descriptor gives.
struct FormattedAccess {
  TexelTransfer transfer;
  u16 index = 0;
  bool has_lane_offsets = false;  // in the register after the index
  Operand base;
  u32 offset = 0;
};

}  // namespace hipsim
