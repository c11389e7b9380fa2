// Operations that combine the small elements of a word: dot products and sums of differences.

#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <unsigned Width, class T>
i64 element(T word, unsigned shift) {
  if constexpr (std::is_signed_v<T>) {
    return signed_field(word, shift, Width);
  } else {
    return field(word, shift, Width);
  }
}

template <unsigned Width, class A, class B, class Sum>
Exact<Sum> dot(A a, B b, Sum c) {
  i64 sum = c;
  for (unsigned shift = 0; shift < 32; shift += Width) {
    sum += element<Width>(a, shift) * element<Width>(b, shift);
  }
  return sum;
}

// The last source tells which of the first two are signed.
template <unsigned Width>
Exact<i32> dot_mixed_signs(u32 a, u32 b, i32 c, u32 signs) {
  switch (signs) {
    case 0:
      return dot<Width, u32, u32>(a, b, c);
    case 1:
      return dot<Width, i32, u32>(a, b, c);
    case 2:
      return dot<Width, u32, i32>(a, b, c);
    default:
      return dot<Width, i32, i32>(a, b, c);
  }
}

double dot_halves(u32 a, u32 b, double c) {
  return from_half(a) * from_half(b) + from_half(a >> 16) * from_half(b >> 16) + c;
}

float dot_bfloats(u32 a, u32 b, float c) {
  return double{from_bfloat16(a)} * from_bfloat16(b) +
         double{from_bfloat16(a >> 16)} * from_bfloat16(b >> 16) + c;
}

template <unsigned Width>
Exact<u32> sum_differences(u32 a, u32 b, u32 c) {
  i64 sum = c;
  for (unsigned shift = 0; shift < 32; shift += Width) {
    sum += std::abs(element<Width>(a, shift) - element<Width>(b, shift));
  }
  return sum;
}

Exact<u32> sum_differences_high(u32 a, u32 b, u32 c) {
  return (sum_differences<8>(a, b, 0).value << 16) + c;
}

// Leaves out the bytes where the reference is zero.
Exact<u32> sum_masked_differences(u32 a, u32 reference, u32 c) {
  for (unsigned shift = 0; shift < 32; shift += 8) {
    if (field(reference, shift, 8) == 0) a &= ~(0xffU << shift);
  }
  return sum_differences<8>(a, reference, c);
}

// Slides the reference over four byte offsets.
template <auto Sum>
u64 sum_differences_four_times(u64 a, u32 reference, u64 c) {
  u64 result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const u16 sum = Sum(a >> 8 * i, reference, field(c, 16 * i, 16)).value;
    result |= u64{sum} << 16 * i;
  }
  return result;
}

u32 average_bytes(u32 a, u32 b, u32 round_up) {
  u32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    result |= (field(a, shift, 8) + field(b, shift, 8) + field(round_up, shift, 1)) / 2 << shift;
  }
  return result;
}

constexpr Operation kOperations[] = {
    op("v_dot2_i32_i16", fn<dot<16, i32, i32, i32>>),
    op("v_dot2_u32_u16", fn<dot<16, u32, u32, u32>>),
    op("v_dot4_i32_i8", fn<dot<8, i32, i32, i32>>),
    op("v_dot4_u32_u8", fn<dot<8, u32, u32, u32>>),
    op("v_dot8_i32_i4", fn<dot<4, i32, i32, i32>>),
    op("v_dot8_u32_u4", fn<dot<4, u32, u32, u32>>),
    op("v_dot4_i32_iu8", fn<dot_mixed_signs<8>>),
    op("v_dot8_i32_iu4", fn<dot_mixed_signs<4>>),
    op("v_dot2_f32_f16", [](u32 a, u32 b, float c) -> float { return dot_halves(a, b, c); }),
    op("v_dot2_f16_f16", [](u32 a, u32 b, Half c) -> Half { return dot_halves(a, b, c); }),
    op("v_dot2_f32_bf16", fn<dot_bfloats>),
    op("v_dot2_bf16_bf16",
       [](u32 a, u32 b, u16 c) { return to_bfloat16(dot_bfloats(a, b, from_bfloat16(c))); }),
    op("v_sad_u8", fn<sum_differences<8>>),
    op("v_sad_u16", fn<sum_differences<16>>),
    op("v_sad_u32", fn<sum_differences<32>>),
    op("v_sad_hi_u8", fn<sum_differences_high>),
    op("v_msad_u8", fn<sum_masked_differences>),
    op("v_qsad_pk_u16_u8", fn<sum_differences_four_times<sum_differences<8>>>),
    op("v_mqsad_pk_u16_u8", fn<sum_differences_four_times<sum_masked_differences>>),
    op("v_lerp_u8", fn<average_bytes>),
};

}  // namespace

std::span<const Operation> packed_operations() { return kOperations; }

}  // namespace hipsim
