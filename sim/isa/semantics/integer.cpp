#include "sim/isa/semantics/bits.h"
#include "sim/isa/semantics/extremes.h"
#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class T>
Exact<T> add(T a, T b) {
  return i64{a} + b;
}

template <class T>
Exact<T> subtract(T a, T b) {
  return i64{a} - b;
}

template <class T>
Exact<T> subtract_reversed(T a, T b) {
  return i64{b} - a;
}

template <class Factor, class T>
Exact<T> multiply_add(Factor a, Factor b, T c) {
  return i64{a} * b + c;
}

template <class T>
T shift_left(u32 count, T value) {
  return value << (count & kShiftMask<T>);
}

template <class T>
T shift_right(u32 count, T value) {
  return value >> (count & kShiftMask<T>);
}

template <class T>
T median(T a, T b, T c) {
  return max2(min2(a, b), max_then_min(a, b, c));
}

Flagged<u32> add_carry(u32 a, u32 b, bool carry) {
  const u32 sum = a + b + (carry ? 1 : 0);
  return {sum, static_cast<i32>((a & b) | ((a | b) & ~sum)) < 0};
}

Flagged<u32> subtract_borrow(u32 a, u32 b, bool borrow) {
  const u32 difference = a - b - (borrow ? 1 : 0);
  return {difference, static_cast<i32>((~a & b) | ((~a | b) & difference)) < 0};
}

Flagged<u64> multiply_add_u64(u32 a, u32 b, u64 c) {
  const u64 sum = u64{a} * b + c;
  return {sum, sum < c};
}

// The flag is bit 64 of the signed sum.
Flagged<i64> multiply_add_i64(i32 a, i32 b, i64 c) {
  const __int128 sum = static_cast<__int128>(i64{a} * b) + c;
  return {static_cast<i64>(sum), sum < 0};
}

i64 product_i24(u32 a, u32 b) { return i64{signed_field(a, 0, 24)} * signed_field(b, 0, 24); }
i64 product_u24(u32 a, u32 b) { return i64{field(a, 0, 24)} * field(b, 0, 24); }

u32 permute_bytes(u32 high, u32 low, u32 selectors) {
  const u64 bytes = join(low, high);
  u32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const u32 selector = field(selectors, shift, 8);
    u32 byte = selector == 12 ? 0 : 0xff;
    if (selector < 8) {
      byte = field(bytes, selector * 8, 8);
    } else if (selector < 12) {
      byte = 0xff * field(bytes, (selector - 8) * 16 + 15, 1);
    }
    result |= byte << shift;
  }
  return result;
}

// Bit 4a + 2b + c of the table is the result for the bits a, b and c.
template <class T>
T look_up_bits(T a, T b, T c, u32 table) {
  u32 result = 0;
#pragma GCC unroll 8
  for (unsigned row = 0; row < 8; ++row) {
    const u32 matching =
        ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    result |= matching & -(table >> row & 1);
  }
  return result;
}

template <class Byte>
u16 shift_to_bytes(i32 a, i32 b, u32 count) {
  const auto byte = [&](i32 value) -> u8 { return saturate<Byte>(shift_right(count, value)); };
  return byte(a) | byte(b) << 8;
}

// `mask` stands for the 32 lanes from `First` on.
template <unsigned First>
u32 count_lanes_below(u32 mask, u32 count, u32 lane) {
  return count + std::popcount(mask & field(low_bits(lane), First, 32));
}

