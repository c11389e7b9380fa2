#include "tests/matrix/registers.h"

#include "common/harness.h"

namespace hipcts::matrix {
namespace {

// Bit by bit, since items of 6 bits cross from one register into the next.
void put_item(unsigned* registers, int bits, int item, std::uint64_t value) {
  for (int bit = 0; bit < bits; ++bit) {
    const int at = item * bits + bit;
    registers[at / 32] &= ~(1U << at % 32);
    registers[at / 32] |= static_cast<unsigned>(value >> bit & 1) << at % 32;
  }
}

std::uint64_t bits_of(const Format& format, double value) {
  const std::uint64_t bits = encode(format, value);
  if (decode(format, bits) != value) {
    throw HarnessError(fmt::format("{} cannot hold the operand {}", format.name, value));
  }
  return bits;
}

int first_bit_of_indices(const Call& call) {
  if (!call.builtin.is_cdna()) return call.variant.index_shift;
  const int set = call.variant.cbsz == 0 ? call.variant.abid % call.builtin.index_sets() : 0;
  return set * call.builtin.bits_of_index_set();
}

// An index is in the lane of its value, and they are in the same order.
void put_indices(const Call& call, const Matrices& indices, std::span<FactorRegisters> lanes) {
  const int first = first_bit_of_indices(call) / 2;
  indices.for_each([&](int block, int row, int column) {
    const auto [lane, item] = call.layout.place_in_a(call.a.bits, block, row, column);
    put_item(&lanes[lane].indices, 2, first + item, indices(block, row, column));
  });
}

void put_scales(const Call& call, const Factors& factors, std::span<FactorRegisters> lanes) {
  constexpr int kBias = 127;
  factors.scales_a.for_each([&](int block, int line, int scale) {
    FactorRegisters& lane = lanes[call.layout.lane_of_scale(line, scale)];
    put_item(&lane.scales_a, 8, call.variant.scale_byte_a,
             factors.scales_a(block, line, scale) + kBias);
    put_item(&lane.scales_b, 8, call.variant.scale_byte_b,
             factors.scales_b(block, line, scale) + kBias);
  });
}

}  // namespace

void put_factors(const Call& call, const Factors& factors, std::span<FactorRegisters> lanes) {
  const reference::MatrixLayout& layout = call.layout;
  const auto put = [&](auto operand, const Format& format, reference::MatrixPlace place,
                       double value) {
    for (int lane = place.lane; lane < layout.wave_size; lane += layout.lanes_of_one_copy()) {
      put_item(lanes[lane].*operand, format.bits, place.item, bits_of(format, value));
    }
  };
  factors.a.for_each([&](int block, int row, int column) {
    put(&FactorRegisters::a, call.a, layout.place_in_a(call.a.bits, block, row, column),
        factors.a(block, row, column));
  });
  factors.b.for_each([&](int block, int row, int column) {
    put(&FactorRegisters::b, call.b, layout.place_in_b(call.b.bits, block, row, column),
        factors.b(block, row, column));
  });
  if (layout.sparse) put_indices(call, factors.indices, lanes);
  if (call.builtin.is_scaled() && call.variant.topic != Topic::no_scales) {
    put_scales(call, factors, lanes);
  }
}

void put_c(const Call& call, const Matrices& c, std::span<SumRegisters> lanes) {
  c.for_each([&](int block, int row, int column) {
    const auto [lane, item] = place_in_sum(call, block, row, column);
    put_item(lanes[lane].words, call.d.bits, item, bits_of(call.d, c(block, row, column)));
  });
}

reference::MatrixPlace place_in_sum(const Call& call, int block, int row, int column) {
  const auto [lane, item] = call.layout.place_in_d(call.d.bits, block, row, column);
  return {lane, call.variant.opsel ? item + 1 : item};
}

std::uint64_t item_of(const SumRegisters& lane, int bits, int item) {
  std::uint64_t value = 0;
  std::memcpy(&value, reinterpret_cast<const char*>(lane.words) + item * bits / 8, bits / 8);
  return value;
}

std::string describe_place(reference::MatrixPlace place, int bits) {
  const int first = place.item * bits / 32;
  if (bits == 64) return fmt::format("lane {}, registers {} and {}", place.lane, first, first + 1);
  const char* const half = place.item % 2 == 0 ? ", bits 15:0" : ", bits 31:16";
  return fmt::format("lane {}, register {}{}", place.lane, first, bits == 16 ? half : "");
}

}  // namespace hipcts::matrix
