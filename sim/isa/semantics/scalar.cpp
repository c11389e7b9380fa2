// The scalar ALU. A flag, as a source or as a result, is SCC.

#include "sim/isa/semantics/bits.h"
#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class T>
Flagged<T> nonzero(T value) {
  return {value, value != 0};
}

// SCC tells whether the exact result did not fit: a carry, a borrow or an overflow.
template <class T>
Flagged<T> checked(i64 exact) {
  return {static_cast<T>(exact), static_cast<T>(exact) != exact};
}

template <unsigned Count>
Flagged<u32> shift_and_add(u32 a, u32 b) {
  return checked<u32>((i64{a} << Count) + b);
}

template <class T>
Flagged<T> pick(bool first, T a, T b) {
  return {first ? a : b, first};
}

template <class T>
Flagged<T> extract(T value, u32 range) {
  return nonzero(extract_bits(value, range, field(range, 16, 7)));
}

template <class T>
Flagged<T> shift_right(T value, u32 count) {
  return nonzero<T>(value >> (count & kShiftMask<T>));
}

Flagged<u32> absolute(i32 value) { return nonzero<u32>(std::abs(i64{value})); }

// Writes `pattern` at every `stride` bits, for each group of `group` bits that has a one.
u64 spread(u64 value, unsigned group, unsigned stride, u64 pattern) {
  u64 result = 0;
  for (unsigned i = 0; i < 64 / std::max(group, stride); ++i) {
    if (field(value, i * group, group) != 0) result |= pattern << i * stride;
  }
  return result;
}

// The operations that come as _b32 and as _b64.
template <class T>
constexpr auto bitwise_operations() {
  constexpr auto name = [](std::string_view b32, std::string_view b64) {
    return sizeof(T) == 4 ? b32 : b64;
  };
  constexpr u32 kMask = kShiftMask<T>;
  return std::array{
      op(name("s_mov_b32", "s_mov_b64"), [](T a) { return a; }),
      op(name("s_cselect_b32", "s_cselect_b64"), [](T a, T b, bool scc) { return scc ? a : b; }),
      op(name("s_not_b32", "s_not_b64"), [](T a) { return nonzero(~a); }),
      op(name("s_and_b32", "s_and_b64"), [](T a, T b) { return nonzero(a & b); }),
      op(name("s_or_b32", "s_or_b64"), [](T a, T b) { return nonzero(a | b); }),
      op(name("s_xor_b32", "s_xor_b64"), [](T a, T b) { return nonzero(a ^ b); }),
      op(name("s_nand_b32", "s_nand_b64"), [](T a, T b) { return nonzero(~(a & b)); }),
      op(name("s_nor_b32", "s_nor_b64"), [](T a, T b) { return nonzero(~(a | b)); }),
      op(name("s_xnor_b32", "s_xnor_b64"), [](T a, T b) { return nonzero(~(a ^ b)); }),
      op(name("s_andn1_b32", "s_andn1_b64"), [](T a, T b) { return nonzero(~a & b); }),
      op(name("s_andn2_b32", "s_andn2_b64"), [](T a, T b) { return nonzero(a & ~b); }),
      op(name("s_orn1_b32", "s_orn1_b64"), [](T a, T b) { return nonzero(~a | b); }),
      op(name("s_orn2_b32", "s_orn2_b64"), [](T a, T b) { return nonzero(a | ~b); }),
      op(name("s_lshl_b32", "s_lshl_b64"), [](T a, u32 b) { return nonzero(a << (b & kMask)); }),
      op(name("s_lshr_b32", "s_lshr_b64"), fn<shift_right<T>>),
      op(name("s_ashr_i32", "s_ashr_i64"), fn<shift_right<std::make_signed_t<T>>>),
      op(name("s_bfe_u32", "s_bfe_u64"), fn<extract<T>>),
      op(name("s_bfe_i32", "s_bfe_i64"), fn<extract<std::make_signed_t<T>>>),
      op(name("s_bfm_b32", "s_bfm_b64"), fn<bit_mask<T>>),
      op(name("s_brev_b32", "s_brev_b64"), fn<reverse_bits<T>>),
      op(name("s_bcnt0_i32_b32", "s_bcnt0_i32_b64"),
         [](T a) { return nonzero(std::popcount(~a)); }),
      op(name("s_bcnt1_i32_b32", "s_bcnt1_i32_b64"), [](T a) { return nonzero(std::popcount(a)); }),
      op(name("s_ff0_i32_b32", "s_ff0_i32_b64"), [](T a) { return first_one_from_low(~a); }),
      op(name("s_ff1_i32_b32", "s_ff1_i32_b64"), fn<first_one_from_low<T>>),
      op(name("s_flbit_i32_b32", "s_flbit_i32_b64"), fn<first_one_from_high<T>>),
      op(name("s_flbit_i32", "s_flbit_i32_i64"), fn<first_unlike_sign<std::make_signed_t<T>>>),
      op(name("s_bitcmp0_b32", "s_bitcmp0_b64"),
         [](T a, u32 b) { return !(a & bit_mask<T>(1, b)); }),
      op(name("s_bitcmp1_b32", "s_bitcmp1_b64"),
         [](T a, u32 b) { return !(~a & bit_mask<T>(1, b)); }),
      op(name("s_bitset0_b32", "s_bitset0_b64"), [](u32 a, T b) { return b & ~bit_mask<T>(1, a); }),
      op(name("s_bitset1_b32", "s_bitset1_b64"), [](u32 a, T b) { return b | bit_mask<T>(1, a); }),
      op(name("s_wqm_b32", "s_wqm_b64"), [](T a) { return nonzero<T>(spread(a, 4, 4, 0xf)); }),
      op(name("s_quadmask_b32", "s_quadmask_b64"),
         [](T a) { return nonzero<T>(spread(a, 4, 1, 1)); }),
  };
}

