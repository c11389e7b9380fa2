// Gathers a matrix instruction's operands from the lanes, multiplies them and scatters the result.

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/isa/semantics/float_format.h"
#include "sim/isa/units/units.h"

namespace hipsim {
namespace {

// Numbered as in MatrixLayout.
constexpr std::size_t kMostElements = kRow * MatrixLayout::kMostItems;
using Matrix = std::array<double, kMostElements>;
// For each stored element of A, the row of B that it meets.
using Depths = std::array<u8, kMostElements>;

constexpr unsigned kStepsOfAScale = 32;

// Bits of the MODE register.
constexpr u32 kKeepsSubnormalFloats = 1 << 4;
constexpr u32 kClampsOverflow = 1 << 23;

// It starts at bit 0, and whatever follows it is above. An item of six bits may span two registers.
u64 item_at(const u32* lane, unsigned bit) {
  const u32* const word = lane + bit / 32 * kRow;
  return join(word[0], word[kRow]) >> bit % 32;
}

double flushed_below(double least, double value) {
  return std::fabs(value) < least ? std::copysign(0.0, value) : value;
}

// CDNA 2 flushes whatever goes into or comes out of a product of 16-bit floats.
bool flushes_everything(const MatrixOperation& operation, const Wave& wave) {
  return wave.host_thread->architecture.generation == Generation::cdna2 &&
         format_of(operation.a).bits == 16;
}

void read_input(const MatrixInput& input, const MatrixLayout& layout, bool flushes, Wave& wave,
                Matrix& matrix) {
  const ElementFormat& format = format_of(input.element);
  flushes |= input.element == MatrixElement::f32 && (wave.mode & kKeepsSubnormalFloats) == 0;
  const double least = flushes ? format.least_normal : 0;
  for (unsigned item = 0; item < layout.items; ++item) {
    const double sign = input.negates[item % 2] ? -1 : 1;
    for (unsigned lane = 0; lane < layout.lanes; ++lane) {
      const u64 bits = item_at(wave.row(input.row) + input.source_of[lane], item * format.bits);
      matrix[layout.element(lane, item)] = sign * flushed_below(least, format.widen(bits));
    }
  }
}

void apply_scales(const Operand& scale, unsigned lines, Wave& wave, Matrix& matrix) {
  for (unsigned lane = 0; lane < kRow; ++lane) {
    const u32 word =
        scale.kind == Operand::Kind::vector ? wave.row(scale.index)[lane] : scale.value;
    const double factor = scale_factor(field(word, scale.offset, scale.width));
    for (unsigned step = 0; step < kStepsOfAScale; ++step) {
      matrix[(lane / lines * kStepsOfAScale + step) * lines + lane % lines] *= factor;
    }
  }
}

void read_depths(const SparseIndices& indices, const MatrixLayout& layout, unsigned lines,
                 Wave& wave, Depths& depths) {
  const unsigned first = indices.set * 2 * layout.items % 32;
  for (unsigned lane = 0; lane < layout.lanes; ++lane) {
    for (unsigned item = 0; item < layout.items; ++item) {
      const unsigned element = layout.element(lane, item);
      depths[element] =
          element / lines / 2 * 4 + field(wave.row(indices.row)[lane], first + 2 * item, 2);
    }
  }
}

void read_addend(const MatrixProduct& product, const MatrixLayout& layout, double least, Wave& wave,
                 Matrix& sums) {
  const Operand& addend = product.addend;
  const auto widen = format_of(product.operation->result).widen;
  for (unsigned item = 0; item < layout.items; ++item) {
    const unsigned bit = item * layout.item_bits + product.result_offset;
    for (unsigned lane = 0; lane < layout.lanes; ++lane) {
      double value =
          widen(addend.kind == Operand::Kind::vector ? item_at(wave.row(addend.index) + lane, bit)
                                                     : addend.value);
      if (addend.absolute) value = std::fabs(value);
      sums[layout.element(lane, item)] = flushed_below(least, addend.negate ? -value : value);
    }
  }
}

struct Factors {
  Matrix inputs[2];
  Depths depths;  // only if A is sparse
  unsigned copies;
};

// Each step rounds to a Sum.
template <class Sum, unsigned Side>
HIPSIM_INLINE void accumulate(const MatrixOperation& operation, const Factors& factors,
                              Matrix& sums) {
  const auto& [a, b] = factors.inputs;
  const bool sparse = operation.is_sparse();
  const unsigned steps = operation.stored_depth();
  const unsigned stride = operation.lines() * factors.copies;
  for (unsigned line = 0; line < operation.lines(); ++line) {
    const unsigned source = line % factors.copies * Side + line;
    Sum row[Side];
    std::copy_n(&sums[line * Side], Side, row);
    for (unsigned step = 0; step < steps; ++step) {
      const unsigned element = step * stride + source;
      const unsigned depth = sparse ? factors.depths[element] : step;
      const Sum factor = a[element];
      const double* const others = &b[depth * stride + source / Side * Side];
      for (unsigned column = 0; column < Side; ++column) {
        row[column] = std::fma(factor, static_cast<Sum>(others[column]), row[column]);
      }
    }
    std::copy_n(row, Side, &sums[line * Side]);
  }
}

template <class Sum>
HIPSIM_INLINE void accumulate_in(const MatrixOperation& operation, const Factors& factors,
                                 Matrix& sums) {
  if (operation.side == 4) return accumulate<Sum, 4>(operation, factors, sums);
  if (operation.side == 16) return accumulate<Sum, 16>(operation, factors, sums);
  accumulate<Sum, 32>(operation, factors, sums);
}

// Floats and doubles make a chain of fused multiply-adds. The manuals do not say how narrower
// products are summed; here it is in a double.
__attribute__((target_clones("fma", "default"))) void add_products(const MatrixOperation& operation,
                                                                   const Factors& factors,
                                                                   Matrix& sums) {
  if (operation.a == MatrixElement::f32) return accumulate_in<float>(operation, factors, sums);
  accumulate_in<double>(operation, factors, sums);
}

double clamped(MatrixElement element, double value) {
  if (element == MatrixElement::int32) return std::clamp(value, -0x1p31, 0x1p31 - 1);
  constexpr double kLargest = std::numeric_limits<float>::max();
  const bool can_overflow = element == MatrixElement::f32 && std::isfinite(value);
  return can_overflow ? std::clamp(value, -kLargest, kLargest) : value;
}

void write_result(const MatrixProduct& product, const MatrixLayout& layout, const Matrix& sums,
                  double least, Wave& wave) {
  const MatrixOperation& operation = *product.operation;
  const unsigned width = format_of(operation.result).bits;
  const Generation generation = wave.host_thread->architecture.generation;
  const bool clamps = kCdna.has(generation)
                          ? generation >= Generation::cdna3 && (wave.mode & kClampsOverflow) != 0
                          : product.clamp;
  for (unsigned item = 0; item < layout.items; ++item) {
    const unsigned bit = item * layout.item_bits + product.result_offset;
    u32* const row = wave.row(product.target + bit / 32);
    const u32 written = low_bits(width) << bit % 32;
    for (unsigned lane = 0; lane < layout.lanes; ++lane) {
      const double sum = flushed_below(least, sums[layout.element(lane, item)]);
      const u64 bits = narrow(operation.result, clamps ? clamped(operation.result, sum) : sum);
      row[lane] = (row[lane] & ~written) | (bits << bit % 32 & written);
      if (width == 64) row[lane + kRow] = bits >> 32;
    }
  }
}

}  // namespace

void execute(const MatrixProduct& product, Wave& wave) {
  const MatrixOperation& operation = *product.operation;
  const MatrixLayouts& layouts = product.layouts_in(wave.size);
  const bool flushes = flushes_everything(operation, wave);
  const double least = flushes ? format_of(operation.result).least_normal : 0;
  Factors factors;
  factors.copies = layouts.copies;
  for (unsigned i = 0; i < 2; ++i) {
    const MatrixInput& input = product.inputs[i];
    read_input(input, layouts.inputs[i], flushes, wave, factors.inputs[i]);
    if (input.scale) apply_scales(*input.scale, operation.lines(), wave, factors.inputs[i]);
  }
  if (product.indices) {
    read_depths(*product.indices, layouts.inputs[0], operation.lines(), wave, factors.depths);
  }
  Matrix sums;
  read_addend(product, layouts.result, least, wave, sums);
  add_products(operation, factors, sums);
  write_result(product, layouts.result, sums, least, wave);
}

}  // namespace hipsim
