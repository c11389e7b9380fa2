// From the chapters on matrices in AMD's ISA manuals, and AMD's matrix instruction calculator.

#include "sim/isa/semantics/matrix_layout.h"

#include <algorithm>

namespace hipsim {
namespace {

constexpr unsigned kWmmaSide = 16;

// A lane keeps to one line. The groups of `lines` lanes take turns at `run` steps of the depth.
MatrixLayout dealt_input(unsigned lanes, unsigned lines, unsigned depth, unsigned bits,
                         unsigned run) {
  const unsigned groups = lanes / lines;
  MatrixLayout layout{.lanes = lanes, .items = depth / groups, .item_bits = bits};
  run = std::min(run, layout.items);
  for (unsigned lane = 0; lane < lanes; ++lane) {
    layout.of_lane[lane] = lane / lines * run * lines + lane % lines;
  }
  for (unsigned item = 0; item < layout.items; ++item) {
    layout.of_item[item] = (item / run * run * groups + item % run) * lines;
  }
  return layout;
}

// A lane keeps to one column. The groups of `side` lanes take turns at `run` rows.
MatrixLayout dealt_result(unsigned lanes, const MatrixOperation& operation, unsigned bits,
                          unsigned run) {
  return dealt_input(lanes, operation.side, operation.lines(), bits, run);
}

MatrixLayout cdna_input(const MatrixOperation& operation, unsigned depth, unsigned bits) {
  // Only an operand of eight registers comes in two parts.
  const bool in_two_parts = operation.lines() * depth * bits == 8 * 32 * kRow;
  return dealt_input(kRow, operation.lines(), depth, bits, in_two_parts ? 128 / bits : depth);
}

MatrixLayout cdna_result(const MatrixOperation& operation) {
  if (operation.result != MatrixElement::f64) return dealt_result(kRow, operation, 32, 4);
  MatrixLayout layout = dealt_result(kRow, operation, 64, 1);
  if (operation.blocks == 1) return layout;
  // The lanes go through the first row of every block before the second row of any.
  const unsigned side = operation.side;
  for (unsigned lane = 0; lane < kRow; ++lane) {
    const unsigned block = lane / side % operation.blocks;
    layout.of_lane[lane] = (block * side + lane / operation.lines()) * side + lane % side;
  }
  return layout;
}

// On RDNA 4, the upper lanes of a wave64 hold what a wave32 has in its later registers.
MatrixLayout spread_over(unsigned wave_size, MatrixLayout layout) {
  if (wave_size == layout.lanes || layout.registers() == 1) return layout;
  layout.items /= 2;
  for (unsigned lane = 0; lane < layout.lanes; ++lane) {
    layout.of_lane[layout.lanes + lane] = layout.element(lane, layout.items);
  }
  layout.lanes = wave_size;
  return layout;
}

}  // namespace

MatrixLayouts layouts_of(const MatrixOperation& operation, std::array<MatrixElement, 2> inputs,
                         Generation generation, unsigned wave_size) {
  const auto input = [&](unsigned index) {
    const unsigned depth = index == 0 ? operation.stored_depth() : operation.depth;
    const unsigned bits = format_of(inputs[index]).bits;
    if (kCdna.has(generation)) return cdna_input(operation, depth, bits);
    if (generation == Generation::rdna3)
      return dealt_input(wave_size, wave_size, depth, bits, depth);
    // A turn takes two registers of A, and the part of B that meets them.
    const unsigned run = 64 / bits * depth / operation.stored_depth();
    return spread_over(wave_size, dealt_input(32, kWmmaSide, depth, bits, run));
  };
  const auto result = [&] {
    if (kCdna.has(generation)) return cdna_result(operation);
    if (generation == Generation::rdna3) return dealt_result(wave_size, operation, 32, 1);
    return spread_over(wave_size, dealt_result(32, operation, format_of(operation.result).bits, 8));
  };
  return {
      {input(0), input(1)}, result(), generation == Generation::rdna3 ? wave_size / kWmmaSide : 1};
}

}  // namespace hipsim