constexpr std::array kArithmetic{
    op("s_add_u32", [](u32 a, u32 b) { return checked<u32>(i64{a} + b); }),
    op("s_sub_u32", [](u32 a, u32 b) { return checked<u32>(i64{a} - b); }),
    op("s_add_i32", [](i32 a, i32 b) { return checked<i32>(i64{a} + b); }),
    op("s_sub_i32", [](i32 a, i32 b) { return checked<i32>(i64{a} - b); }),
    op("s_addc_u32", [](u32 a, u32 b, bool scc) { return checked<u32>(i64{a} + b + scc); }),
    op("s_subb_u32", [](u32 a, u32 b, bool scc) { return checked<u32>(i64{a} - b - scc); }),
    op("s_lshl1_add_u32", fn<shift_and_add<1>>),
    op("s_lshl2_add_u32", fn<shift_and_add<2>>),
    op("s_lshl3_add_u32", fn<shift_and_add<3>>),
    op("s_lshl4_add_u32", fn<shift_and_add<4>>),
    op("s_mul_i32", [](u32 a, u32 b) { return a * b; }),
    op("s_add_u64", [](u64 a, u64 b) { return a + b; }),
    op("s_sub_u64", [](u64 a, u64 b) { return a - b; }),
    op("s_mul_u64", [](u64 a, u64 b) { return a * b; }),
    op("s_mul_hi_u32", fn<multiply_high<u32>>),
    op("s_mul_hi_i32", fn<multiply_high<i32>>),
    op("s_min_u32", [](u32 a, u32 b) { return pick(a < b, a, b); }),
    op("s_min_i32", [](i32 a, i32 b) { return pick(a < b, a, b); }),
    op("s_max_u32", [](u32 a, u32 b) { return pick(a > b, a, b); }),
    op("s_max_i32", [](i32 a, i32 b) { return pick(a > b, a, b); }),
    op("s_abs_i32", fn<absolute>),
    op("s_absdiff_i32", [](u32 a, u32 b) { return absolute(a - b); }),
    op("s_sext_i32_i8", [](u32 a) { return signed_field(a, 0, 8); }),
    op("s_sext_i32_i16", [](u32 a) { return signed_field(a, 0, 16); }),
    op("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; }),
    op("s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); }),
    op("s_pack_hl_b32_b16", [](u32 a, u32 b) { return a >> 16 | b << 16; }),
    op("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); }),
    op("s_bitreplicate_b64_b32", [](u32 a) { return spread(a, 1, 2, 3); }),
};

constexpr auto kOperations = [] {
  constexpr auto kNarrow = bitwise_operations<u32>();
  constexpr auto kWide = bitwise_operations<u64>();
  std::array<Operation, kArithmetic.size() + kNarrow.size() + kWide.size()> all;
  auto* end = std::copy(kArithmetic.begin(), kArithmetic.end(), all.data());
  end = std::copy(kNarrow.begin(), kNarrow.end(), end);
  std::copy(kWide.begin(), kWide.end(), end);
  return all;
}();

}  // namespace

std::span<const Operation> scalar_operations() { return kOperations; }

}  // namespace hipsim