constexpr Operation kOperations[] = {
    fast("v_mov_b32", [](u32 a) { return a; }),
    fast("v_mov_b64", [](u64 a) { return a; }),
    fast("v_mov_b16", [](u16 a) { return a; }),
    fast("v_cndmask_b32", [](u32 a, u32 b, bool second) { return second ? b : a; }),
    op("v_cndmask_b16", [](u16 a, u16 b, bool second) { return second ? b : a; }),

    fast("v_add_u32", fn<add<u32>>),
    fast("v_sub_u32", fn<subtract<u32>>),
    fast("v_subrev_u32", fn<subtract_reversed<u32>>),
    op("v_add_i32", fn<add<i32>>),
    op("v_sub_i32", fn<subtract<i32>>),
    fast("v_add_u16", fn<add<u16>>),
    op("v_sub_u16", fn<subtract<u16>>),
    op("v_subrev_u16", fn<subtract_reversed<u16>>),
    op("v_add_i16", fn<add<i16>>),
    op("v_sub_i16", fn<subtract<i16>>),
    fast("v_add_co_u32", [](u32 a, u32 b) { return Flagged<u32>{a + b, a + b < a}; }),
    fast("v_sub_co_u32", [](u32 a, u32 b) { return Flagged<u32>{a - b, a < b}; }),
    fast("v_subrev_co_u32", [](u32 a, u32 b) { return Flagged<u32>{b - a, b < a}; }),
    fast("v_addc_co_u32", fn<add_carry>),
    fast("v_subb_co_u32", fn<subtract_borrow>),
    fast("v_subbrev_co_u32", [](u32 a, u32 b, bool c) { return subtract_borrow(b, a, c); }),
    fast("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; }),
    fast("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; }),
    fast("v_add_lshl_u32", [](u32 a, u32 b, u32 c) { return shift_left(c, a + b); }),
    fast("v_lshl_add_u32", [](u32 a, u32 b, u32 c) { return shift_left(b, a) + c; }),
    fast("v_lshl_add_u64", [](u64 a, u32 b, u64 c) { return (a << (b & 7)) + c; }),

    fast("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; }),
    op("v_mul_lo_u16", [](u16 a, u16 b) -> u16 { return u32{a} * b; }),
    fast("v_mul_hi_u32", fn<multiply_high<u32>>),
    fast("v_mul_hi_i32", fn<multiply_high<i32>>),
    fast("v_mul_u32_u24", [](u32 a, u32 b) -> Exact<u32> { return product_u24(a, b); }),
    fast("v_mul_i32_i24", [](u32 a, u32 b) -> Exact<i32> { return product_i24(a, b); }),
    op("v_mul_hi_u32_u24", [](u32 a, u32 b) -> u32 { return product_u24(a, b) >> 32; }),
    op("v_mul_hi_i32_i24", [](u32 a, u32 b) -> i32 { return product_i24(a, b) >> 32; }),
    fast("v_mad_u32_u24", [](u32 a, u32 b, u32 c) -> Exact<u32> { return product_u24(a, b) + c; }),
    op("v_mad_i32_i24", [](u32 a, u32 b, i32 c) -> Exact<i32> { return product_i24(a, b) + c; }),
    op("v_mad_u16", fn<multiply_add<u16, u16>>),
    op("v_mad_i16", fn<multiply_add<i16, i16>>),
    op("v_mad_u32_u16", fn<multiply_add<u16, u32>>),
    op("v_mad_i32_i16", fn<multiply_add<i16, i32>>),
    fast("v_mad_u64_u32", fn<multiply_add_u64>),
    op("v_mad_i64_i32", fn<multiply_add_i64>),

    fast("v_and_b32", [](u32 a, u32 b) { return a & b; }),
    fast("v_or_b32", [](u32 a, u32 b) { return a | b; }),
    fast("v_xor_b32", [](u32 a, u32 b) { return a ^ b; }),
    op("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); }),
    fast("v_not_b32", [](u32 a) { return ~a; }),
    op("v_and_b16", [](u16 a, u16 b) -> u16 { return a & b; }),
    op("v_or_b16", [](u16 a, u16 b) -> u16 { return a | b; }),
    op("v_xor_b16", [](u16 a, u16 b) -> u16 { return a ^ b; }),
    op("v_not_b16", [](u16 a) -> u16 { return ~a; }),
    fast("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; }),
    fast("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; }),
    fast("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; }),
    fast("v_lshl_or_b32", [](u32 a, u32 b, u32 c) { return shift_left(b, a) | c; }),
    fast("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); }),
    fast("v_bitop3_b32", fn<look_up_bits<u32>>),
    op("v_bitop3_b16", fn<look_up_bits<u16>>),
    op("v_prng_b32", fn<next_random>),

    fast("v_lshlrev_b32", fn<shift_left<u32>>),
    fast("v_lshrrev_b32", fn<shift_right<u32>>),
    fast("v_ashrrev_i32", fn<shift_right<i32>>),
    fast("v_lshlrev_b64", fn<shift_left<u64>>),
    fast("v_lshrrev_b64", fn<shift_right<u64>>),
    fast("v_ashrrev_i64", fn<shift_right<i64>>),
    op("v_lshlrev_b16", [](u16 count, u16 a) { return shift_left(count, a); }),
    op("v_lshrrev_b16", [](u16 count, u16 a) { return shift_right(count, a); }),
    op("v_ashrrev_i16", [](u16 count, i16 a) { return shift_right(count, a); }),
    op("v_ashr_pk_i8_i32", fn<shift_to_bytes<i8>>),
    op("v_ashr_pk_u8_i32", fn<shift_to_bytes<u8>>),
    fast("v_alignbit_b32", [](u32 a, u32 b, u32 c) -> u32 { return join(b, a) >> (c & 31); }),
    op("v_alignbyte_b32", [](u32 a, u32 b, u32 c) -> u32 { return join(b, a) >> (c & 3) * 8; }),
    op("v_perm_b32", fn<permute_bytes>),

    fast("v_bfe_u32", [](u32 a, u32 b, u32 c) { return (a >> (b & 31)) & ~(~0U << (c & 31)); }),
    fast("v_bfe_i32", [](i32 a, u32 b, u32 c) { return extract_bits(a, b, c & 31); }),
    op("v_bfm_b32", fn<bit_mask<u32>>),
    op("v_bfrev_b32", fn<reverse_bits<u32>>),
    fast("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; }),
    op("v_mbcnt_lo_u32_b32", fn<count_lanes_below<0>>),
    op("v_mbcnt_hi_u32_b32", fn<count_lanes_below<32>>),
    op("v_ffbl_b32", fn<first_one_from_low<u32>>),
    op("v_ffbh_u32", fn<first_one_from_high<u32>>),
    op("v_ffbh_i32", fn<first_unlike_sign<i32>>),

    fast("v_min_u32", fn<min2<u32>>),
    fast("v_min_i32", fn<min2<i32>>),
    op("v_min_u16", fn<min2<u16>>),
    op("v_min_i16", fn<min2<i16>>),
    fast("v_max_u32", fn<max2<u32>>),
    fast("v_max_i32", fn<max2<i32>>),
    op("v_max_u16", fn<max2<u16>>),
    op("v_max_i16", fn<max2<i16>>),
    op("v_min3_u32", fn<min3<u32>>),
    op("v_min3_i32", fn<min3<i32>>),
    op("v_min3_u16", fn<min3<u16>>),
    op("v_min3_i16", fn<min3<i16>>),
    op("v_max3_u32", fn<max3<u32>>),
    op("v_max3_i32", fn<max3<i32>>),
    op("v_max3_u16", fn<max3<u16>>),
    op("v_max3_i16", fn<max3<i16>>),
    op("v_med3_u32", fn<median<u32>>),
    op("v_med3_i32", fn<median<i32>>),
    op("v_med3_u16", fn<median<u16>>),
    op("v_med3_i16", fn<median<i16>>),
    op("v_maxmin_u32", fn<max_then_min<u32>>),
    op("v_maxmin_i32", fn<max_then_min<i32>>),
    op("v_minmax_u32", fn<min_then_max<u32>>),
    op("v_minmax_i32", fn<min_then_max<i32>>),
};

}  // namespace

std::span<const Operation> integer_operations() { return kOperations; }

}  // namespace hipsim
